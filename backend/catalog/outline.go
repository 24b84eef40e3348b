package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Parameter is one property of a schema, for a listing.
type Parameter struct {
	// Path has a dot before a member and [] for the items of a list.
	Path        string
	Type        string
	Required    bool
	Default     string
	Description string
}

// Outline lists a schema's properties in its order, three levels deep.
func Outline(schemaJSON string) []Parameter {
	root := gjson.Parse(schemaJSON)
	return outline(root, branches(root, root, 0), "", 3)
}

func outline(root gjson.Result, schemas []gjson.Result, prefix string, depth int) []Parameter {
	var list []Parameter
	seen := map[string]bool{}
	for _, s := range schemas {
		s.Get("properties").ForEach(func(key, _ gjson.Result) bool {
			if seen[key.Str] {
				return true
			}
			seen[key.Str] = true
			p := Parameter{Path: prefix + key.Str}
			isThis := func(name gjson.Result) bool { return name.Str == key.Str }
			p.Required = slices.ContainsFunc(s.Get("required").Array(), isThis)
			inner := property(root, schemas, key.Str, false)
			var items []gjson.Result
			for _, b := range inner {
				p.Description = cmp.Or(p.Description, b.Get("description").Str)
				p.Default = cmp.Or(p.Default, b.Get("default").Raw)
				if b.Get("items").IsObject() {
					items = append(items, branches(root, b.Get("items"), 0)...)
				}
			}
			p.Type = typeOf(inner)
			if p.Type == "array" && len(items) > 0 {
				p.Type = "array of " + typeOf(items)
			}
			list = append(list, p)
			if depth > 1 {
				list = append(list, outline(root, inner, p.Path+".", depth-1)...)
				list = append(list, outline(root, items, p.Path+"[].", depth-1)...)
			}
			return len(list) < 1000
		})
	}
	return list
}

func typeOf(schemas []gjson.Result) string {
	var names []string
	for _, s := range schemas {
		choices := slices.Concat(s.Get("enum").Array(), s.Get("const").Array())
		for _, choice := range choices {
			names = append(names, choice.Raw)
		}
		for _, name := range s.Get("type").Array() {
			if len(choices) == 0 && !slices.Contains(names, name.Str) {
				names = append(names, name.Str)
			}
		}
	}
	if len(names) > 8 {
		names = append(names[:8], "…")
	}
	return cmp.Or(strings.Join(names, " | "), "any")
}
