package jsonc

import (
	"bytes"
	"strings"

	"github.com/tailscale/hujson"
)

// item is a member or an element. comma is the offset of the comma after it, or -1.
type item struct{ start, end, comma int }

func (it item) afterComma() int { return max(it.end, it.comma+1) }

func items(container *hujson.Value) []item {
	var list []item
	add := func(start int, v hujson.Value, last bool) {
		it := item{start, v.EndOffset, -1}
		// The parser marks a trailing comma with an AfterExtra that is not nil.
		if !last || v.AfterExtra != nil {
			it.comma = v.EndOffset + len(v.AfterExtra)
		}
		list = append(list, it)
	}
	members := Members(container)
	elements := Elements(container)
	for i, m := range members {
		add(m.Name.StartOffset, m.Value, i == len(members)-1)
	}
	for i, v := range elements {
		add(v.StartOffset, v, i == len(elements)-1)
	}
	return list
}

// insert adds values to a container, before the item at index. If the container is empty, only the first is added.
func (e *Editor) insert(container *hujson.Value, index int, values ...any) {
	list := items(container)
	if len(list) == 0 {
		e.insertFirst(container, values[0])
		return
	}
	neighbour := list[min(index, len(list)-1)]
	l := layout{}
	gap := " "
	if e.startsLine(neighbour.start) || e.startsLine(list[0].start) && container.Value.Kind() == '{' {
		l = e.layoutAt(neighbour.start)
		gap = l.eol + l.indent
	}
	rendered := make([]string, len(values))
	for i, value := range values {
		rendered[i] = l.render(value)
	}
	text := strings.Join(rendered, ","+gap)
	if index < len(list) {
		e.apply(splice{neighbour.start, neighbour.start, text + "," + gap})
		return
	}
	at := neighbour.afterComma()
	if l.eol != "" {
		at = e.afterComments(at)
	}
	if neighbour.comma >= 0 {
		e.apply(splice{at, at, gap + text + ","})
	} else {
		e.apply(splice{neighbour.end, neighbour.end, ","}, splice{at, at, gap + text})
	}
}

func (e *Editor) insertFirst(container *hujson.Value, value any) {
	open := container.StartOffset + 1
	end := container.EndOffset - 1
	inside := e.text[open:end]
	at := open + len(bytes.TrimRight(inside, " \t\r\n"))
	l := e.layoutAt(container.StartOffset)
	_, scalar := value.(string)
	switch {
	case bytes.Contains(e.text[at:end], []byte("\n")):
		at = e.lineEnd(at)
		e.apply(splice{at, at, l.eol + l.deeper().indent + l.deeper().render(value)})
	case scalar:
		e.apply(splice{at, at, l.render(value)})
	case len(inside) > 0:
		e.apply(splice{at, at, " " + layout{}.render(value)})
	default:
		e.apply(splice{at, at, l.block([]string{l.deeper().render(value)})})
	}
}

// remove deletes the item at index with its comma and, if it had one, its line.
func (e *Editor) remove(container *hujson.Value, index int) {
	list := items(container)
	it := list[index]
	var splices []splice
	if it.comma < 0 && index > 0 {
		splices = append(splices, splice{list[index-1].comma, list[index-1].comma + 1, ""})
	}
	gapStart := container.StartOffset + 1
	if index > 0 {
		gapStart = list[index-1].comma + 1
	}
	gap := e.text[gapStart:it.start]

	start, end := it.start, it.end
	commaApart := it.comma >= 0 && e.skipSpaces(it.end) != it.comma
	if it.comma >= 0 && !commaApart {
		end = it.comma + 1
	}
	next := e.skipSpaces(end)
	endsLine := next == e.lineEnd(end)
	closes := next == container.EndOffset-1
	switch {
	case len(list) == 1 && e.startsLine(start) && e.blank(gapStart, start) && e.blank(end, container.EndOffset-1):
		// It is the only item, so the brackets close up.
		start, end = gapStart, container.EndOffset-1
	case e.startsLine(start) && (endsLine || closes && !endsInLineComment(gap)):
		// It has its line to itself, so the line break before it goes too.
		start = len(bytes.TrimSuffix(e.text[:lineStart(e.text, start)-1], []byte("\r")))
	case !e.startsLine(start) && (index > 0 || endsLine || closes):
		// It follows something on its line, so the spaces before it go too.
		start = gapStart + len(bytes.TrimRight(gap, " \t"))
	default:
		// Whatever follows moves up into its place.
		end = next
	}
	splices = append(splices, splice{start, end, ""})
	if commaApart {
		splices = append(splices, splice{it.comma, it.comma + 1, ""})
	}
	e.apply(splices...)
}

// endsInLineComment reports whether a gap between two items needs its last line break.
func endsInLineComment(gap []byte) (found bool) {
	for at := 0; at < len(gap); at = commentEnd(gap, at) {
		if gap[at] == '/' {
			found = gap[at+1] == '/'
		}
	}
	return found && bytes.Count(gap[len(bytes.TrimRight(gap, " \t\r\n")):], []byte("\n")) == 1
}

func (e *Editor) blank(start, end int) bool { return len(bytes.TrimSpace(e.text[start:end])) == 0 }

func (e *Editor) skipSpaces(at int) int {
	return len(e.text) - len(bytes.TrimLeft(e.text[at:], " \t"))
}

// lineEnd returns the offset of the line break at or after at.
func (e *Editor) lineEnd(at int) int {
	line, _, _ := bytes.Cut(e.text[at:], []byte("\n"))
	return at + len(bytes.TrimSuffix(line, []byte("\r")))
}

// afterComments skips the comments and the trailing spaces that follow at on its line.
func (e *Editor) afterComments(at int) int {
	for {
		next := e.skipSpaces(at)
		if next == e.lineEnd(at) {
			return next
		}
		if e.text[next] != '/' {
			return at
		}
		at = commentEnd(e.text, next)
	}
}
