package jsonc

import "strings"

// Object is a JSON object that keeps its order.
type Object []Member

// Member holds a string, a bool, a []string, an Object, an []Object or a Raw.
type Member struct {
	Key   string
	Value any
}

// Raw is JSON text that is written as it is.
type Raw string

// Quote returns text as a JSON string, with no more escapes than JSON needs.
func Quote(text string) string { return string(Encode(text)) }

// layout is how new text is laid out. With no eol, it goes on one line.
type layout struct{ eol, indent, step string }

func (l layout) deeper() layout { return layout{l.eol, l.indent + l.step, l.step} }

func (l layout) member(m Member) string { return Quote(m.Key) + ": " + l.render(m.Value) }

func (l layout) render(value any) string {
	var items []string
	switch v := value.(type) {
	case Member:
		return l.member(v)
	case Raw:
		return string(v)
	case string:
		return Quote(v)
	case bool:
		if v {
			return "true"
		}
		return "false"
	case []string:
		for _, item := range v {
			items = append(items, Quote(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case []Object:
		for _, item := range v {
			items = append(items, l.deeper().render(item))
		}
		return "[" + l.block(items) + "]"
	case Object:
		for _, m := range v {
			items = append(items, l.deeper().member(m))
		}
		return "{" + l.block(items) + "}"
	}
	panic("jsonc: a value of this type cannot be written")
}

// block lays out what stands between a pair of brackets.
func (l layout) block(items []string) string {
	if len(items) == 0 {
		return ""
	}
	if l.eol == "" {
		return " " + strings.Join(items, ", ") + " "
	}
	inner := l.eol + l.indent + l.step
	return inner + strings.Join(items, ","+inner) + l.eol + l.indent
}

// OneLine returns a value that a [Member] can hold as JSON on one line.
func OneLine(value any) string { return layout{}.render(value) }

// Indented returns such a value as the text of a file.
func Indented(value any) string { return layout{eol: "\n", step: "  "}.render(value) + "\n" }
