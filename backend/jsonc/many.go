package jsonc

import "github.com/tailscale/hujson"

// Excerpt returns a text with this one's layout that holds only the object at
// root, and in it only the member key, if one is given.
func (e *Editor) Excerpt(root string, key ...string) []byte {
	l, inside := e.layoutAt(0), ""
	if len(key) > 0 {
		v := e.Get(root, key[0])
		inside = l.eol + e.indentAt(v.StartOffset) + Quote(key[0]) + ": " + string(e.text[v.StartOffset:v.EndOffset]) + l.eol + l.step
	}
	return []byte("{" + l.eol + l.step + Quote(root) + ": {" + inside + "}" + l.eol + "}")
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
	switch list := e.Get(path...); {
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
