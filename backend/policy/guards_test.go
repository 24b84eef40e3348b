package policy

import (
	"testing"

	"mcpdesk/backend/catalog"
)

func TestARuleGuardsOnlyTheToolsThatTakeItsArgument(t *testing.T) {
	p := must(t,
		Rule{Pattern: "read_*", ArgumentsJSON: `{"properties": {"path": {"pattern": "^/data/"}}}`},
		Rule{Pattern: "pay", ArgumentsJSON: `{"maxProperties": 1}`},
		Rule{Pattern: "list", Access: Confirm},
	)
	for _, c := range []struct {
		name, argument string
		want           bool
	}{{"read_one", "path", true}, {"read_many", "paths", false}, {"pay", "amount", true}, {"list", "path", false}} {
		tool := &catalog.Tool{Name: c.name, InputSchema: `{"properties": {"` + c.argument + `": {}}}`}
		if got := p.Guards(tool); got != c.want {
			t.Errorf("%s, which takes %s: guarded is %t, want %t", c.name, c.argument, got, c.want)
		}
	}
}
