package clientfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

func decodeTOML(text []byte) (map[string]any, error) {
	settings := map[string]any{}
	err := toml.Unmarshal(text, &settings)
	if err == nil {
		return settings, nil
	}
	syntax := fault.New(fault.FileSyntax, "this is not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		syntax.Line, syntax.Column = at.Position()
		syntax.Message = fmt.Sprintf("line %d, column %d: %s", syntax.Line, syntax.Column, syntax.Message)
	}
	return nil, syntax
}

// TOMLAsJSON returns the servers of Codex's settings, in their order.
func TOMLAsJSON(text []byte) ([]byte, error) {
	settings, err := decodeTOML(text)
	if err != nil {
		return nil, err
	}
	servers, isTable := settings["mcp_servers"].(map[string]any)
	if !isTable {
		return json.Marshal(map[string]any{"mcp_servers": settings["mcp_servers"]})
	}
	var names []string
	for _, s := range statements(text) {
		if len(s.path) > 1 && s.path[0] == "mcp_servers" {
			names = append(names, s.path[1])
		}
	}
	var ordered jsonc.Object
	for _, name := range append(names, slices.Sorted(maps.Keys(servers))...) {
		if server, left := servers[name]; left {
			entry, err := json.Marshal(server)
			if err != nil {
				return nil, fault.New(fault.FileSyntax, "the server %q holds a value that JSON does not have", name)
			}
			ordered = append(ordered, jsonc.Member{Key: name, Value: jsonc.Raw(entry)})
			delete(servers, name)
		}
	}
	return []byte(jsonc.OneLine(jsonc.Object{{Key: "mcp_servers", Value: ordered}})), nil
}

// statement is a table's header or a key with its value, as whole lines.
type statement struct {
	path       []string
	header     bool
	start, end int
}

func statements(text []byte) []statement {
	var parser unstable.Parser
	parser.Reset(text)
	var list []statement
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		var keys []string
		place := node.Raw
		for it := node.Key(); it.Next(); {
			if keys = append(keys, string(it.Node().Data)); node.Kind != unstable.KeyValue {
				place = it.Node().Raw
			}
		}
		s := statement{path: slices.Concat(table, keys), header: node.Kind != unstable.KeyValue}
		if s.header {
			s.path, table = keys, keys
		}
		s.start, s.end = bytes.LastIndexByte(text[:place.Offset], '\n')+1, len(text)
		if next := bytes.IndexByte(text[place.Offset+place.Length:], '\n'); next >= 0 {
			s.end = int(place.Offset+place.Length) + next + 1
		}
		list = append(list, s)
	}
	return list
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

func tomlKey(keys ...string) string {
	keys = slices.Clone(keys)
	for i, key := range keys {
		if !bareKey.MatchString(key) {
			keys[i] = tomlValue(key)
		}
	}
	return strings.Join(keys, ".")
}

func tomlValue(value any) string {
	var items []string
	switch v := value.(type) {
	case []string:
		for _, item := range v {
			items = append(items, tomlValue(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case jsonc.Object:
		for _, m := range v {
			items = append(items, tomlKey(m.Key)+" = "+tomlValue(m.Value))
		}
		return "{ " + strings.Join(items, ", ") + " }"
	}
	return strings.ReplaceAll(jsonc.OneLine(value), "\x7f", `\u007f`)
}

func under(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// patchTOML replaces the launch keys of the server at path with entry, or with nil removes the server.
func (s *Settings) patchTOML(path []string, entry jsonc.Object) ([]byte, error) {
	eol := "\n"
	if bytes.Contains(s.text, []byte("\r\n")) {
		eol = "\r\n"
	}
	var body string
	for _, m := range entry {
		body += tomlKey(m.Key) + " = " + tomlValue(m.Value) + eol
	}
	all := statements(s.text)
	ownHeader := slices.ContainsFunc(all, func(st statement) bool { return st.header && slices.Equal(st.path, path) })
	var text []byte
	done := 0
	for _, st := range all {
		if !under(st.path, path) {
			continue
		}
		text, done = append(text, s.text[done:st.start]...), st.end
		switch keep := entry != nil && ownHeader; {
		case keep && len(st.path) == len(path):
			text = fmt.Appendf(text, "%s%s%s", bytes.TrimRight(s.text[st.start:st.end], "\r\n"), eol, body)
		case keep && !slices.Contains(launchKeys, st.path[len(path)]):
			text = append(text, s.text[st.start:st.end]...)
		case st.header && bytes.HasSuffix(text, []byte(eol+eol)):
			text = text[:len(text)-len(eol)]
		}
	}
	text = append(text, s.text[done:]...)
	if entry != nil && !ownHeader {
		if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
			text = append(text, eol...)
		}
		if len(text) > 0 {
			text = append(text, eol...)
		}
		text = fmt.Appendf(text, "[%s]%s%s", tomlKey(path...), eol, body)
	}
	return text, s.checkTOML(text, path, entry)
}

// checkTOML makes sure that a patch changed that server alone, and lost none of its other settings.
func (s *Settings) checkTOML(text []byte, path []string, entry jsonc.Object) error {
	rest := func(text []byte) (string, error) {
		settings, err := decodeTOML(text)
		servers, _ := settings[path[0]].(map[string]any)
		own, _ := servers[path[1]].(map[string]any)
		maps.DeleteFunc(own, func(key string, _ any) bool { return entry == nil || slices.Contains(launchKeys, key) })
		if len(own) == 0 {
			delete(servers, path[1])
		}
		if len(servers) == 0 {
			delete(settings, path[0])
		}
		return fmt.Sprintf("%#v", settings), err
	}
	before, _ := rest(s.text) // it has parsed already
	after, err := rest(text)
	if patched, _ := s.Parse(text); err == nil && before == after {
		if now, found := patched.Entry(path); entry == nil && !found || entry != nil && now.JSON == Canonical(entry) {
			return nil
		}
	}
	return fault.New(fault.FileSyntax, "Codex's servers are written as inline tables or dotted keys, which cannot be changed safely").
		WithHint("write each as a [mcp_servers.NAME] table")
}
