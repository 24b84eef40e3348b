package jsonc

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Fields are the members of an object, by key.
type Fields map[string]gjson.Result

// MembersOf returns an object's members. Of two equal keys the last counts, as it does for most programs.
// Any other value has none.
func MembersOf(object gjson.Result) Fields {
	fields := Fields{}
	if object.IsObject() {
		object.ForEach(func(key, value gjson.Result) bool {
			fields[key.Str] = value
			return true
		})
	}
	return fields
}

// With returns an object in which key stands once, with that JSON value. Its other members stay as they were written.
// An empty text counts as an empty object.
func With(object, key, value string) string {
	members, position := keptMembers(object, func(other string) bool { return other == key })
	members = slices.Insert(members, position, Quote(key)+":"+value)
	return "{" + strings.Join(members, ",") + "}"
}

// Without returns an object that lacks the members whose key is dropped.
func Without(object string, dropped func(key string) bool) string {
	members, _ := keptMembers(object, dropped)
	return "{" + strings.Join(members, ",") + "}"
}

// WithoutKeys is [Without] for some keys.
func WithoutKeys(object string, keys ...string) string {
	return Without(object, func(key string) bool { return slices.Contains(keys, key) })
}

// keptMembers returns the text of each member that is not dropped, and where the first that is stood, or else the end.
func keptMembers(object string, dropped func(key string) bool) (members []string, position int) {
	position = -1
	if parsed := gjson.Parse(object); parsed.IsObject() {
		parsed.ForEach(func(key, value gjson.Result) bool {
			if !dropped(key.Str) {
				members = append(members, key.Raw+":"+value.Raw)
			} else if position < 0 {
				position = len(members)
			}
			return true
		})
	}
	if position < 0 {
		position = len(members)
	}
	return members, position
}
