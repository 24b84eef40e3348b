package jsonc

import (
	"slices"
	"strconv"

	"github.com/tailscale/hujson"
)

// Find returns the value at a path of member names and positions in arrays below v, or nil.
func Find(v *hujson.Value, path ...string) *hujson.Value {
	for _, key := range path {
		if i := elementIndex(v, key); i >= 0 {
			v = &Elements(v)[i]
			continue
		}
		i := memberIndex(v, key)
		if i < 0 {
			return nil
		}
		v = &Members(v)[i].Value
	}
	return v
}

// Members returns the members of v, or nil if it is no object.
func Members(v *hujson.Value) []hujson.ObjectMember {
	if v != nil {
		if object, ok := v.Value.(*hujson.Object); ok {
			return object.Members
		}
	}
	return nil
}

// Elements returns the elements of v, or nil if it is no array.
func Elements(v *hujson.Value) []hujson.Value {
	if v != nil {
		if array, ok := v.Value.(*hujson.Array); ok {
			return array.Elements
		}
	}
	return nil
}

// Key returns a member's name.
func Key(m hujson.ObjectMember) string {
	name, _ := Scalar(&m.Name)
	return name
}

// Scalar returns the text of a string, a number or a boolean.
func Scalar(v *hujson.Value) (string, bool) {
	if v == nil {
		return "", false
	}
	literal, ok := v.Value.(hujson.Literal)
	if !ok || literal.Kind() == 'n' {
		return "", false
	}
	return literal.String(), true
}

func memberIndex(v *hujson.Value, key string) int {
	return slices.IndexFunc(Members(v), func(m hujson.ObjectMember) bool { return Key(m) == key })
}

func elementIndex(v *hujson.Value, key string) int {
	if list := Elements(v); list != nil {
		if i, err := strconv.Atoi(key); err == nil && i < len(list) {
			return i
		}
	}
	return -1
}
