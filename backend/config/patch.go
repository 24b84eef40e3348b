package config

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/phrase"
)

// The patches return a new document and change no more text than they must.

func (d *Document) patch(edit func(*jsonc.Editor)) (*Document, error) {
	editor := jsonc.NewEditor(d.text)
	edit(editor)
	text, err := editor.Text()
	if err != nil {
		return nil, fault.New(fault.Internal, "the edit would damage the file, so nothing was saved: %v", err)
	}
	return Parse(text)
}

// editable returns an entry unless a patch could lose part of it.
func (d *Document) editable(name string) (*Entry, error) {
	entry, err := d.Entry(name)
	if err == nil && (entry.namedTwice || entry.textOnly) {
		return nil, entry.Err
	}
	return entry, err
}

// Put adds a server, or changes the one named original, and returns its entry.
func (d *Document) Put(original string, draft Draft) (*Document, *Entry, error) {
	draft, err := draft.tidy()
	if err != nil {
		return nil, nil, err
	}
	if draft.Name != original && d.byName[draft.Name] != nil {
		return nil, nil, fault.OfField(fault.NameTaken, "/name", phrase.New("form.nameTaken", "a server is already named %q", draft.Name))
	}
	old := &Entry{root: d.root}
	if original != "" {
		if old, err = d.editable(original); err != nil {
			return nil, nil, err
		}
	}
	next, err := d.patch(func(editor *jsonc.Editor) {
		if original != "" && original != draft.Name {
			editor.Rename(draft.Name, old.root, original)
		}
		entryEditor{editor, []string{old.root, draft.Name}}.write(old, draft)
	})
	if err != nil {
		return nil, nil, err
	}
	entry := next.byName[draft.Name]
	if entry.Err != nil {
		// The line would be one of a text that is never saved.
		problem := entry.Err.Problems[0]
		return nil, nil, fault.OfField(fault.EntryInvalid, problem.Path, problem.Phrase)
	}
	return next, entry, nil
}

// Remove deletes a server.
func (d *Document) Remove(name string) (*Document, error) {
	entry, err := d.Entry(name)
	if err != nil {
		return nil, err
	}
	if entry.namedTwice {
		return nil, entry.Err
	}
	return d.patch(func(editor *jsonc.Editor) { editor.Delete(entry.root, name) })
}

// SetDisabled disables or enables a server.
func (d *Document) SetDisabled(name string, disabled bool) (*Document, error) {
	entry, err := d.editable(name)
	if err != nil {
		return nil, err
	}
	return d.patch(func(editor *jsonc.Editor) {
		entryEditor{editor, []string{entry.root, name}}.disable(entry, disabled)
	})
}

// Duplicate copies a server's text, and returns the name of the copy.
func (d *Document) Duplicate(name string) (*Document, string, error) {
	entry, err := d.editable(name)
	if err != nil {
		return nil, "", err
	}
	copyName := d.FreeName(name + "-copy")
	next, err := d.patch(func(editor *jsonc.Editor) {
		editor.Set(editor.Source(entry.root, name), entry.root, copyName)
	})
	return next, copyName, err
}

// FreeName returns name, with a number if a server has it.
func (d *Document) FreeName(name string) string { return freeName(name, d.Lookup) }

// Declare adds the inputs that are not declared yet.
func (d *Document) Declare(inputs []Input) (*Document, error) {
	if len(inputs) == 0 {
		return d, nil
	}
	return d.patch(func(editor *jsonc.Editor) { d.declare(editor, inputs) })
}

func (d *Document) declare(editor *jsonc.Editor, inputs []Input) {
	var declarations []jsonc.Object
	for _, in := range inputs {
		if _, declared := d.Input(in.ID); !declared {
			declarations = append(declarations, jsonc.Object{
				{Key: "type", Value: "promptString"},
				{Key: "id", Value: in.ID},
				{Key: "description", Value: in.Description},
				{Key: "password", Value: in.Password},
			})
		}
	}
	editor.Append(declarations, "inputs")
}

// entryEditor edits the entry at path.
type entryEditor struct {
	*jsonc.Editor
	path []string
}

func (e entryEditor) at(keys ...string) []string { return slices.Concat(e.path, keys) }

func (e entryEditor) write(old *Entry, draft Draft) {
	fresh := old.Transport == ""
	e.transport(old, draft.Transport)
	stdio := draft.Transport == Stdio
	if !fresh && stdio != (old.Transport == Stdio) {
		stale := []string{"command", "args", "env", "cwd", "envFile"}
		if stdio {
			stale = []string{"url", "headers"}
		}
		for _, key := range stale {
			e.Delete(e.at(key)...)
		}
	}
	if stdio {
		e.text(draft.Command, "command")
		// Agents-Flex cannot start a server that has no "args".
		if len(draft.Args) > 0 || old.Transport != Stdio || e.Get(e.at("args")...) != nil {
			args := make([]string, len(draft.Args))
			for i, arg := range draft.Args {
				args[i] = arg.Text
			}
			e.SetList(args, e.at("args")...)
		}
		e.pairs("env", old.Env, draft.Env)
		e.text(draft.Cwd, "cwd")
		e.text(draft.EnvFile, "envFile")
	} else {
		e.value(draft.URL.Text, "url")
		e.pairs("headers", old.Headers, draft.Headers)
	}
	e.disable(old, draft.Disabled)
	e.options(old.Options, draft)
}

func (e entryEditor) options(old Options, draft Draft) {
	before := e.Source(e.at("mcpdesk")...)
	e.text(draft.Timeout, "mcpdesk", "timeout")
	e.text(draft.Protocol, "mcpdesk", "protocol")
	e.text(draft.CAFile, "mcpdesk", "caFile")
	if len(draft.Roots) > 0 {
		e.SetList(draft.Roots, e.at("mcpdesk", "roots")...)
	} else if len(old.Roots) > 0 {
		e.Delete(e.at("mcpdesk", "roots")...)
	}
	if draft.Record && !old.Record {
		e.Set(true, e.at("mcpdesk", "record")...)
	} else if !draft.Record && old.Record {
		e.Delete(e.at("mcpdesk", "record")...)
	}
	e.policy(old.Policy, draft)
	for _, setting := range draft.More {
		e.Set(jsonc.Raw(setting.Value), e.at(append([]string{"mcpdesk"}, strings.Split(setting.Key, ".")...)...)...)
	}
	if before != "{}" {
		e.dropEmpty("mcpdesk")
	}
}

// transport keeps "type" and "transport" in step, and leaves an alias that is still right.
func (e entryEditor) transport(old *Entry, want string) {
	stated := false
	for _, key := range []string{"type", "transport"} {
		if v := e.Get(e.at(key)...); v != nil {
			stated = true
			if alias, _ := jsonc.Scalar(v); Transport(alias) != want && (old.Transport != want || old.Err != nil) {
				e.Set(want, e.at(key)...)
			}
		}
	}
	if !stated && old.Transport != want {
		e.Set(want, e.at("type")...)
	}
}

// value sets a field unless it already reads as want, as the number 8080 does for "8080".
func (e entryEditor) value(want string, keys ...string) {
	if text, ok := jsonc.Scalar(e.Get(e.at(keys...)...)); !ok || text != want {
		e.Set(want, e.at(keys...)...)
	}
}

// text sets a field, or removes it for an empty text.
func (e entryEditor) text(want string, keys ...string) {
	if source := e.Source(e.at(keys...)...); want != "" {
		e.value(want, keys...)
	} else if source != "null" && source != `""` {
		e.Delete(e.at(keys...)...)
	}
}

func (e entryEditor) pairs(key string, old []Pair, want []Value) {
	had := func(name string) bool { return slices.ContainsFunc(old, func(p Pair) bool { return p.Key == name }) }
	for i, p := range old {
		if slices.ContainsFunc(want, func(v Value) bool { return v.Key == p.Key }) {
			continue
		}
		if i < len(want) && !had(want[i].Key) && e.Get(e.at(key, want[i].Key)...) == nil {
			e.Rename(want[i].Key, e.at(key, p.Key)...)
		} else {
			e.Delete(e.at(key, p.Key)...)
		}
	}
	for _, v := range want {
		e.value(v.Text, key, v.Key)
	}
	if len(old) > 0 {
		e.dropEmpty(key)
	}
}

func (e entryEditor) dropEmpty(keys ...string) {
	if e.Source(e.at(keys...)...) == "{}" {
		e.Delete(e.at(keys...)...)
	}
}

func (e entryEditor) disable(old *Entry, disabled bool) {
	switch {
	case disabled && !old.Disabled:
		e.Set(true, e.at("disabled")...)
	case !disabled && (old.Disabled || old.Err != nil && old.Err.Problems[0].Path == "/disabled"):
		if e.spellsOutEnabled() {
			e.Set(false, e.at("disabled")...)
		} else {
			e.Delete(e.at("disabled")...)
		}
	}
}

// spellsOutEnabled reports whether the entry's "disabled" is its author's
// rather than ours, which stands last, has no comment, and is never false.
func (e entryEditor) spellsOutEnabled() bool {
	members := jsonc.Members(e.Get(e.path...))
	if len(members) == 0 || jsonc.Key(members[len(members)-1]) != "disabled" {
		return true
	}
	source := string(e.Source(e.path...))
	return strings.Contains(source[strings.LastIndex(source, `"disabled"`):], "/") ||
		slices.ContainsFunc(jsonc.Members(e.Get(e.path[0])), func(m hujson.ObjectMember) bool {
			value, _ := jsonc.Scalar(jsonc.Find(&m.Value, "disabled"))
			return value == "false"
		})
}
