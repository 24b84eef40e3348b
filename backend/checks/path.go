package checks

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
)

// step is a member's name, or else a position in a list. A negative one counts from the end.
type step struct {
	name  *string
	index int
}

var (
	stepPattern = regexp.MustCompile(`^(?:\.([\w$@\x{80}-\x{10ffff}-]+)|\[(-?\d+)\]|\[("(?:[^"\\]|\\.)*")\]|\['([^'\\]*)'\])`)
	plainName   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

// parsePath reads a JSONPath that names one value.
func parsePath(path string) (steps []step, ok bool) {
	rest, ok := strings.CutPrefix(path, "$")
	for ok && rest != "" {
		m := stepPattern.FindStringSubmatch(rest)
		if m == nil || len(m[2]) > 9 {
			return nil, false
		}
		if index, err := strconv.Atoi(m[2]); err == nil {
			steps = append(steps, step{index: index})
		} else {
			steps = append(steps, step{name: new(m[1] + gjson.Parse(m[3]).Str + m[4])})
		}
		rest = rest[len(m[0]):]
	}
	return steps, ok
}

func formatPath(steps []step) string {
	path := "$"
	for _, s := range steps {
		switch {
		case s.name == nil:
			path += fmt.Sprint("[", s.index, "]")
		case plainName.MatchString(*s.name):
			path += "." + *s.name
		default:
			path += "[" + jsonc.Quote(*s.name) + "]"
		}
	}
	return path
}

// entered returns the object or list in a text that is JSON, and any other value as it is.
func entered(value gjson.Result) gjson.Result {
	if jsonc.DeeperThan([]byte(value.Str), jsonc.MaxDepth) < 0 && gjson.Valid(value.Str) {
		if inner := gjson.Parse(value.Str); inner.Type == gjson.JSON {
			return inner
		}
	}
	return value
}

// follow returns the value that the first reached steps lead to.
func follow(value gjson.Result, steps []step) (_ gjson.Result, reached int) {
	for i, s := range steps {
		var next gjson.Result
		if value = entered(value); s.name != nil && value.IsObject() {
			next = value.Map()[*s.name]
		} else if items := value.Array(); s.name == nil && value.IsArray() && -len(items) <= s.index && s.index < len(items) {
			next = items[(s.index+len(items))%len(items)]
		}
		if !next.Exists() {
			return value, i
		}
		value = next
	}
	return value, len(steps)
}

// ValueAt returns the value that a line of indented JSON shows, given the
// offset of the line's first character. base is the path of the whole text.
func ValueAt(base, text string, offset int) Value {
	offset += len(text[offset:]) - len(strings.TrimLeft(text[offset:], " "))
	var steps []step
	for value := gjson.Parse(text); ; {
		var inner *gjson.Result
		i := 0
		value.ForEach(func(key, item gjson.Result) bool {
			start, s := item.Index, step{index: i}
			if value.IsObject() {
				start, s = key.Index, step{name: &key.Str}
			}
			if i++; value.Type == gjson.JSON && start <= offset && offset < item.Index+len(item.Raw) {
				inner, steps = &item, append(steps, s)
			}
			return inner == nil
		})
		if inner == nil {
			return Value{base + formatPath(steps)[1:], value.Get("@ugly").Raw}
		}
		value = *inner
	}
}
