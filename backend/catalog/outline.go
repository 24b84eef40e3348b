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
			p.Required = requires(root, schemas[0], key.Str, new(1000))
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

// requires reports whether each of a schema's shapes needs a property. It gives up after that many steps.
func requires(root, s gjson.Result, name string, steps *int) bool {
	if *steps--; *steps < 0 {
		return false
	}
	isThis := func(item gjson.Result) bool { return item.Str == name }
	needsIt := func(part gjson.Result) bool { return requires(root, part, name, steps) }
	doesWithout := func(part gjson.Result) bool { return part.Get("type").Str != "null" && !needsIt(part) }
	together := s.Get("allOf").Array()
	if target, ok := resolve(root, s); ok {
		together = append(together, target)
	}
	for _, key := range []string{"oneOf", "anyOf"} {
		if options := s.Get(key).Array(); len(options) > 0 && !slices.ContainsFunc(options, doesWithout) {
			return true
		}
	}
	return slices.ContainsFunc(s.Get("required").Array(), isThis) || slices.ContainsFunc(together, needsIt)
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
