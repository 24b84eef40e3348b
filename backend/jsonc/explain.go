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

var validStringStart = regexp.MustCompile(`^"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*`)

var runOn = regexp.MustCompile(`("[^"]*(?:[”’]|\\")\s*[,:][^"]*")$`)

// explain words the parser's error. It quotes no more than one character of
// the text, because the place of an error can hold a secret.
func explain(text []byte, err error) *fault.Error {
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	at := 0
	for ; line > 1 && at < len(text); at++ {
		if text[at] == '\n' {
			line--
		}
	}
	at = min(at+max(column-1, 0), len(text))
	message := err.Error()
	found, _ := utf8.DecodeRune(text[at:])
	afterValue := strings.Contains(message, "after object value") || strings.Contains(message, "after array value")

	// A string that is closed wrongly runs on to the next quote, and the error comes after that.
	if before := runOn.FindSubmatchIndex(text[lineStart(text, at):at]); before != nil && found != '"' {
		start := lineStart(text, at) + before[2]
		if inside := text[start:at]; bytes.ContainsAny(inside, "”’") {
			return curlyEnd(text, start, inside)
		}
		return DoubleBackslashes(syntaxError(text, start, phrase.New("json.endBackslash", `this text ends in a backslash, which must be doubled`)), text, start)
	}
	if start := openString(text); start >= 0 && strings.Contains(message, "unexpected EOF") {
		return explainString(text, start)
	}
	switch {
	case found == '"' && !afterValue && !strings.Contains(message, "invalid character"):
		return explainString(text, at)
	case strings.Contains(message, "parsing comment"):
		return syntaxError(text, at, phrase.New("json.openComment", "this comment is never closed with */"))
	case at == len(text) || strings.Contains(message, "unexpected EOF"):
		return syntaxError(text, len(bytes.TrimRight(text, " \t\r\n")), phrase.New("json.early", "the text ends too early: a closing bracket is missing"))
	case strings.ContainsRune("“”„‘’", found):
		return syntaxError(text, at, phrase.New("json.curlyQuote", `a curly quote (%s) stands where JSON needs a straight one (")`, string(found))).
			WithFix(straighten, at, at+utf8.RuneLen(found), `"`)
	case found == '\'':
		return syntaxError(text, at, phrase.New("json.singleQuote", `JSON needs double quotes ("), not single ones`))
	case found == '#':
		return syntaxError(text, at, phrase.New("json.hash", "a comment starts with //, not with #"))
	case found == '`':
		return syntaxError(text, at, phrase.New("json.fence", "a Markdown fence (```) is not part of JSON"))
	case found == 0 || bytes.HasPrefix(text[at:], []byte("{\x00")):
		return syntaxError(text, at, phrase.New("json.zeroBytes", "the text holds zero bytes, as UTF-16 without a byte order mark does")).
			WithHint("save the file as UTF-8")
	case strings.ContainsRune("，：｛｝［］", found):
		return syntaxError(text, at, phrase.New("json.fullWidth", "a full-width %s stands where JSON needs %s", string(found), string(found-0xfee0))).
			WithFix(phrase.New("fix.ascii", "Use ASCII punctuation"), at, at+utf8.RuneLen(found), string(found-0xfee0))
	case found > unicode.MaxASCII && (unicode.IsSpace(found) || !unicode.IsGraphic(found)):
		return syntaxError(text, at, phrase.New("json.invisible", "an invisible character (%s) is not a space in JSON", fmt.Sprintf("%U", found))).
			WithFix(phrase.New("fix.spaces", "Replace invisible characters with spaces"), at, at+utf8.RuneLen(found), " ")
	case strings.Contains(message, "after top-level value"):
		return syntaxError(text, at, phrase.New("json.afterEnd", "there is more text after the end: a bracket is extra, or the outer { } are missing"))
	case afterValue && (found == '}' || found == ']'):
		return syntaxError(text, at, phrase.New("json.bracket", "this %s does not match the bracket that is open", string(found)))
	case afterValue && found == ':':
		return syntaxError(text, at, phrase.New("json.extraColon", "a colon cannot stand here: a bracket or a quote before it is missing"))
	case afterValue:
		end := len(bytes.TrimRight(text[:at], " \t\r\n"))
		missing := syntaxError(text, at, phrase.New("json.comma", "a comma is missing before this"))
		if found == '"' && end < at && FirstComment(text[lineStart(text, end):end]) < 0 {
			missing = missing.WithFix(phrase.New("fix.commas", "Add the missing commas"), end, end, ",")
		}
		return missing
	case strings.Contains(message, "after object name"):
		return syntaxError(text, at, phrase.New("json.colon", "a colon is missing after the name"))
	case found == ',':
		return syntaxError(text, at, phrase.New("json.extraComma", "this comma is extra, or the value before it is missing"))
	case strings.Contains(message, "invalid literal"):
		return syntaxError(text, at, phrase.New("json.bare", "names and text need double quotes; only numbers, true, false and null stand bare"))
	case strings.Contains(message, "object name"):
		return syntaxError(text, at, phrase.New("json.name", "a name in double quotes is needed here"))
	}
	return syntaxError(text, at, phrase.New("json.value", "a value is needed here, not %s", strconv.QuoteRune(found)))
}

// openString returns the offset of a string that the text ends in, or -1.
func openString(text []byte) int {
	// With this, a string that is closed ends before the text does.
	text = append(text[:len(text):len(text)], '\n')
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '/':
			i = commentEnd(text, i) - 1
		case '"':
			end := StringEnd(text, i)
			if end == len(text) {
				return i
			}
			i = end - 1
		}
	}
	return -1
}

var straighten = phrase.New("fix.quotes", "Straighten the quotes")

func syntaxError(text []byte, offset int, why *phrase.Phrase) *fault.Error {
	err := ErrorAt(text, offset, "%s", why)
	err.Phrase = why
	return err
}

func curlyEnd(text []byte, start int, inside []byte) *fault.Error {
	at := start + bytes.IndexAny(inside, "”’")
	// An apostrophe is more likely part of the text.
	if double := bytes.IndexRune(inside, '”'); double >= 0 {
		at = start + double
	}
	return syntaxError(text, at, phrase.New("json.curlyEnd", `this text ends with a curly quote where JSON needs a straight one (")`)).WithFix(straighten, at, at+len("”"), `"`)
}

var (
	// pathString ends at the first quote that punctuation follows, as a path can end in a backslash.
	pathString  = regexp.MustCompile(`^"[^\r\n]*?"\s*(?:[,:\]}]|$|//)`)
	backslashes = regexp.MustCompile(`\\\\?`)
)

// DoubleBackslashes offers to read the string at start as a Windows path.
func DoubleBackslashes(err *fault.Error, text []byte, start int) *fault.Error {
	found := pathString.Find(text[start:])
	if found == nil {
		return err
	}
	found = found[:bytes.LastIndexByte(found, '"')+1]
	doubled := backslashes.ReplaceAllLiteralString(string(found), `\\`)
	// The two that open a network path are both meant.
	if bytes.HasPrefix(found, []byte(`"\\`)) && !bytes.HasPrefix(found, []byte(`"\\\`)) {
		doubled = `"\\` + doubled[1:]
	}
	if doubled == string(found) {
		return err
	}
	return err.WithFix(phrase.New("fix.backslashes", "Double the backslashes"), start, start+len(found), doubled)
}

func explainString(text []byte, start int) *fault.Error {
	valid := validStringStart.Find(text[start:])
	at := start + len(valid)
	switch {
	case at < len(text) && text[at] == '\\':
		return DoubleBackslashes(syntaxError(text, at, phrase.New("json.backslash", `a backslash in text must be doubled, as in "C:\\tools"`)), text, start)
	case bytes.ContainsAny(valid, "”’"):
		return curlyEnd(text, start, valid)
	case at == len(text) || text[at] == '\n' || text[at] == '\r':
		return syntaxError(text, start, phrase.New("json.openText", "this text has no closing quote on its line"))
	}
	return syntaxError(text, at, phrase.New("json.control", `a tab or control character in text must be escaped, as \t`))
}
