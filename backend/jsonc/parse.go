// Package jsonc reads JSON with comments and edits it in place, so that only
// the bytes of an edit change.
package jsonc

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"mcpdesk/backend/fault"
)

// MaxDepth is how deep any JSON that MCP Desk reads may nest.
const MaxDepth = 256

// Parse reads text. A failure is a file_syntax error with line, column and cause.
func Parse(text []byte) (hujson.Value, error) {
	if at := firstInvalidByte(text); at >= 0 {
		return hujson.Value{}, ErrorAt(text, at, "this character is not UTF-8").
			WithHint("save the file as UTF-8")
	}
	if at := DeeperThan(text, MaxDepth); at >= 0 {
		return hujson.Value{}, ErrorAt(text, at, "nested more than %d deep, which is the limit", MaxDepth)
	}
	// The newline ends a comment on the last line.
	root, err := hujson.Parse(append(text[:len(text):len(text)], '\n'))
	if err != nil {
		return root, explain(text, err)
	}
	return root, nil
}

// DeeperThan returns the offset of the first bracket that nests past limit, or -1.
func DeeperThan(text []byte, limit int) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '{', '[':
			if depth++; depth > limit {
				return i
			}
		case '}', ']':
			depth--
		case '"':
			i = StringEnd(text, i) - 1
		case '/':
			i = commentEnd(text, i) - 1
		}
	}
	return -1
}

// StringEnd returns the offset after the string whose opening quote is at start.
func StringEnd(text []byte, start int) int {
	for i := start + 1; ; i++ {
		next := bytes.IndexByte(text[i:], '"')
		if next < 0 {
			return len(text)
		}
		i += next
		escapes := i - len(bytes.TrimRight(text[:i], `\`))
		if escapes%2 == 0 {
			return i + 1
		}
	}
}

// commentEnd returns the offset after the comment at start, less its line
// break. Where there is no comment it returns start+1.
func commentEnd(text []byte, start int) int {
	rest := text[start:]
	switch {
	case bytes.HasPrefix(rest, []byte("//")):
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		return start + len(bytes.TrimSuffix(line, []byte("\r")))
	case bytes.HasPrefix(rest, []byte("/*")):
		if end := bytes.Index(rest[2:], []byte("*/")); end >= 0 {
			return start + end + 4
		}
		return len(text)
	}
	return start + 1
}

// Position returns the line and the column, in characters, of an offset. Both count from 1.
func Position(text []byte, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[lineStart(text, len(before)):]) + 1
}

// ErrorAt returns a file_syntax error at an offset.
func ErrorAt(text []byte, offset int, format string, args ...any) *fault.Error {
	line, column := Position(text, offset)
	err := fault.New(fault.FileSyntax, "line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
	err.Line, err.Column = line, column
	return err
}

func lineStart(text []byte, offset int) int { return bytes.LastIndexByte(text[:offset], '\n') + 1 }

func firstInvalidByte(text []byte) int {
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
	return -1
}

var validStringStart = regexp.MustCompile(`^"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*`)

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

	switch {
	case found == '"' && !afterValue && !strings.Contains(message, "invalid character"):
		return explainString(text, at)
	case strings.Contains(message, "parsing comment"):
		return ErrorAt(text, at, "this comment is never closed with */")
	case at == len(text) || strings.Contains(message, "unexpected EOF"):
		return ErrorAt(text, len(bytes.TrimRight(text, " \t\r\n")), "the text ends too early: a closing bracket is missing")
	case strings.ContainsRune("“”„‘’", found):
		return ErrorAt(text, at, `a curly quote (%c) stands where JSON needs a straight one (")`, found)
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
		return ErrorAt(text, at, "a full-width %c stands where JSON needs %c", found, found-0xfee0)
	case found > unicode.MaxASCII && (unicode.IsSpace(found) || !unicode.IsGraphic(found)):
		return ErrorAt(text, at, "an invisible character (%U) is not a space in JSON", found)
	case strings.Contains(message, "after top-level value"):
		return ErrorAt(text, at, "there is more text after the end: a bracket is extra, or the outer { } are missing")
	case afterValue && (found == '}' || found == ']'):
		return ErrorAt(text, at, "this %c does not match the bracket that is open", found)
	case afterValue && found == ':':
		return ErrorAt(text, at, "a colon cannot stand here: a bracket or a quote before it is missing")
	case afterValue:
		return ErrorAt(text, at, "a comma is missing before this")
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

func explainString(text []byte, start int) *fault.Error {
	valid := validStringStart.Find(text[start:])
	at := start + len(valid)
	switch {
	case at < len(text) && text[at] == '\\':
		return ErrorAt(text, at, `a backslash in text must be doubled, as in "C:\\tools"`)
	case bytes.ContainsAny(valid, "”’"):
		return ErrorAt(text, start, `this text ends with a curly quote where JSON needs a straight one (")`)
	case at == len(text) || text[at] == '\n' || text[at] == '\r':
		return ErrorAt(text, start, "this text has no closing quote on its line")
	}
	return ErrorAt(text, at, `a tab or control character in text must be escaped, as \t`)
}
