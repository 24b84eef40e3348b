package jsonc

import (
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// Compact returns a value as strict JSON on one line, or "" for nil.
func Compact(v *hujson.Value) string {
	if v == nil {
		return ""
	}
	compact := v.Clone()
	compact.Minimize()
	return compact.String()
}

// Tree turns strict JSON into a value that a [Member] can hold, so that it is
// written in the layout of its file. Digits and order stay.
func Tree(text string) any { return tree(gjson.Parse(text)) }

func tree(v gjson.Result) any {
	if v.IsObject() {
		object := Object{}
		v.ForEach(func(key, value gjson.Result) bool {
			object = append(object, Member{key.Str, tree(value)})
			return true
		})
		return object
	}
	if !v.IsArray() {
		return Raw(v.Raw)
	}
	var objects []Object
	var texts []string
	for _, item := range v.Array() {
		inner := tree(item)
		if object, ok := inner.(Object); ok {
			objects = append(objects, object)
		}
		texts = append(texts, OneLine(inner))
	}
	if len(objects) == len(texts) {
		return objects
	}
	return Raw("[" + strings.Join(texts, ", ") + "]")
}

// Decode reads strict JSON with its numbers as [json.Number]. Of two equal keys the last counts.
// It returns nil for a text that is not JSON.
func Decode(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// Equal compares decoded values. Key order does not count, and numbers count by their exact value.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, Equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case json.Number:
		order, ok := CompareNumbers(a, b)
		return a == b || ok && order == 0
	}
	return a == b
}

// Computable reports whether exact arithmetic on a number is quick.
func Computable(number json.Number) bool {
	e := strings.IndexAny(string(number), "eE")
	return len(number) <= 10_000 && (e < 0 || len(strings.TrimLeft(string(number[e+1:]), "+-0")) <= 4)
}

// CompareNumbers orders two decoded values, if both are computable numbers.
func CompareNumbers(a, b any) (order int, ok bool) {
	var both [2]*big.Rat
	for i, value := range []any{a, b} {
		number, _ := value.(json.Number)
		if !Computable(number) {
			return 0, false
		}
		both[i], ok = new(big.Rat).SetString(string(number))
		if !ok {
			return 0, false
		}
	}
	return both[0].Cmp(both[1]), true
}
