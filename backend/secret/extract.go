package secret

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

// Extracted is a value that was taken out of a draft.
type Extracted struct {
	Input config.Input
	Value string
	// Label is what named it in the entry: a variable, a header, a flag or a parameter.
	Label string
}

// Flag marks the values of a draft that look like plaintext credentials.
func Flag(d *config.Draft) {
	eachValue(d, func(_, name string, v *config.Value) { v.Credential = HoldsCredential(name, v.Text) })
}

// MarkCredentials marks as secret the values that look like credentials and can be moved as they are.
func MarkCredentials(d *config.Draft) {
	eachValue(d, func(_, name string, v *config.Value) {
		_, plain := literal(v.Text)
		v.Secret = plain && HoldsCredential(name, v.Text)
	})
}

// Spellings returns the ways in which a value can stand in a file, by their names. Backups store the names.
func Spellings(value string) map[string]string {
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	htmlSafe, _ := json.Marshal(value) // a string always encodes
	escaped := inner(jsonc.Quote(value))
	return map[string]string{
		"plain":         value,
		"json":          escaped,
		"json-html":     inner(string(htmlSafe)),
		"json-slash":    strings.ReplaceAll(escaped, "/", `\/`),
		"json-template": Escape(escaped),
		"url":           strings.ReplaceAll(url.QueryEscape(value), "+", "%20"),
	}
}

// Keep returns a draft in which no value that stands in the entry now is marked secret.
func Keep(d config.Draft, e *config.Entry) config.Draft {
	d = d.Clone()
	written := fields(e)
	eachValue(&d, func(_, _ string, v *config.Value) {
		v.Secret = v.Secret && !slices.ContainsFunc(written, func(f field) bool { return f.text == v.Text })
	})
	return d
}

// Extract replaces each value that is marked secret with a new input. What
// frames a credential, such as "Bearer " or "--token=", stays in the draft.
// taken reports the ids that are in use.
func Extract(d config.Draft, taken func(id string) bool) (config.Draft, []Extracted, error) {
	d = d.Clone()
	var out []Extracted
	var failure error
	ids := map[string]bool{}
	eachValue(&d, func(path, name string, v *config.Value) {
		if !v.Secret || v.Text == "" {
			return
		}
		text, plain := literal(v.Text)
		if !plain {
			failure = fault.OfField(fault.EntryInvalid, path, formPlaceholderSecret())
			return
		}
		template, done := "", 0
		for _, part := range secretParts(path, name, text) {
			value := text[part.start:part.end]
			if path == "/url" && value != text {
				// Expanding escapes it again.
				value, _ = url.PathUnescape(value)
			}
			input := NewInput(d.Name, part.name, func(id string) bool { return ids[id] || taken(id) })
			ids[input.ID] = true
			out = append(out, Extracted{input, value, part.name})
			template += Escape(text[done:part.start]) + Reference(input.ID)
			done = part.end
		}
		*v = config.Value{Key: v.Key, Text: template + Escape(text[done:])}
	})
	return d, out, failure
}

// NewInput returns the declaration of a secret for what name labels in a server, with an id that is not taken.
func NewInput(server, name string, taken func(id string) bool) config.Input {
	base := slug(server + "-" + name)
	if strings.HasPrefix(slug(name), slug(server)+"-") {
		base = slug(name)
	}
	id := base
	for n := 2; taken(id); n++ {
		id = fmt.Sprintf("%s-%d", base, n)
	}
	return config.Input{ID: id, Description: name + " for " + strings.TrimSpace(server), Password: true}
}

var flagPrefix = regexp.MustCompile(`^--?([\w.-]+)=.`)

// secretParts chooses the parts of a text that go to the keyring. Of a shell
// line or a header, those are its credentials. A text that could hide more than is recognised goes whole.
func secretParts(path, name, text string) []span {
	whole := span{cmp.Or(name, "secret"), 0, len(text)}
	found := distinct(credentials(name, text))
	isArgument := strings.HasPrefix(path, "/args")
	switch flag := flagPrefix.FindStringSubmatch(text); {
	case path == "/url":
		whole.name = "url"
		if len(found) == 1 && found[0].start > 0 {
			value := text[found[0].start:found[0].end]
			inQuery := strings.Contains(text[:found[0].start], "?")
			if _, err := url.PathUnescape(value); err == nil && !strings.Contains(value, "+") && (inQuery ||
				!strings.Contains(value, "%")) {
				return found
			}
		}
	case isArgument && len(found) > 0 && (strings.ContainsAny(text, " \t\n") || flag == nil && !strings.Contains(text, "://")):
		return found
	case isArgument && flag != nil:
		whole.name, whole.start = flag[1], len(flag[0])-1
	case !isArgument && len(authScheme.FindString(text)) < len(text):
		whole.start = len(authScheme.FindString(text))
	}
	return []span{whole}
}

// These are the ways in which a README marks the place of a key.
const (
	dummyBrackets = `^<.*>$|^\[.*\]$`
	dummyWord     = `(^|[\W_])(your|insert|replace|paste|enter|placeholder|change_?me|todo|here)([\W_]|$)`
	dummyFiller   = `xxxx|\.\.\.|…`
)

var dummy = regexp.MustCompile(`(?i)` + dummyBrackets + `|` + dummyWord + `|` + dummyFiller)

// IsDummy reports whether a value is what a README writes where the key belongs.
func IsDummy(value string) bool { return dummy.MatchString(value) }

func eachValue(d *config.Draft, visit func(path, name string, v *config.Value)) {
	key, pairs := "headers", d.Headers
	if config.Transport(d.Transport) == config.Stdio {
		key, pairs = "env", d.Env
		args := make([]string, len(d.Args))
		for i := range d.Args {
			args[i] = d.Args[i].Text
			visit(fmt.Sprintf("/args/%d", i), FlagBefore(args, i), &d.Args[i])
		}
	} else {
		visit("/url", "", &d.URL)
	}
	for i := range pairs {
		visit(fmt.Sprintf("/%s/%d", key, i), strings.TrimSpace(pairs[i].Key), &pairs[i])
	}
}

var notSlug = regexp.MustCompile(`[^a-z0-9]+`)

func slug(text string) string {
	text = strings.Trim(notSlug.ReplaceAllString(strings.ToLower(text), "-"), "-")
	return cmp.Or(text[:min(len(text), 60)], "secret")
}
