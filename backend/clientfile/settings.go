package clientfile

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

// launchKeys say how a client reaches a server. An entry's other keys are the client's own business, and stay.
var launchKeys = []string{
	"type", "transport", "command", "args", "env", "environment", "envFile", "env_vars", "cwd",
	"url", "serverUrl", "httpUrl", "headers", "http_headers", "env_http_headers", "bearer_token_env_var",
}

// Settings is a client's file.
type Settings struct {
	Client
	text []byte
	top  hujson.Value
}

// Parse reads the text of a client's file, which may be empty.
func (h Client) Parse(text []byte) (*Settings, error) {
	s := &Settings{Client: h, text: text}
	var err error
	if h.ID == "codex" {
		text, err = TOMLAsJSON(text)
	} else {
		text = config.WithRoot(text)
	}
	if err == nil {
		s.top, err = jsonc.Parse(text)
	}
	if err != nil {
		return nil, err
	}
	servers := jsonc.Find(&s.top, h.root)
	if s.top.Value.Kind() != '{' || servers != nil && servers.Value.Kind() != '{' && servers.Value.Kind() != 'n' {
		return nil, fault.New(fault.FileSyntax, "%q is not an object of servers there", h.root)
	}
	return s, nil
}

// Flaw says why the client cannot load a text that parses here, or is "".
func (h Client) Flaw(text []byte, bom bool) string {
	strict := h.ID == "claude-code" || h.ID == "claude-desktop"
	top, err := jsonc.Parse(text)
	if err != nil || !strict && h.ID != "gemini" {
		return ""
	}
	what := ""
	for v := range top.All() {
		members, elements := jsonc.Members(v), jsonc.Elements(v)
		// The parser marks a trailing comma with an AfterExtra that is not nil.
		if len(members) > 0 && members[len(members)-1].Value.AfterExtra != nil || len(elements) > 0 && elements[len(elements)-1].AfterExtra != nil {
			what = "a trailing comma"
		}
	}
	switch {
	case strict && jsonc.FirstComment(text) >= 0:
		what = "a comment"
	case bom && h.ID == "gemini":
		what = "a byte order mark"
	case what == "":
		return ""
	}
	return h.Name + " cannot load its file while that has " + what
}

// Entry is a server in a client's file.
type Entry struct {
	Path []string
	// Command and Args are empty for a remote one.
	Command string
	Args    []config.Value
	// JSON holds its launch keys alone, in sorted order.
	JSON string
}

// Path is where the client holds a server of that name.
func (s *Settings) Path(key string) []string {
	if s.ID == "opencode" && jsonc.Find(&s.top, s.root, "servers", key) != nil {
		return []string{s.root, "servers", key}
	}
	return []string{s.root, key}
}

// Entries returns the servers in the file's order.
func (s *Settings) Entries() []Entry {
	var list []Entry
	for _, m := range jsonc.Members(jsonc.Find(&s.top, s.root)) {
		entry, _ := s.Entry([]string{s.root, jsonc.Key(m)})
		list = append(list, entry)
	}
	return list
}

// Entry returns the server at a path.
func (s *Settings) Entry(path []string) (Entry, bool) {
	v := jsonc.Find(&s.top, path...)
	if v == nil {
		return Entry{}, false
	}
	var words []string
	command := jsonc.Find(v, "command")
	if text, ok := jsonc.Scalar(command); ok {
		words = append(words, text)
	}
	for _, word := range slices.Concat(jsonc.Elements(command), jsonc.Elements(jsonc.Find(v, "args"))) {
		text, _ := jsonc.Scalar(&word)
		words = append(words, text)
	}
	standard := v.Clone()
	standard.Minimize()
	entry := Entry{Path: path, JSON: canonical(standard.Pack())}
	if len(words) > 0 {
		entry.Command, entry.Args = words[0], config.Values(words[1:])
	}
	return entry, true
}

// Canonical returns an entry as [Entry.JSON] would have it.
func Canonical(entry jsonc.Object) string { return canonical([]byte(jsonc.OneLine(entry))) }

func canonical(object []byte) string {
	var members map[string]any
	_ = json.Unmarshal(object, &members) // what is no object has no keys
	for key, value := range members {
		// Clients add an empty "env" when they save.
		if v := reflect.ValueOf(value); !slices.Contains(launchKeys, key) || v.Kind() == reflect.Map && v.Len() == 0 {
			delete(members, key)
		}
	}
	text, _ := json.Marshal(members)
	return string(text)
}

// Put returns the text with the launch keys at path replaced by entry.
func (s *Settings) Put(path []string, entry jsonc.Object) ([]byte, error) {
	old := jsonc.Find(&s.top, path...)
	if s.ID == "codex" {
		return s.patchTOML(path, entry)
	}
	editor := jsonc.NewEditor(config.WithRoot(s.text))
	if len(jsonc.Members(old)) == 0 {
		editor.Set(entry, path...)
		return editor.Text()
	}
	for _, m := range entry {
		editor.Set(m.Value, append(slices.Clone(path), m.Key)...)
	}
	for _, key := range launchKeys {
		at := append(slices.Clone(path), key)
		// A key can stand twice.
		for !slices.ContainsFunc(entry, func(m jsonc.Member) bool { return m.Key == key }) && editor.Get(at...) != nil {
			editor.Delete(at...)
		}
	}
	return editor.Text()
}

// Remove returns the text without the server at path.
func (s *Settings) Remove(path []string) ([]byte, error) {
	if s.ID == "codex" {
		return s.patchTOML(path, nil)
	}
	editor := jsonc.NewEditor(s.text)
	editor.Delete(path...)
	return editor.Text()
}
