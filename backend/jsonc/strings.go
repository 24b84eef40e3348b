package jsonc

import (
	"bytes"
	"strings"

	"github.com/tidwall/gjson"
)

// MapStrings passes each string of strict JSON, names too, through change.
// Only the strings that come back different are written anew.
func MapStrings(raw []byte, change func(string) string) []byte {
	var out []byte
	done := 0
	for at := 0; ; {
		next := bytes.IndexByte(raw[at:], '"')
		if next < 0 {
			break
		}
		start := at + next
		at = StringEnd(raw, start)
		token := string(raw[start:at])
		text := strings.TrimSuffix(token[1:], `"`)
		if strings.Contains(text, `\`) && gjson.Valid(token) {
			text = gjson.Parse(token).Str
		}
		if changed := change(text); changed != text {
			out = append(out, raw[done:start]...)
			out = append(out, Quote(changed)...)
			done = at
		}
	}
	if out == nil {
		return raw
	}
	return append(out, raw[done:]...)
}
