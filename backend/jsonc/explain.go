package jsonc

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcpdesk/backend/fault"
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
		return DoubleBackslashes(ErrorAt(text, start, `this text ends in a backslash, which must be doubled`), text, start)
	}
	if start := openString(text); start >= 0 && strings.Contains(message, "unexpected EOF") {
		return explainString(text, start)
	}
	switch {
	case found == '"' && !afterValue && !strings.Contains(message, "invalid character"):
		return explainString(text, at)
	case strings.Contains(message, "parsing comment"):
		return ErrorAt(text, at, "this comment is never closed with */")
	case at == len(text) || strings.Contains(message, "unexpected EOF"):
		return ErrorAt(text, len(bytes.TrimRight(text, " \t\r\n")), "the text ends too early: a closing bracket is missing")
	case strings.ContainsRune("“”„‘’", found):
		return ErrorAt(text, at, `a curly quote (%c) stands where JSON needs a straight one (")`, found).
			WithFix(straighten, at, at+utf8.RuneLen(found), `"`)
	case found == '\'':
		return ErrorAt(text, at, `JSON needs double quotes ("), not single ones`)
	case found == '#':
		return ErrorAt(text, at, "a comment starts with //, not with #")
	case found == '`':
		return ErrorAt(text, at, "a Markdown fence (```) is not part of JSON")
	case found == 0 || bytes.HasPrefix(text[at:], []byte("{\x00")):
		return ErrorAt(text, at, "the text holds zero bytes, as UTF-16 without a byte order mark does").
			WithHint("save the file as UTF-8")
	case strings.ContainsRune("，：｛｝［］", found):
		return ErrorAt(text, at, "a full-width %c stands where JSON needs %c", found, found-0xfee0).
			WithFix("Use ASCII punctuation", at, at+utf8.RuneLen(found), string(found-0xfee0))
	case found > unicode.MaxASCII && (unicode.IsSpace(found) || !unicode.IsGraphic(found)):
		return ErrorAt(text, at, "an invisible character (%U) is not a space in JSON", found).
			WithFix("Replace invisible characters with spaces", at, at+utf8.RuneLen(found), " ")
	case strings.Contains(message, "after top-level value"):
		return ErrorAt(text, at, "there is more text after the end: a bracket is extra, or the outer { } are missing")
	case afterValue && (found == '}' || found == ']'):
		return ErrorAt(text, at, "this %c does not match the bracket that is open", found)
	case afterValue && found == ':':
		return ErrorAt(text, at, "a colon cannot stand here: a bracket or a quote before it is missing")
	case afterValue:
		end := len(bytes.TrimRight(text[:at], " \t\r\n"))
		missing := ErrorAt(text, at, "a comma is missing before this")
		if found == '"' && end < at && FirstComment(text[lineStart(text, end):end]) < 0 {
			missing = missing.WithFix("Add the missing commas", end, end, ",")
		}
		return missing
	case strings.Contains(message, "after object name"):
		return ErrorAt(text, at, "a colon is missing after the name")
	case found == ',':
		return ErrorAt(text, at, "this comma is extra, or the value before it is missing")
	case strings.Contains(message, "invalid literal"):
		return ErrorAt(text, at, "names and text need double quotes; only numbers, true, false and null stand bare")
	case strings.Contains(message, "object name"):
		return ErrorAt(text, at, "a name in double quotes is needed here")
	}
	return ErrorAt(text, at, "a value is needed here, not %q", found)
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

const straighten = "Straighten the quotes"

func curlyEnd(text []byte, start int, inside []byte) *fault.Error {
	at := start + bytes.IndexAny(inside, "”’")
	// An apostrophe is more likely part of the text.
	if double := bytes.IndexRune(inside, '”'); double >= 0 {
		at = start + double
	}
	return ErrorAt(text, at, `this text ends with a curly quote where JSON needs a straight one (")`).WithFix(straighten, at, at+len("”"), `"`)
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
	return err.WithFix("Double the backslashes", start, start+len(found), doubled)
}

func explainString(text []byte, start int) *fault.Error {
	valid := validStringStart.Find(text[start:])
	at := start + len(valid)
	switch {
	case at < len(text) && text[at] == '\\':
		return DoubleBackslashes(ErrorAt(text, at, `a backslash in text must be doubled, as in "C:\\tools"`), text, start)
	case bytes.ContainsAny(valid, "”’"):
		return curlyEnd(text, start, valid)
	case at == len(text) || text[at] == '\n' || text[at] == '\r':
		return ErrorAt(text, start, "this text has no closing quote on its line")
	}
	return ErrorAt(text, at, `a tab or control character in text must be escaped, as \t`)
}
