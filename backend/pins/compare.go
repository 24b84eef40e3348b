package pins

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/phrase"
)

// Reason is one difference between a pinned tool and the present one.
type Reason struct {
	// Path is a JSON Pointer into the tool's definition.
	Path string `json:"path"`
	Text string `json:"text"`
	// Phrase is the text, for translation.
	Phrase *phrase.Phrase `json:"phrase"`
	// Breaking is true if a call that worked may now fail, its result may no longer be understood, or it may do more harm.
	// A change whose effect cannot be told counts as breaking.
	Breaking bool `json:"breaking"`
}

// Explain lists the differences between two definitions, breaking ones first.
func Explain(pinned, now Definition) []Reason {
	c := &comparison{}
	for _, key := range changedKeys(pinned, now) {
		switch old, next := pinned[key], now[key]; {
		case key == "annotations":
			c.annotations(object(old), object(next))
		case key == "outputSchema" && (old == nil || next == nil):
			c.note("/"+key, next == nil, fate(old, next))
		case key == "inputSchema" || key == "outputSchema":
			c.output = key == "outputSchema"
			c.schema("/"+key, old, next)
		default:
			c.note("/"+key, false, fate(old, next))
		}
	}
	slices.SortStableFunc(c.reasons, func(a, b Reason) int { return strings.Compare(fmt.Sprint(b.Breaking), fmt.Sprint(a.Breaking)) })
	return c.reasons
}

type comparison struct {
	reasons []Reason
	// output is true in the schema of results, where it is allowing more that breaks.
	output bool
}

func (c *comparison) note(path string, breaking bool, what *phrase.Phrase) {
	what = what.Map(catalog.Reveal)
	c.reasons = append(c.reasons, Reason{catalog.Reveal(path), what.Text, what, breaking})
}

// shift notes a change after which a schema allows less, more, or some of both.
func (c *comparison) shift(path string, less, more bool, what *phrase.Phrase) {
	c.note(path, less && !c.output || more && c.output, what)
}

func object(value any) map[string]any {
	m, _ := value.(map[string]any)
	return m
}

func list(value any) []any {
	if items, ok := value.([]any); ok || value == nil {
		return items
	}
	return []any{value}
}

func changedKeys(a, b map[string]any) []string {
	keys := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))))
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool {
		x, inA := a[key]
		y, inB := b[key]
		return inA == inB && jsonc.Equal(x, y)
	})
}

var changed = phrase.New("drift.changed", "changed")

func fate(old, next any) *phrase.Phrase {
	switch {
	case old == nil:
		return phrase.New("drift.added", "was added")
	case next == nil:
		return phrase.New("drift.removed", "was removed")
	}
	return changed
}

// without returns the items of a that b lacks.
func without(a, b []any) []any {
	texts := map[string]bool{}
	for _, item := range b {
		texts[brief(item)] = true
	}
	return slices.DeleteFunc(slices.Clone(a), func(item any) bool { return texts[brief(item)] })
}

func brief(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}

func replaced(old, next any) *phrase.Phrase {
	shown := func(value any) *phrase.Phrase {
		if value == nil {
			return phrase.New("drift.unset", "unset")
		}
		return phrase.Plain(brief(value))
	}
	return phrase.New("drift.value", "was %s, and is %s", shown(old), shown(next))
}

func (c *comparison) annotations(old, next map[string]any) {
	for _, key := range changedKeys(old, next) {
		// Left out, a tool is taken to be destructive and open to the world.
		harmless := map[string]any{"readOnlyHint": true, "idempotentHint": true, "destructiveHint": false, "openWorldHint": false}[key]
		riskier := harmless != nil && jsonc.Equal(old[key], harmless) || key == "destructiveHint" && next[key] == any(true)
		c.note(catalog.Pointer("annotations", key), riskier, replaced(old[key], next[key]))
	}
}

var (
	remarks     = []string{"title", "description", "examples", "default", "deprecated", "readOnly", "writeOnly", "$comment", "$schema", "$id"}
	upperBounds = []string{"maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"}
	lowerBounds = []string{"minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"}
)

func (c *comparison) schema(path string, pinned, now any) {
	if pinned == any(false) || now == any(false) {
		what := phrase.New("drift.allowed", "allowed now")
		if now == any(false) {
			what = phrase.New("drift.forbidden", "no longer allowed")
		}
		c.shift(path, now == any(false), pinned == any(false), what)
		return
	}
	a, b := object(pinned), object(now)
	for _, key := range changedKeys(a, b) {
		old, next, here := a[key], b[key], path+catalog.Pointer(key)
		order, numbers := jsonc.CompareNumbers(old, next)
		switch {
		case slices.Contains(remarks, key) || strings.HasPrefix(key, "x-") && key != "x-mcp-header":
			c.note(here, false, fate(old, next))
		case key == "properties" || key == "$defs" || key == "definitions":
			c.members(here, key == "properties", object(old), object(next))
		case key == "required":
			c.choices(here, list(next), list(old), nowRequired, nowOptional)
		case key == "items" && list(old) != nil && object(old) == nil:
			c.shift(here, true, true, changed)
		case key == "items" || key == "additionalProperties":
			c.schema(here, old, next)
		case old == nil || next == nil:
			c.shift(here, next != nil, old != nil, fate(old, next))
		case key == "type":
			c.shift(here, len(without(kinds(old), kinds(next))) > 0, len(without(kinds(next), kinds(old))) > 0, replaced(old, next))
		case key == "enum":
			c.choices(here, list(old), list(next), nowForbidden, nowAllowed)
		case key == "anyOf" || key == "oneOf" || key == "allOf" || key == "prefixItems":
			c.branches(here, key, list(old), list(next))
		case numbers && slices.Contains(slices.Concat(upperBounds, lowerBounds), key):
			less := order > 0 == slices.Contains(upperBounds, key)
			c.shift(here, less, !less, replaced(old, next))
		default:
			c.shift(here, true, true, changed)
		}
	}
}

// kinds returns the types that a "type" allows.
func kinds(value any) []any {
	if types := list(value); slices.ContainsFunc(types, func(t any) bool { return t == any("number") }) {
		return append(slices.Clone(types), "integer")
	}
	return list(value)
}

func nowRequired(item string) *phrase.Phrase {
	return phrase.New("drift.nowRequired", "%s is required now", item)
}

func nowOptional(item string) *phrase.Phrase {
	return phrase.New("drift.nowOptional", "%s is no longer required", item)
}

func nowForbidden(item string) *phrase.Phrase {
	return phrase.New("drift.nowForbidden", "%s is no longer allowed", item)
}

func nowAllowed(item string) *phrase.Phrase {
	return phrase.New("drift.nowAllowed", "%s is allowed now", item)
}

// choices notes that what only a has allows less, and what only b has allows more.
func (c *comparison) choices(path string, a, b []any, less, more func(string) *phrase.Phrase) {
	for _, item := range without(a, b) {
		c.shift(path, true, false, less(brief(item)))
	}
	for _, item := range without(b, a) {
		c.shift(path, false, true, more(brief(item)))
	}
}

func (c *comparison) members(path string, properties bool, old, next map[string]any) {
	for _, name := range changedKeys(old, next) {
		if here := path + catalog.Pointer(name); old[name] == nil || next[name] == nil {
			c.note(here, properties && next[name] == nil, fate(old[name], next[name]))
		} else {
			c.schema(here, old[name], next[name])
		}
	}
}

func (c *comparison) branches(path, keyword string, old, next []any) {
	lost, gained := len(without(old, next)) > 0, len(without(next, old)) > 0
	switch {
	case keyword != "prefixItems" && !lost && !gained:
		c.note(path, false, phrase.New("drift.order", "is in another order"))
	case len(old) == len(next):
		for i := range old {
			if !jsonc.Equal(old[i], next[i]) {
				c.schema(fmt.Sprint(path, "/", i), old[i], next[i])
			}
		}
	case keyword == "anyOf" || keyword == "oneOf":
		c.shift(path, lost, gained, phrase.New("drift.choices", "had %d choices, and has %d", len(old), len(next)))
	default:
		c.shift(path, cmp.Or(gained, keyword == "prefixItems"), lost, phrase.New("drift.parts", "had %d parts, and has %d", len(old), len(next)))
	}
}
