package jsonc

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
)

// runOnString matches, at the end of a text, a string that was meant to end at a curly or an escaped quote.
var runOnString = regexp.MustCompile(`("[^"]*(?:[”’]|\\")\s*[,:][^"]*")$`)

// fullWidthOffset is the distance from an ASCII character to its full-width form.
const fullWidthOffset = 0xfee0

// explain words the parser's error. It quotes no more than one character of
// the text, because the place of an error can hold a secret.
func explain(text []byte, err error) *fault.Error {
	message := err.Error()
	at := errorOffset(text, message)
	found, _ := utf8.DecodeRune(text[at:])
	endsEarly := strings.Contains(message, "unexpected EOF")

	// A string that is closed wrongly runs on to the next quote, and the error comes after that.
	line := lineStart(text, at)
	if match := runOnString.FindSubmatchIndex(text[line:at]); match != nil && found != '"' {
		return explainRunOn(text, line+match[2], at)
	}
	if start := openString(text); start >= 0 && endsEarly {
		return explainString(text, start)
	}
	switch {
	case found == '"' && !isAfterValue(message) && !strings.Contains(message, "invalid character"):
		return explainString(text, at)
	case strings.Contains(message, "parsing comment"):
		return syntaxError(text, at, phrase.New("json.openComment", "this comment is never closed with */"))
	case at == len(text) || endsEarly:
		end := len(bytes.TrimRight(text, " \t\r\n"))
		return syntaxError(text, end, phrase.New("json.early", "the text ends too early: a closing bracket is missing"))
	}
	if explained := explainCharacter(text, at); explained != nil {
		return explained
	}
	return explainStructure(text, at, message)
}

// errorOffset returns the offset of the line and column in the parser's message.
func errorOffset(text []byte, message string) int {
	var line, column int
	_, _ = fmt.Sscanf(message, "hujson: line %d, column %d", &line, &column)
	at := 0
	for ; line > 1 && at < len(text); at++ {
		if text[at] == '\n' {
			line--
		}
	}
	return min(at+max(column-1, 0), len(text))
}

// isAfterValue reports whether the parser stopped where a comma or a closing bracket was due.
func isAfterValue(message string) bool {
	return strings.Contains(message, "after object value") || strings.Contains(message, "after array value")
}

// explainCharacter explains a character that has no place in JSON outside a string. For any other it returns nil.
func explainCharacter(text []byte, at int) *fault.Error {
	found, _ := utf8.DecodeRune(text[at:])
	end := at + utf8.RuneLen(found)
	switch {
	case strings.ContainsRune("“”„‘’", found):
		why := phrase.New("json.curlyQuote", `a curly quote (%s) stands where JSON needs a straight one (")`, string(found))
		return syntaxError(text, at, why).WithFix(straighten, at, end, `"`)
	case found == '\'':
		return syntaxError(text, at, phrase.New("json.singleQuote", `JSON needs double quotes ("), not single ones`))
	case found == '#':
		return syntaxError(text, at, phrase.New("json.hash", "a comment starts with //, not with #"))
	case found == '`':
		return syntaxError(text, at, phrase.New("json.fence", "a Markdown fence (```) is not part of JSON"))
	case found == 0 || bytes.HasPrefix(text[at:], []byte("{\x00")):
		why := phrase.New("json.zeroBytes", "the text holds zero bytes, as UTF-16 without a byte order mark does")
		return syntaxError(text, at, why).WithHint("save the file as UTF-8")
	case strings.ContainsRune("，：｛｝［］", found):
		ascii := string(found - fullWidthOffset)
		why := phrase.New("json.fullWidth", "a full-width %s stands where JSON needs %s", string(found), ascii)
		return syntaxError(text, at, why).WithFix(phrase.New("fix.ascii", "Use ASCII punctuation"), at, end, ascii)
	case found > unicode.MaxASCII && (unicode.IsSpace(found) || !unicode.IsGraphic(found)):
		why := phrase.New("json.invisible", "an invisible character (%s) is not a space in JSON", fmt.Sprintf("%U", found))
		fix := phrase.New("fix.spaces", "Replace invisible characters with spaces")
		return syntaxError(text, at, why).WithFix(fix, at, end, " ")
	}
	return nil
}

// explainStructure explains a bracket, comma, colon, name or value that is missing or extra.
func explainStructure(text []byte, at int, message string) *fault.Error {
	found, _ := utf8.DecodeRune(text[at:])
	afterValue := isAfterValue(message)
	var why *phrase.Phrase
	switch {
	case strings.Contains(message, "after top-level value"):
		why = phrase.New("json.afterEnd", "there is more text after the end: a bracket is extra, or the outer { } are missing")
	case afterValue && (found == '}' || found == ']'):
		why = phrase.New("json.bracket", "this %s does not match the bracket that is open", string(found))
	case afterValue && found == ':':
		why = phrase.New("json.extraColon", "a colon cannot stand here: a bracket or a quote before it is missing")
	case afterValue:
		return missingComma(text, at)
	case strings.Contains(message, "after object name"):
		why = phrase.New("json.colon", "a colon is missing after the name")
	case found == ',':
		why = phrase.New("json.extraComma", "this comma is extra, or the value before it is missing")
	case strings.Contains(message, "invalid literal"):
		why = phrase.New("json.bare", "names and text need double quotes; only numbers, true, false and null stand bare")
	case strings.Contains(message, "object name"):
		why = phrase.New("json.name", "a name in double quotes is needed here")
	default:
		why = phrase.New("json.value", "a value is needed here, not %s", strconv.QuoteRune(found))
	}
	return syntaxError(text, at, why)
}

// missingComma offers to add the comma if a string comes next, and the comma would not land in a comment.
func missingComma(text []byte, at int) *fault.Error {
	err := syntaxError(text, at, phrase.New("json.comma", "a comma is missing before this"))
	end := len(bytes.TrimRight(text[:at], " \t\r\n"))
	inComment := FirstComment(text[lineStart(text, end):end]) >= 0
	if text[at] == '"' && end < at && !inComment {
		return err.WithFix(phrase.New("fix.commas", "Add the missing commas"), end, end, ",")
	}
	return err
}

var straighten = phrase.New("fix.quotes", "Straighten the quotes")

func syntaxError(text []byte, offset int, why *phrase.Phrase) *fault.Error {
	err := ErrorAt(text, offset, "%s", why)
	err.Phrase = why
	return err
}
