package jsonc

import (
	"bytes"
	"encoding/json"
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
		var text string
		if token := raw[start:at]; bytes.IndexByte(token, '\\') < 0 || json.Unmarshal(token, &text) != nil {
			text = string(bytes.TrimSuffix(token[1:], []byte(`"`)))
		}
		if changed := change(text); changed != text {
			out = append(append(out, raw[done:start]...), Quote(changed)...)
			done = at
		}
	}
	if out == nil {
		return raw
	}
	return append(out, raw[done:]...)
}
