package secret

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
)

// forms returns the ways in which a server may repeat a value.
func forms(value string) []string {
	spellings := Spellings(value)
	escaped, component := spellings["json"], spellings["url"]
	var ascii strings.Builder
	for _, unit := range utf16.Encode([]rune(escaped)) {
		if unit < 0x80 {
			ascii.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&ascii, `\u%04x`, unit)
		}
	}
	list := []string{
		strings.TrimSpace(value), Spellings(escaped)["json"], ascii.String(),
		url.QueryEscape(value), url.PathEscape(value), strings.ReplaceAll(component, "%2F", "/"),
		strings.NewReplacer("%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(component),
	}
	list = slices.AppendSeq(list, maps.Values(spellings))
	// Output is cut into lines, and with it a key that has several.
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		if len(line) >= 2*long && !strings.HasPrefix(line, "-----") {
			list = append(list, line)
		}
	}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		whole := encoding.EncodeToString([]byte(value))
		list = append(list, whole, strings.TrimRight(whole, "="))
		// Inside a longer text, as in Basic authorization, the value can start at any of three offsets.
		for offset := range 3 {
			shifted := encoding.EncodeToString(append(make([]byte, offset), value...))
			if from, to := (offset*8+5)/6, (offset+len(value))*8/6; to-from >= long {
				list = append(list, shifted[from:to])
			}
		}
	}
	return list
}
