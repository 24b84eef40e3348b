package config

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/policy"
)

func TestAPolicyThatCannotBeReadRefuses(t *testing.T) {
	// This closes the servers, and puts a policy at the top of the file.
	const atTheTop = `{}}}, "mcpdesk": {"tools": {"*": {"access": "confirm"}}}, "x": {"y": {"z": 1`
	for options, want := range map[string]string{
		`"deny"`:                                "must be an object",
		`{"Tools": {}}`:                         `spelled "tools"`,
		`{"tools": ["a"]}`:                      "must be an object",
		`{"tools": {"a": "deny"}}`:              "must be an object",
		`{"tools": {}, "tools": {}}`:            "stands twice",
		`{"tools": {"a": {}}}`:                  `needs "access"`,
		`{"tools": {"a": {"access": "never"}}}`: "allow, confirm or deny",
		`{"tools": {"a": {"acess": "deny"}}}`:   `not "acess"`,
		`{"tools": {"a": {"arguments": {"amount": {"maximum": 1}}}}}`:          `goes under "properties"`,
		`{"tools": {"a": {"arguments": {"properties": {"n": {"max": 1}}}}}}`:   `"max" is not a keyword`,
		`{"tools": {"a": {"arguments": {"maximum": "1"}}}}`:                    "not a schema",
		`{"tools": {"a": {"arguments": {"pattern": "(?=x)"}}}}`:                "not a schema",
		`{"tools": {"a": {"arguments": {"$ref": "https://h.example/s"}}}}`:     "not a schema",
		`{"tools": {"a": {"arguments": "x"}}}`:                                 "not a schema",
		`{"tools": {"a": {"paths": {"p": []}}}}`:                               "a folder",
		`{"tools": {"a": {"dates": {"d": {"latest": "31.1.2026"}}}}}`:          "must be a day",
		`{"tools": {"a": {"dates": {"d": {"maxDays": 3}}}}}`:                   `needs "after"`,
		`{"tools": {"a": {"dates": {"d": {"latest": "today", "from": "x"}}}}}`: `not "from"`,
		`{"limits": {"callsPerMinute": 0}}`:                                    "whole number",
		`{"limits": {"memory": 512}}`:                                          "with its unit",
		`{"limits": {"calls": 1}}`:                                             `not "calls"`,
		`{"tool": {"a": {"access": "deny"}}}`:                                  "is not a setting",
		`{}, "tools": {"a": {"access": "deny"}}`:                               `not from "tools"`,
		`{}, "mcp-desk": {"limits": {"callsAtOnce": 1}}`:                       `not from "mcp-desk"`,
		atTheTop: `not from "mcpdesk"`,
		`{"tools": {"a": {"arguments": {"format": "emial"}}}}`: "not a format",
		`{"callsPerMinute": 1}`:                                `goes under "limits"`,
	} {
		e := entry(t, `{"command": "x", "mcpdesk": `+options+`}`)
		if !fault.Is(e.Err, fault.PolicyInvalid) || !strings.Contains(e.Err.Message, want) || e.Err.Line == 0 {
			t.Errorf("%s: got %+v, want %s with %q and a line", options, e.Err, fault.PolicyInvalid, want)
		}
	}
}

const guarded = `{"mcpServers": {"s": {"command": "x", "args": [], "mcpdesk": {"tools": {
  "pay": {
    // agreed with finance
    "arguments": {"properties": {"amount": {"maximum": 1.50}}}, "paths": {"p": "data"},
  }
}, "limits": {"callsAtOnce": "2"}}}}}`

func TestChangingAPolicyTouchesOnlyTheChange(t *testing.T) {
	doc := parse(t, guarded)
	draft := doc.Lookup("s").Draft()
	draft.Rules[0].Pattern = "pay*"
	draft.Rules[0].ArgumentsJSON = strings.Replace(draft.Rules[0].ArgumentsJSON, "1.50", "9007199254740993", 1)
	next, e, err := doc.Put("s", draft)
	want := strings.NewReplacer(`"pay"`, `"pay*"`, "1.50", "9007199254740993").Replace(guarded)
	if err != nil || string(next.Text()) != want {
		t.Fatalf("got %v and\n%s\nwant\n%s", err, next.Text(), want)
	}
	if old := doc.Lookup("s"); e.Launch != old.Launch || e.Fingerprint == old.Fingerprint {
		t.Error("want a changed rule to change Fingerprint, for an approval, and not Launch, as it needs no restart")
	}
}

func TestAPolicyReadsBackAsItWasSaved(t *testing.T) {
	schemas := []string{"", "false", "{}", "{\n  \"properties\": {}\n}", "{\n  \"required\": [\n    \"a\"\n  ]\n}"}
	rule := rapid.Custom(func(t *rapid.T) policy.Rule {
		r := policy.Rule{
			Pattern:       rapid.SampledFrom([]string{"pay", "a*", "*", `"?`, "0"}).Draw(t, "pattern"),
			Access:        rapid.SampledFrom([]string{"allow", "deny"}).Draw(t, "access"),
			ArgumentsJSON: rapid.SampledFrom(schemas).Draw(t, "schema"),
		}
		if rapid.Bool().Draw(t, "more") {
			r.Paths = []policy.PathRule{{Argument: "p", Folders: []string{"a", "b"}}}
			r.Dates = []policy.DateRange{{Argument: "d", After: "1", MaxDays: "0"}}
		}
		return r
	})
	rapid.Check(t, func(rt *rapid.T) {
		doc := parse(t, guarded)
		for range 3 {
			draft := doc.Lookup("s").Draft()
			draft.Rules = rapid.SliceOfNDistinct(rule, 0, 3, func(r policy.Rule) string { return r.Pattern }).Draw(rt, "rules")
			draft.Limits = policy.Limits{Memory: rapid.SampledFrom([]string{"", "1 GB"}).Draw(rt, "memory")}
			next, e, err := doc.Put("s", draft)
			if err != nil {
				rt.Fatal(err)
			}
			back := e.Draft()
			for _, want := range draft.Rules {
				if !reflect.DeepEqual(*policy.Own(&back.Rules, want.Pattern), want) {
					rt.Fatalf("want the rule %+v in\n%s", want, next.Text())
				}
			}
			if len(back.Rules) != len(draft.Rules) || back.Limits != draft.Limits {
				rt.Fatalf("want %d rules and the limits %+v in\n%s", len(draft.Rules), draft.Limits, next.Text())
			}
			doc = next
		}
	})
}
