package secret

import (
	"cmp"
	"regexp"

	"mcpdesk/backend/jsonc"
)

// MaskPattern matches a mask, with its kind and its name.
var MaskPattern = regexp.MustCompile(`\$\{(input|secret):([^{}"\\]+)\}`)

// Restore undoes the masking of source in raw: a string of raw that is the
// masked form of a string in source becomes that string again.
func (m *Masker) Restore(raw, source []byte) []byte {
	originals := map[string]string{}
	jsonc.MapStrings(source, func(text string) string {
		if masked := m.Text(text); masked != text {
			originals[masked] = text
		}
		return text
	})
	if len(originals) == 0 {
		return raw
	}
	return jsonc.MapStrings(raw, func(text string) string { return cmp.Or(originals[text], text) })
}

// Knows reports whether a mask stands for a secret here.
func (m *Masker) Knows(mask string) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	_, known := m.values[mask]
	return known
}

// Unmask puts the values back for the masks that allow permits, inside the
// strings of JSON. It returns those of them that have no value, or several.
func (m *Masker) Unmask(raw []byte, allow func(mask string) bool) (_ []byte, unknown []string) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	restored := jsonc.MapStrings(raw, func(text string) string {
		return MaskPattern.ReplaceAllStringFunc(text, func(mask string) string {
			if !allow(mask) {
				return mask
			}
			if m.values[mask] == "" {
				unknown = append(unknown, mask)
			}
			return cmp.Or(m.values[mask], mask)
		})
	})
	return restored, unknown
}
