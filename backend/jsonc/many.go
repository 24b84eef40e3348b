package jsonc

import (
	"cmp"
	"slices"

	"github.com/tailscale/hujson"
)

// Excerpt returns a text with this one's layout that holds only the object at
// root, and in it only the member key, if one is given.
func (e *Editor) Excerpt(root string, key ...string) []byte {
	if len(key) == 0 {
		return e.excerpt(e.layoutAt(0), root, "", nil)
	}
	return e.excerpt(e.layoutAt(0), root, key[0], e.Get(root, key[0]))
}

func (e *Editor) excerpt(l layout, root, key string, v *hujson.Value) []byte {
	inside := ""
	if v != nil {
		member := Quote(key) + ": " + string(e.text[v.StartOffset:v.EndOffset])
		inside = l.eol + e.indentAt(v.StartOffset) + member + l.eol + l.step
	}
	return []byte("{" + l.eol + l.step + Quote(root) + ": {" + inside + "}" + l.eol + "}")
}

// EditEach changes the values at some paths in one pass, however large the text is. For the path at each
// index, edit gets an editor of that value alone, and the path that it has there.
func (e *Editor) EditEach(paths [][]string, edit func(index int, part *Editor, path []string)) {
	if len(paths) == 0 || e.err != nil {
		return
	}
	l := e.layoutAt(0)
	inPart := []string{"part", "value"}
	var splices []splice
	for i, path := range paths {
		v := e.Get(path...)
		part := NewEditor(e.excerpt(l, inPart[0], inPart[1], v))
		edit(i, part, slices.Clone(inPart))
		e.err = cmp.Or(e.err, part.err)
		if e.err != nil {
			return
		}
		splices = append(splices, splice{v.StartOffset, v.EndOffset, string(part.Source(inPart...))})
	}
	slices.SortFunc(splices, func(a, b splice) int { return a.start - b.start })
	e.apply(splices...)
}

// ReplaceMembers gives members of the object at path new values, in one pass.
func (e *Editor) ReplaceMembers(values map[string]Raw, path ...string) {
	var splices []splice
	for _, m := range Members(e.Get(path...)) {
		if value, ok := values[Key(m)]; ok {
			splices = append(splices, splice{m.Value.StartOffset, m.Value.EndOffset, string(value)})
		}
	}
	if len(splices) > 0 {
		e.apply(splices...)
	}
}

// AddMembers adds members to the object at path, which is made if it is missing.
func (e *Editor) AddMembers(members Object, path ...string) {
	if len(members) > 0 {
		e.Set(members[0].Value, append(path[:len(path):len(path)], members[0].Key)...)
		appendAll(e, e.Get(path...), members[1:])
	}
}

// Append adds objects to the array at path, which is made if it is missing.
func (e *Editor) Append(objects []Object, path ...string) {
	list := e.Get(path...)
	switch {
	case len(objects) == 0:
	case list == nil || list.Value.Kind() != '[':
		e.Set(objects, path...)
	default:
		e.insert(list, len(Elements(list)), objects[0])
		appendAll(e, e.Get(path...), objects[1:])
	}
}

// appendAll adds values to a container that is not empty.
func appendAll[T any](e *Editor, container *hujson.Value, values []T) {
	if len(values) == 0 || e.err != nil {
		return
	}
	all := make([]any, len(values))
	for i, value := range values {
		all[i] = value
	}
	e.insert(container, len(items(container)), all...)
}

// Change turns the object at path, which reads as old, into want. Only the
// members that differ are touched, and those that neither has stay.
func (e *Editor) Change(old, want Object, path ...string) {
	had := map[string]any{}
	for _, m := range old {
		had[m.Key] = m.Value
	}
	for _, m := range want {
		at := append(path[:len(path):len(path)], m.Key)
		before, wasObject := had[m.Key].(Object)
		after, isObject := m.Value.(Object)
		if wasObject && isObject {
			e.Change(before, after, at...)
		} else if had[m.Key] == nil || OneLine(had[m.Key]) != OneLine(m.Value) {
			e.Set(m.Value, at...)
		}
		delete(had, m.Key)
	}
	for key := range had {
		e.Delete(append(path[:len(path):len(path)], key)...)
	}
}
