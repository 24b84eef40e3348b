package catalog

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// doubling returns a schema whose property a applies its last part 2^40 times. reference leads to the first.
func doubling(keyword, reference string) string {
	var parts []string
	for i := range 40 {
		parts = append(parts, fmt.Sprintf(`"d%d": {%q: [{"$ref": "#/$defs/d%d"}, {"$ref": "#/$defs/d%[3]d"}]}`, i, keyword, i+1))
	}
	parts = append(parts, `"d40": {"type": "integer"}`, `"start": {"$dynamicAnchor": "start", "$ref": "#/$defs/d0"}`)
	return `{"required": ["a"], "properties": {"a": ` + reference + `}, "$defs": {` + strings.Join(parts, ",") + `}}`
}

func TestACheckThatWouldNeverEndIsGivenUp(t *testing.T) {
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, reference := range []string{`{"$ref": "#/$defs/d0"}`, `{"$dynamicRef": "#start"}`} {
			subject := tool(doubling(keyword, reference))
			if problems, err := subject.Validate([]byte(`{"a": "x"}`)); problems != nil || !errors.Is(err, errTooMuchWork) {
				t.Errorf("%s, %s: got %v and %v, want it given up", keyword, reference, problems, err)
			}
			if problems, err := subject.Validate([]byte(`{}`)); len(problems) != 1 || err != nil {
				t.Errorf("%s, %s: got %v and %v, want the next check to find a missing", keyword, reference, problems, err)
			}
		}
	}
	rule, err := NewStrict(strings.Replace(doubling("allOf", `{"$ref": "#/$defs/d0"}`), "$dynamicAnchor", "$anchor", 1))
	if err != nil {
		t.Fatal(err)
	}
	if rule.Check(`{"a": 1}`) == nil {
		t.Error("a rule that cannot be checked lets the call pass")
	}
}

func TestAPatternThatBacktracksIsStillChecked(t *testing.T) {
	subject := tool(`{"properties": {"a": {"pattern": "^(\\w+\\s?)*$"}}}`)
	if problems, _ := subject.Validate([]byte(`{"a": "some plain words that end in a full stop."}`)); len(problems) != 1 {
		t.Errorf("got %v, want one problem", problems)
	}
}

func TestAnExampleStaysSmall(t *testing.T) {
	schema := `{"const": "` + strings.Repeat("x", 3000) + `"}`
	for range 3 {
		schema = `{"type": "array", "minItems": 100, "items": ` + schema + `}`
	}
	if size := len(tool(`{"required": ["a"], "properties": {"a": ` + schema + `}}`).Example()); size > 4<<20 {
		t.Errorf("got %d bytes, want at most 4 MiB", size)
	}
}

func TestOnlyWhatEveryShapeNeedsIsRequired(t *testing.T) {
	const schema = `{"properties": {"all": {}, "both": {}}, "allOf": [{"required": ["all"]}], "oneOf": [
		{"properties": {"name": {}}, "required": ["name", "both"]}, {"properties": {"id": {}}, "required": ["id", "both"]}]}`
	var required []string
	for _, p := range Outline(schema) {
		if p.Required {
			required = append(required, p.Path)
		}
	}
	if got := strings.Join(required, " "); got != "all both" {
		t.Errorf("got %q, want %q", got, "all both")
	}
}
