package clientfile

import (
	"slices"

	"mcpdesk/backend/config"
	"mcpdesk/backend/jsonc"
)

// Change gives the server at a path new launch keys. With a nil Entry, it removes the server.
type Change struct {
	Path  []string
	Entry jsonc.Object
}

// Apply returns the text with the changes. The entries that it has are patched in one pass.
func (s *Settings) Apply(changes ...Change) ([]byte, error) {
	if s.ID == "codex" {
		return s.applyTOML(changes)
	}
	var inPlace, others []Change
	var paths [][]string
	for _, c := range changes {
		if c.Entry != nil && len(jsonc.Members(jsonc.Find(&s.top, c.Path...))) > 0 {
			inPlace = append(inPlace, c)
			paths = append(paths, c.Path)
		} else {
			others = append(others, c)
		}
	}
	editor := jsonc.NewEditor(config.WithRoot(s.text))
	editor.EditEach(paths, func(i int, part *jsonc.Editor, path []string) { setLaunchKeys(part, path, inPlace[i].Entry) })
	for _, c := range others {
		if c.Entry == nil {
			editor.Delete(c.Path...)
		} else {
			editor.Set(c.Entry, c.Path...)
		}
	}
	return editor.Text()
}

func setLaunchKeys(editor *jsonc.Editor, path []string, entry jsonc.Object) {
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
}

func (s *Settings) applyTOML(changes []Change) ([]byte, error) {
	for _, c := range changes {
		text, err := s.patchTOML(c.Path, c.Entry)
		if err == nil {
			s, err = s.Parse(text)
		}
		if err != nil {
			return nil, err
		}
	}
	return s.text, nil
}

// Restoring returns the change that gives a server the JSON back that [Entry.Source] had, which may be empty.
// If the server is there, the client's own keys stay as they are now.
func (s *Settings) Restoring(path []string, source string) Change {
	if source == "" {
		return Change{Path: path}
	}
	entry, _ := jsonc.Tree(source).(jsonc.Object) // anything else was no server
	if _, isThere := s.Entry(path); isThere {
		entry = slices.DeleteFunc(entry, func(m jsonc.Member) bool { return !slices.Contains(launchKeys, m.Key) })
	}
	return Change{path, append(jsonc.Object{}, entry...)}
}
