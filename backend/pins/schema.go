package pins

import (
	"fmt"
	"slices"
	"strings"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/phrase"
)

var (
	// descriptiveKeywords do not change what a schema allows.
	descriptiveKeywords = []string{
		"title", "description", "examples", "default", "deprecated", "readOnly", "writeOnly", "$comment", "$schema", "$id",
	}
	upperBounds = []string{"maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"}
	lowerBounds = []string{"minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"}
)

func (c *comparison) schema(path string, pinned, now any) {
	if pinned == any(false) || now == any(false) {
		what := driftAllowed()
		if now == any(false) {
			what = driftForbidden()
		}
		c.noteEffect(path, now == any(false), pinned == any(false), what)
		return
	}
	a, b := object(pinned), object(now)
	for _, key := range changedKeys(a, b) {
		c.keyword(path+catalog.Pointer(key), key, a[key], b[key])
	}
}

// keyword notes the change of one keyword of a schema.
func (c *comparison) keyword(path, key string, old, next any) {
	order, numbers := jsonc.CompareNumbers(old, next)
	switch {
	case slices.Contains(descriptiveKeywords, key) || strings.HasPrefix(key, "x-") && key != "x-mcp-header":
		c.note(path, false, kindOfChange(old, next))
	case key == "properties" || key == "$defs" || key == "definitions":
		c.members(path, key == "properties", object(old), object(next))
	case key == "required":
		c.choices(path, list(next), list(old), nowRequired, nowOptional)
	case key == "items" && list(old) != nil && object(old) == nil:
		c.noteEffect(path, true, true, changed)
	case key == "items" || key == "additionalProperties":
		c.schema(path, old, next)
	case old == nil || next == nil:
		c.noteEffect(path, next != nil, old != nil, kindOfChange(old, next))
	case key == "type":
		lost, gained := lostAndGained(allowedTypes(old), allowedTypes(next))
		c.noteEffect(path, lost, gained, replaced(old, next))
	case key == "enum":
		c.choices(path, list(old), list(next), nowForbidden, nowAllowed)
	case key == "anyOf" || key == "oneOf" || key == "allOf" || key == "prefixItems":
		c.branches(path, key, list(old), list(next))
	case numbers && slices.Contains(slices.Concat(upperBounds, lowerBounds), key):
		lowered := order > 0
		less := lowered == slices.Contains(upperBounds, key)
		c.noteEffect(path, less, !less, replaced(old, next))
	default:
		c.noteEffect(path, true, true, changed)
	}
}

// allowedTypes returns the types that a "type" allows.
func allowedTypes(value any) []any {
	if types := list(value); slices.ContainsFunc(types, func(t any) bool { return t == any("number") }) {
		return append(slices.Clone(types), "integer")
	}
	return list(value)
}

// lostAndGained reports whether old has an item that next lacks, and the reverse.
func lostAndGained(old, next []any) (lost, gained bool) {
	return len(without(old, next)) > 0, len(without(next, old)) > 0
}

func nowRequired(item string) *phrase.Phrase {
	return driftNowRequired(item)
}

func nowOptional(item string) *phrase.Phrase {
	return driftNowOptional(item)
}

func nowForbidden(item string) *phrase.Phrase {
	return driftNowForbidden(item)
}

func nowAllowed(item string) *phrase.Phrase {
	return driftNowAllowed(item)
}

// choices compares two lists. An item that only a has makes the schema allow less, and one that only b has, more.
func (c *comparison) choices(path string, a, b []any, less, more func(string) *phrase.Phrase) {
	for _, item := range without(a, b) {
		c.noteEffect(path, true, false, less(asJSON(item)))
	}
	for _, item := range without(b, a) {
		c.noteEffect(path, false, true, more(asJSON(item)))
	}
}

func (c *comparison) members(path string, properties bool, old, next map[string]any) {
	for _, name := range changedKeys(old, next) {
		here := path + catalog.Pointer(name)
		if old[name] == nil || next[name] == nil {
			c.note(here, properties && next[name] == nil, kindOfChange(old[name], next[name]))
		} else {
			c.schema(here, old[name], next[name])
		}
	}
}

func (c *comparison) branches(path, keyword string, old, next []any) {
	lost, gained := lostAndGained(old, next)
	switch {
	case keyword != "prefixItems" && !lost && !gained:
		c.note(path, false, driftOrder())
	case len(old) == len(next):
		for i := range old {
			if !jsonc.Equal(old[i], next[i]) {
				c.schema(fmt.Sprint(path, "/", i), old[i], next[i])
			}
		}
	case keyword == "anyOf" || keyword == "oneOf":
		c.noteEffect(path, lost, gained, driftChoices(len(old), len(next)))
	default:
		less := gained || keyword == "prefixItems"
		c.noteEffect(path, less, lost, driftParts(len(old), len(next)))
	}
}
