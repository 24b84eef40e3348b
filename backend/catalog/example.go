package catalog

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
)

// Example returns arguments that fit the tool's schema, or the nearest that were found.
func (t *Tool) Example() string {
	root := gjson.Parse(t.InputSchema)
	best := "{}"
	fewest := -1
	began := time.Now()
	// Every second attempt ignores the schema's own examples and defaults, and each pair takes other branches of the unions.
	for attempt := range 12 {
		g := &generator{root: root, branch: attempt / 2, useExamples: attempt%2 == 0, budget: 2000}
		text := g.value([]gjson.Result{root}, "", 0, 0)
		problems, _ := t.Validate([]byte(text))
		if strings.HasPrefix(text, "{") && (fewest < 0 || len(problems) < fewest) {
			best = text
			fewest = len(problems)
		}
		if fewest == 0 || time.Since(began) > checkTime {
			break
		}
	}
	return best
}

// generator makes one attempt at an example.
type generator struct {
	root gjson.Result
	// branch chooses among the options of each union.
	branch int
	// useExamples says to take the schema's own examples and defaults.
	useExamples bool
	// budget counts down with each step, which bounds the work on a schema that refers to itself.
	budget int
}

// all returns a schema with those that apply together with it: one branch of each union.
func (g *generator) all(s gjson.Result, depth int) []gjson.Result {
	found := []gjson.Result{s}
	parts := s.Get("allOf").Array()
	if target, ok := resolve(g.root, s); ok {
		parts = append(parts, target)
	}
	for _, key := range []string{"oneOf", "anyOf"} {
		options := s.Get(key).Array()
		isNull := func(option gjson.Result) bool { return option.Get("type").Str == "null" }
		if notNull := slices.DeleteFunc(slices.Clone(options), isNull); len(notNull) > 0 {
			options = notNull
		}
		if len(options) > 0 {
			parts = append(parts, options[g.branch%len(options)])
		}
	}
	for _, part := range parts {
		g.budget--
		if depth < 16 && g.budget > 0 {
			found = append(found, g.all(part, depth+1)...)
		}
	}
	return found
}

// keywords are the schemas that apply to one value. A keyword is read from the first of them that has it.
type keywords []gjson.Result

func (k keywords) get(key string) gjson.Result {
	for _, s := range k {
		if value := s.Get(key); value.Exists() {
			return value
		}
	}
	return gjson.Result{}
}

// typeHints are keywords that tell the type of a schema which states none.
var typeHints = []struct{ keyword, kind string }{
	{"properties", "object"}, {"required", "object"}, {"items", "array"}, {"prefixItems", "array"}, {"minimum", "number"},
}

// kind returns the type to make an example of. It is null only if no other is allowed.
func (k keywords) kind() string {
	types := k.get("type").Array()
	for _, t := range types {
		if t.Str != "null" {
			return t.Str
		}
	}
	if len(types) > 0 {
		return "null"
	}
	for _, hint := range typeHints {
		if k.get(hint.keyword).Exists() {
			return hint.kind
		}
	}
	return "string"
}

// value returns an example as JSON. nth is its position in a list, which is used to make the items differ.
func (g *generator) value(schemas []gjson.Result, name string, nth, depth int) string {
	if g.budget < 0 {
		return "null"
	}
	text := g.compose(schemas, name, nth, depth)
	g.budget -= len(text) / bytesPerStep
	return text
}

// bytesPerStep makes long values count for more, which bounds an example's size.
const bytesPerStep = 1000

func (g *generator) compose(schemas []gjson.Result, name string, nth, depth int) string {
	var k keywords
	for _, s := range schemas {
		k = append(k, g.all(s, 0)...)
	}
	if constant := k.get("const"); constant.Exists() {
		return constant.Raw
	}
	for _, key := range []string{"examples.0", "example", "default"} {
		given := k.get(key)
		if g.useExamples && nth == 0 && depth > 0 && given.Type != gjson.Null {
			return given.Raw
		}
	}
	if choices := k.get("enum").Array(); len(choices) > 0 {
		return choices[nth%len(choices)].Raw
	}
	g.budget--
	kind := k.kind()
	switch {
	case kind == "null", depth > 12, g.budget < 0:
		return "null"
	case kind == "boolean":
		return fmt.Sprint(nth%2 == 1)
	case kind == "integer", kind == "number":
		return exampleNumber(k, kind == "integer", nth)
	case kind == "array":
		return g.list(k, name, depth)
	case kind == "object", depth == 0:
		return g.object(k, nth, depth)
	}
	return jsonc.Quote(exampleText(k, name, nth))
}

func (g *generator) list(k keywords, name string, depth int) string {
	slots := k.get("prefixItems").Array()
	if items := k.get("items"); items.IsArray() {
		slots = items.Array()
	}
	length := max(len(slots), int(min(k.get("minItems").Int(), 100)))
	if depth < 4 {
		length = max(length, 1)
	}
	if most := k.get("maxItems"); most.Exists() {
		length = min(length, int(max(most.Int(), 0)))
	}
	items := make([]string, length)
	for i := range items {
		schemas := []gjson.Result{k.get("items"), k.get("contains")}
		if i < len(slots) {
			schemas = slots[i : i+1]
		}
		items[i] = g.value(schemas, name, i, depth+1)
	}
	return "[" + strings.Join(items, ",") + "]"
}

func (g *generator) object(k keywords, nth, depth int) string {
	var names, required []string
	for _, s := range k {
		s.Get("properties").ForEach(func(key, property gjson.Result) bool {
			if property.Type != gjson.False {
				names = append(names, key.Str)
			}
			return true
		})
		for _, name := range s.Get("required").Array() {
			required = append(required, name.Str)
		}
	}
	least := int(min(k.get("minProperties").Int(), 100))
	if len(required) == 0 && depth == 0 && g.useExamples {
		// An empty example would show nothing.
		least = max(least, min(len(names), 3))
	}
	for i := 0; len(required) < least; i++ {
		name := fmt.Sprint("key", i+1)
		if i < len(names) {
			name = names[i]
		}
		if !slices.Contains(required, name) {
			required = append(required, name)
		}
	}
	var members []string
	for _, name := range slices.Concat(names, required) {
		if !slices.Contains(required, name) {
			continue
		}
		required = slices.DeleteFunc(required, func(other string) bool { return other == name })
		var schemas []gjson.Result
		for _, s := range k {
			if property := s.Get("properties." + gjson.Escape(name)); property.Exists() {
				schemas = append(schemas, property)
			}
		}
		if schemas == nil {
			schemas = append(schemas, k.get("additionalProperties"))
		}
		members = append(members, jsonc.Quote(name)+":"+g.value(schemas, name, nth, depth+1))
	}
	return "{" + strings.Join(members, ",") + "}"
}
