package secret

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"mcpdesk/backend/config"
	"mcpdesk/backend/jsonc"
)

// long is the length from which a text is masked wherever it occurs. A shorter
// one is masked only where it stands whole.
const long = 8

// Masker replaces the secrets that it was told of with their names. It never
// forgets one. The zero value is ready, and safe for concurrent use.
type Masker struct {
	mu    sync.RWMutex
	masks map[string]string
	// values holds the value behind each mask: an input's latest, and "" for a name that several share.
	values map[string]string
	short  []string
	// byStart finds the long texts by their first bytes, and sieve spares most lookups.
	byStart map[string][]string
	sieve   [1 << 16]bool
}

// AddInput hides value behind ${input:id}.
func (m *Masker) AddInput(id, value string) { m.add(Reference(id), value, true) }

// Add hides value behind ${secret:name}, unless it has a name already.
func (m *Masker) Add(name, value string) { m.add("${secret:"+name+"}", value, false) }

// AddCredentials hides whatever looks like a credential in an entry, expanded or not.
func (m *Masker) AddCredentials(e *config.Entry) {
	for _, f := range fields(e) {
		m.addFound(f.name, fallbackUse.ReplaceAllString(f.text, "$1"))
	}
}

// AddEnvironment hides the credentials among NAME=value pairs, which servers inherit.
func (m *Masker) AddEnvironment(environ []string) {
	for _, pair := range environ {
		if name, value, _ := strings.Cut(pair, "="); !isInputVariable(name) && name != "LS_COLORS" {
			m.addFound(name, value)
		}
	}
}

var setting = regexp.MustCompile(`["']?([\w.-]+)["']?\s*[:=,]\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)')`)

// AddLine hides the credentials in a line of JSON or TOML.
func (m *Masker) AddLine(line string) {
	m.addFound("", line)
	for rest := line; ; {
		found := setting.FindStringSubmatchIndex(rest)
		if found == nil {
			return
		}
		value := max(found[4], found[6])
		m.addFound(rest[found[2]:found[3]], rest[value:max(found[5], found[7])])
		// In a list, the value can be the flag of the next.
		rest = rest[value:]
	}
}

func (m *Masker) addFound(name, text string) {
	for _, s := range credentials(name, text) {
		value := text[s.start:s.end]
		m.Add(s.name, value)
		if decoded, err := url.PathUnescape(value); err == nil && decoded != value {
			m.Add(s.name, decoded)
		}
	}
}

func (m *Masker) add(mask, value string, rename bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.masks == nil {
		m.masks, m.values, m.byStart = map[string]string{}, map[string]string{}, map[string][]string{}
	}
	known, ok := m.masks[value]
	if _, shared := m.values[mask]; rename || !shared && !ok {
		m.values[mask] = value
	} else if !ok {
		m.values[mask] = ""
	}
	if ok && (known == mask || !rename) {
		return
	}
	for _, form := range forms(value) {
		_, known := m.masks[form]
		switch {
		case form == "", known && !rename:
			continue
		case known:
		case len(form) < long:
			m.short = append(m.short, form)
		default:
			m.byStart[form[:long]] = append(m.byStart[form[:long]], form)
			m.sieve[slot(form)] = true
		}
		m.masks[form] = mask
	}
}

func slot(s string) uint16 {
	_ = s[7]
	word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
	return uint16(word * 0x9e3779b97f4a7c15 >> 48)
}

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
		strings.TrimSpace(value), Spellings(escaped)["json"], ascii.String(), url.QueryEscape(value), url.PathEscape(value), strings.ReplaceAll(component, "%2F", "/"),
		strings.NewReplacer("%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(component),
	}
	list = slices.AppendSeq(list, maps.Values(spellings))
	// Output is cut into lines, and with it a key that has several.
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(line); len(line) >= 2*long && !strings.HasPrefix(line, "-----") {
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

// Text masks plain text.
func (m *Masker) Text(text string) string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var found []span
	for i := 0; len(m.byStart) > 0 && i+long <= len(text); i++ {
		if !m.sieve[slot(text[i:])] {
			continue
		}
		for _, form := range m.byStart[text[i:i+long]] {
			if strings.HasPrefix(text[i:], form) {
				found = append(found, span{m.masks[form], i, i + len(form)})
			}
		}
	}
	for _, form := range m.short {
		for at := 0; ; at++ {
			i := strings.Index(text[at:], form)
			if i < 0 {
				break
			}
			if at += i; standsWhole(text, at, at+len(form)) {
				found = append(found, span{m.masks[form], at, at + len(form)})
			}
		}
	}
	if found == nil {
		return text
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	done := 0
	for _, s := range found {
		if s.end > done {
			out.WriteString(text[done:max(done, s.start)])
			out.WriteString(s.name)
			done = s.end
		}
	}
	out.WriteString(text[done:])
	return out.String()
}

func standsWhole(text string, start, end int) bool {
	inWord := func(i int) bool {
		if i < 0 || i >= len(text) {
			return false
		}
		c := text[i]
		return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	afterEscape := start >= 2 && text[start-2] == '\\' || start >= 3 && text[start-3] == '%'
	inMask := strings.HasSuffix(text[:start], "${input:")
	return (!inWord(start-1) || afterEscape) && !inWord(end) && !inMask
}

// Lines masks each of a list of texts. It never returns nil.
func (m *Masker) Lines(lines []string) []string {
	masked := make([]string, len(lines))
	for i, line := range lines {
		masked[i] = m.Text(line)
	}
	return masked
}

// JSON masks inside the strings of valid JSON, and leaves every other byte.
func (m *Masker) JSON(raw []byte) []byte {
	m.mu.RLock()
	none := len(m.masks) == 0
	m.mu.RUnlock()
	if none {
		return raw
	}
	return jsonc.MapStrings(raw, m.Text)
}
