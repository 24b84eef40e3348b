package pins

import (
	"encoding/json"
	"maps"
	"slices"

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
		old, next := pinned[key], now[key]
		switch {
		case key == "annotations":
			c.annotations(object(old), object(next))
		case key == "outputSchema" && (old == nil || next == nil):
			c.note("/"+key, next == nil, kindOfChange(old, next))
		case key == "inputSchema" || key == "outputSchema":
			c.output = key == "outputSchema"
			c.schema("/"+key, old, next)
		default:
			c.note("/"+key, false, kindOfChange(old, next))
		}
	}
	slices.SortStableFunc(c.reasons, breakingFirst)
	return c.reasons
}

func breakingFirst(a, b Reason) int {
	switch {
	case a.Breaking == b.Breaking:
		return 0
	case a.Breaking:
		return -1
	}
	return 1
}

type comparison struct {
	reasons []Reason
	// output is true inside the output schema. There a change breaks callers if it allows more, not less.
	output bool
}

func (c *comparison) note(path string, breaking bool, what *phrase.Phrase) {
	what = what.Map(catalog.Reveal)
	c.reasons = append(c.reasons, Reason{catalog.Reveal(path), what.Text, what, breaking})
}

// noteEffect notes a change after which a schema allows less, more, or some of both.
func (c *comparison) noteEffect(path string, less, more bool, what *phrase.Phrase) {
	breaking := less
	if c.output {
		breaking = more
	}
	c.note(path, breaking, what)
}

func object(value any) map[string]any {
	m, _ := value.(map[string]any)
	return m
}

// list returns a list as it is, and any other value but nil as a list of one.
func list(value any) []any {
	if items, ok := value.([]any); ok || value == nil {
		return items
	}
	return []any{value}
}

func changedKeys(a, b map[string]any) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool {
		x, inA := a[key]
		y, inB := b[key]
		return inA == inB && jsonc.Equal(x, y)
	})
}

var changed = driftChanged()

// kindOfChange says whether a value was added, removed or changed.
func kindOfChange(old, next any) *phrase.Phrase {
	switch {
	case old == nil:
		return driftAdded()
	case next == nil:
		return driftRemoved()
	}
	return changed
}

// without returns the items of a that b lacks.
func without(a, b []any) []any {
	texts := map[string]bool{}
	for _, item := range b {
		texts[asJSON(item)] = true
	}
	return slices.DeleteFunc(slices.Clone(a), func(item any) bool { return texts[asJSON(item)] })
}

// asJSON returns a value as reasons quote it, with <, > and & escaped.
func asJSON(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}

func replaced(old, next any) *phrase.Phrase {
	describe := func(value any) *phrase.Phrase {
		if value == nil {
			return driftUnset()
		}
		return phrase.Plain(asJSON(value))
	}
	return driftValue(describe(old), describe(next))
}

// harmlessHints has the value of each annotation with which a tool can do the least harm.
// A tool that leaves them out is taken to be destructive and open to the world.
var harmlessHints = map[string]bool{
	"readOnlyHint":    true,
	"idempotentHint":  true,
	"destructiveHint": false,
	"openWorldHint":   false,
}

func (c *comparison) annotations(old, next map[string]any) {
	for _, key := range changedKeys(old, next) {
		harmless, isHint := harmlessHints[key]
		wasHarmless := isHint && jsonc.Equal(old[key], harmless)
		nowDestructive := key == "destructiveHint" && next[key] == any(true)
		c.note(catalog.Pointer("annotations", key), wasHarmless || nowDestructive, replaced(old[key], next[key]))
	}
}
