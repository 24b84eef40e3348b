package catalog

import (
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// locate returns the path that a key stands for, and the schemas that apply there.
func locate(root gjson.Result, key string) ([]string, []gjson.Result) {
	var path []string
	schemas := branches(root, root, 0)
	for {
		name, rest, nested := strings.Cut(key, ".")
		inner := property(root, schemas, name, false)
		if !nested || len(inner) == 0 || len(property(root, schemas, key, false)) > 0 {
			return append(path, key), property(root, schemas, key, true)
		}
		path = append(path, name)
		schemas = inner
		key = rest
	}
}

// property returns the schemas of the property with that name. If none is declared
// and orAdditional is set, it returns those of "additionalProperties".
func property(root gjson.Result, schemas []gjson.Result, name string, orAdditional bool) []gjson.Result {
	var found []gjson.Result
	for _, s := range schemas {
		if declared := s.Get("properties." + gjson.Escape(name)); declared.Exists() {
			found = append(found, branches(root, declared, 0)...)
		}
	}
	for _, s := range schemas {
		additional := s.Get("additionalProperties")
		if len(found) == 0 && orAdditional && additional.IsObject() {
			found = branches(root, additional, 0)
		}
	}
	return found
}

// branches returns a schema with all that it refers to or combines.
func branches(root, s gjson.Result, depth int) []gjson.Result {
	found := []gjson.Result{s}
	parts := slices.Concat(s.Get("anyOf").Array(), s.Get("oneOf").Array(), s.Get("allOf").Array())
	if target, ok := resolve(root, s); ok {
		parts = append(parts, target)
	}
	for _, part := range parts {
		if depth < 8 && len(found) < 1000 {
			found = append(found, branches(root, part, depth+1)...)
		}
	}
	return found
}

// resolve returns what a schema's local $ref points to.
func resolve(root, s gjson.Result) (gjson.Result, bool) {
	ref, local := strings.CutPrefix(s.Get("$ref").Str, "#")
	ref, _ = url.PathUnescape(ref)
	for _, token := range strings.Split(ref, "/")[1:] {
		root = root.Get(gjson.Escape(strings.NewReplacer("~1", "/", "~0", "~").Replace(token)))
	}
	return root, local
}
