package lint

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
)

// checkHiddenCharacters looks through every name and text of a definition.
func (l *linter) checkHiddenCharacters(path string, value gjson.Result) {
	if value.Type == gjson.JSON {
		value.ForEach(func(key, inner gjson.Result) bool {
			l.checkHiddenCharacters(path+catalog.Pointer(key.String()), key)
			l.checkHiddenCharacters(path+catalog.Pointer(key.String()), inner)
			return true
		})
		return
	}
	count := 0
	var first, previous rune
	for _, r := range value.Str {
		if catalog.Invisible(r) && !shapesText(previous, r) {
			if count == 0 {
				first = r
			}
			count++
		}
		previous = r
	}
	if count > 0 {
		reason := lintHiddenCharacter(count, fmt.Sprintf("%U", first))
		l.add(hiddenCharacter, path, reason, fixRemoveHidden())
	}
}

// shapesText reports whether an invisible character has a legitimate use after the previous one.
// A single joiner or selector shapes an emoji, or a word in scripts such as Persian.
func shapesText(previous, r rune) bool {
	const (
		textSelector  = '\ufe0e'
		emojiSelector = '\ufe0f'
		joiner        = '\u200d'
	)
	switch {
	case r == emojiSelector && strings.ContainsRune("©®#*0123456789", previous):
		return true
	case r == joiner && previous == emojiSelector:
		return true
	case r == textSelector || r == emojiSelector || unicode.Is(unicode.Join_Control, r):
		return previous > unicode.MaxLatin1 && !catalog.Invisible(previous)
	}
	return false
}
