package jsonc

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Editor changes a text by splicing it. New text follows the indentation, line
// ends and trailing commas of its neighbours, and comments outside a removed
// value stay. The first failure stops all later edits and is returned by Text.
type Editor struct {
	text []byte
	root hujson.Value
	err  error
}

// NewEditor starts editing text, whose top level must be an object.
func NewEditor(text []byte) *Editor {
	e := &Editor{text: text}
	e.root, e.err = Parse(text)
	return e
}

// Text returns the edited text, which parses.
func (e *Editor) Text() ([]byte, error) { return e.text, e.err }

// Get returns the value at a path of member names, or nil.
func (e *Editor) Get(path ...string) *hujson.Value {
	if e.err != nil {
		return nil
	}
	return Find(&e.root, path...)
}

// Source returns the text of the value at path.
func (e *Editor) Source(path ...string) Raw {
	v := e.Get(path...)
	if v == nil {
		return ""
	}
	return Raw(e.text[v.StartOffset:v.EndOffset])
}

// Set replaces the value at path, or adds it last. Missing objects on the way are made.
func (e *Editor) Set(value any, path ...string) {
	if e.err != nil {
		return
	}
	parentPath := path[:len(path)-1]
	key := path[len(path)-1]
	parent := e.Get(parentPath...)
	if parent == nil || parent.Value.Kind() != '{' {
		e.Set(Object{{key, value}}, parentPath...)
	} else if old := Find(parent, key); old != nil {
		e.replace(old, value)
	} else {
		e.insert(parent, len(Members(parent)), Member{key, value})
	}
}

// Rename gives the member at path another name.
func (e *Editor) Rename(name string, path ...string) {
	parent := e.Get(path[:len(path)-1]...)
	if i := memberIndex(parent, path[len(path)-1]); i >= 0 {
		e.replace(&Members(parent)[i].Name, name)
	}
}

// Delete removes the member or element at path, if there is one.
func (e *Editor) Delete(path ...string) {
	parent := e.Get(path[:len(path)-1]...)
	key := path[len(path)-1]
	if i := max(memberIndex(parent, key), elementIndex(parent, key)); i >= 0 {
		e.remove(parent, i)
	}
}

// SetList makes the array at path hold want, touching only the elements that differ.
func (e *Editor) SetList(want []string, path ...string) {
	list := e.Get(path...)
	if list == nil || list.Value.Kind() != '[' {
		e.Set(want, path...)
		return
	}
	for i := 0; e.err == nil; {
		list = e.Get(path...)
		have := Elements(list)
		if i == len(have) && i == len(want) {
			return
		}
		holds := func(j int) func(hujson.Value) bool {
			return func(v hujson.Value) bool {
				text, ok := Scalar(&v)
				return ok && text == want[j]
			}
		}
		switch {
		case i < len(have) && i < len(want) && holds(i)(have[i]):
			i++
		case i == len(want) || len(have) > len(want) && slices.ContainsFunc(have[i:], holds(i)):
			e.remove(list, i)
		case len(have) < len(want):
			e.insert(list, i, want[i])
		default:
			e.replace(&have[i], want[i])
			i++
		}
	}
}

// splice replaces the bytes from start to end with text.
type splice struct {
	start, end int
	text       string
}

// apply makes splices that are in order and do not overlap.
func (e *Editor) apply(splices ...splice) {
	var out []byte
	done := 0
	for _, s := range splices {
		out = append(out, e.text[done:s.start]...)
		out = append(out, s.text...)
		done = s.end
	}
	e.text = append(out, e.text[done:]...)
	e.root, e.err = Parse(e.text)
}

func (e *Editor) replace(old *hujson.Value, value any) {
	e.apply(splice{old.StartOffset, old.EndOffset, e.layoutAt(old.StartOffset).render(value)})
}

// layoutAt is the layout of the line that holds offset.
func (e *Editor) layoutAt(offset int) layout {
	l := layout{eol: "\n", indent: e.indentAt(offset), step: "  "}
	if i := bytes.IndexByte(e.text, '\n'); i > 0 && e.text[i-1] == '\r' {
		l.eol = "\r\n"
	}
	if first := items(&e.root); len(first) > 0 && e.startsLine(first[0].start) {
		l.step = strings.TrimPrefix(e.indentAt(first[0].start), e.indentAt(e.root.StartOffset))
	}
	return l
}

func (e *Editor) indentAt(offset int) string {
	line := e.text[lineStart(e.text, offset):offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (e *Editor) startsLine(offset int) bool {
	return lineStart(e.text, offset)+len(e.indentAt(offset)) == offset
}
