package catalog

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
)

// Example returns arguments that fit the tool's schema, or the nearest that were found.
func (t *Tool) Example() string {
	root := gjson.Parse(t.InputSchema)
	best, fewest := "{}", -1
	// Each attempt takes other branches of the unions, and trusts the schema's own examples less.
	for attempt := range 12 {
		g := &generator{root: root, branch: attempt / 2, hints: attempt%2 == 0, budget: 2000}
		text := g.value([]gjson.Result{root}, "", 0, 0)
		problems, _ := t.Validate([]byte(text))
		if strings.HasPrefix(text, "{") && (fewest < 0 || len(problems) < fewest) {
			best, fewest = text, len(problems)
		}
		if fewest == 0 {
			break
		}
	}
	return best
}

type generator struct {
	root   gjson.Result
	branch int
	hints  bool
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
		if filled := slices.DeleteFunc(slices.Clone(options), func(o gjson.Result) bool { return o.Get("type").Str == "null" }); len(filled) > 0 {
			options = filled
		}
		if len(options) > 0 {
			parts = append(parts, options[g.branch%len(options)])
		}
	}
	for _, part := range parts {
		if g.budget--; depth < 16 && g.budget > 0 {
			found = append(found, g.all(part, depth+1)...)
		}
	}
	return found
}

// keywords reads the first schema that has a keyword.
type keywords []gjson.Result

func (k keywords) get(key string) gjson.Result {
	for _, s := range k {
		if value := s.Get(key); value.Exists() {
			return value
		}
	}
	return gjson.Result{}
}

func (k keywords) kind() string {
	types := k.get("type").Array()
	if i := slices.IndexFunc(types, func(t gjson.Result) bool { return t.Str != "null" }); i >= 0 || len(types) > 0 {
		return types[max(i, 0)].Str
	}
	for _, telling := range [][2]string{{"properties", "object"}, {"required", "object"}, {"items", "array"}, {"prefixItems", "array"}, {"minimum", "number"}} {
		if k.get(telling[0]).Exists() {
			return telling[1]
		}
	}
	return "string"
}

// value returns JSON. nth makes the items of one list differ.
func (g *generator) value(schemas []gjson.Result, name string, nth, depth int) string {
	var k keywords
	for _, s := range schemas {
		k = append(k, g.all(s, 0)...)
	}
	if constant := k.get("const"); constant.Exists() {
		return constant.Raw
	}
	for _, key := range []string{"examples.0", "example", "default"} {
		if hint := k.get(key); g.hints && nth == 0 && depth > 0 && hint.Type != gjson.Null {
			return hint.Raw
		}
	}
	if choices := k.get("enum").Array(); len(choices) > 0 {
		return choices[nth%len(choices)].Raw
	}
	g.budget--
	switch kind := k.kind(); {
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
	if len(required) == 0 && depth == 0 && g.hints {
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

func exampleNumber(k keywords, whole bool, nth int) string {
	bound := func(key string) *big.Rat {
		// A bound with a huge exponent would take long to write out.
		if value := k.get(key); value.Type == gjson.Number && value.Num > -1e100 && value.Num < 1e100 && (value.Num != 0 || len(value.Raw) < 5) {
			n, _ := new(big.Rat).SetString(value.Raw)
			return n
		}
		return nil
	}
	low, high := cmp.Or(bound("exclusiveMinimum"), bound("minimum")), cmp.Or(bound("exclusiveMaximum"), bound("maximum"))
	fits := func(n *big.Rat) bool {
		return (low == nil || n.Cmp(low) > 0 || n.Cmp(low) == 0 && !k.get("exclusiveMinimum").Exists()) &&
			(high == nil || n.Cmp(high) < 0 || n.Cmp(high) == 0 && !k.get("exclusiveMaximum").Exists())
	}
	step := bound("multipleOf")
	if step == nil || step.Sign() <= 0 {
		step = big.NewRat(1, 1)
	} else if whole {
		step = new(big.Rat).SetInt(step.Num())
	}
	for _, from := range []*big.Rat{big.NewRat(1, 1), low, high} {
		if from == nil {
			continue
		}
		quotient := new(big.Rat).Quo(from, step)
		base := new(big.Int).Div(quotient.Num(), quotient.Denom())
		for _, offset := range []int{nth, nth + 1, -nth - 1} {
			if n := new(big.Rat).Mul(new(big.Rat).SetInt(new(big.Int).Add(base, big.NewInt(int64(offset)))), step); fits(n) {
				return decimal(n)
			}
		}
	}
	if low == nil || high == nil {
		return "1"
	}
	return decimal(new(big.Rat).Quo(new(big.Rat).Add(low, high), big.NewRat(2, 1)))
}

var formatExamples = map[string]string{
	"date": "2026-01-31", "date-time": "2026-01-31T09:30:00Z", "time": "09:30:00Z", "duration": "PT15M",
	"email": "name@example.com", "idn-email": "name@example.com", "hostname": "example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
	"uri": "https://example.com/", "url": "https://example.com/", "iri": "https://example.com/", "uri-reference": "/example",
	"uuid": "00000000-0000-4000-8000-000000000001", "json-pointer": "/example", "json": "{}", "byte": "ZXhhbXBsZQ==",
}

func exampleText(k keywords, name string, nth int) string {
	if text, known := formatExamples[k.get("format").Str]; known {
		return text
	}
	least := int(min(k.get("minLength").Int(), 10_000))
	if re, err := syntax.Parse(k.get("pattern").Str, syntax.Perl); err == nil && k.get("pattern").Exists() {
		text := ""
		for extra := 0; extra <= min(least, 200) && (extra == 0 || utf8.RuneCountInString(text) < least); extra++ {
			text = matching(re, extra, nth)
		}
		return text
	}
	text := []rune(strings.TrimSpace("example " + name))
	for len(text) < least {
		text = append(text, 'x')
	}
	if most := k.get("maxLength"); most.Exists() {
		text = text[:min(int64(len(text)), max(most.Int(), 0))]
	}
	if nth > 0 && len(text) > 0 {
		text[len(text)-1] = rune('0' + nth%10)
	}
	return string(text)
}

// matching returns a text that a pattern matches. Open repeats are made extra longer than they must be.
func matching(re *syntax.Regexp, extra, nth int) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		for _, r := range []rune{rune('a' + nth%6), rune('A' + nth%6), rune('1' + nth%9), '0', '-'} {
			for bounds := range slices.Chunk(re.Rune, 2) {
				if bounds[0] <= r && r <= bounds[1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[:min(1, len(re.Rune))])
	case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		times := max(re.Min, 1) + extra
		if re.Op == syntax.OpRepeat && re.Max >= 0 {
			times = min(times, re.Max)
		}
		once := matching(re.Sub[0], 0, nth)
		return strings.Repeat(once, min(times, 10_000/(len(once)+1)))
	case syntax.OpAlternate, syntax.OpCapture:
		return matching(re.Sub[0], extra, nth)
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range re.Sub {
			text.WriteString(matching(part, extra, nth))
		}
		return text.String()
	}
	return ""
}
