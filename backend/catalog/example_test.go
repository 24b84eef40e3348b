package catalog

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var leaves = []string{
	`{"type":"string","minLength":30}`, `{"type":"string","maxLength":2}`, `{"type":"string","format":"date-time"}`,
	`{"type":"string","pattern":"^[A-Z]{2}-\\d{3,5}(/[a-f0-9]+)?$"}`,
	`{"type":"string","pattern":"^[^@]+@x\\.y$","minLength":12}`,
	`{"type":"integer","exclusiveMinimum":9007199254740992}`, `{"type":"integer","maximum":-3,"multipleOf":2}`,
	`{"type":"number","exclusiveMinimum":0,"exclusiveMaximum":0.5}`, `{"type":"number","minimum":0.3,"multipleOf":0.25}`,
	`{"type":["null","boolean"]}`, `{"enum":["a",2]}`, `{"const":null}`, `{}`, `true`,
	`{"type":"array","items":{"enum":["a","b","c"]},"minItems":3,"uniqueItems":true}`,
	`{"type":"object","minProperties":2,"additionalProperties":{"type":"integer"}}`, `{"$ref":"#/$defs/Tree"}`,
}

func anySchema(t *rapid.T, depth int) string {
	inner := func() string { return anySchema(t, depth+1) }
	kind := rapid.IntRange(0, 7).Draw(t, "kind")
	switch {
	case depth > 2 || kind > 4:
		return rapid.SampledFrom(leaves).Draw(t, "leaf")
	case kind == 0:
		return `{"type":"array","minItems":2,"items":` + inner() + `}`
	case kind == 1:
		return `{"type":"array","prefixItems":[` + inner() + `,` + inner() + `],"items":false}`
	case kind == 2:
		return `{"anyOf":[{"type":"null"},` + inner() + `]}`
	case kind == 3:
		tagged := `{"type":"object","required":["k","v"],"properties":{"k":{"const":1},"v":` + inner() + `}}`
		return `{"oneOf":[` + tagged + `,{"type":"boolean"}]}`
	}
	first := `{"type":"object","required":["a.b"],"properties":{"a.b":` + inner() + `}}`
	second := `{"required":["c"],"properties":{"c":` + inner() + `}}`
	return `{"allOf":[` + first + `,` + second + `]}`
}

func TestExamplesFitTheirSchema(t *testing.T) {
	const tree = `"$defs":{"Tree":{"type":"object","required":["kids"],
		"properties":{"kids":{"type":"array","items":{"$ref":"#/$defs/Tree"}}}}}`
	rapid.Check(t, func(t *rapid.T) {
		subject := tool(`{"type":"object","required":["x"],"properties":{"x":` + anySchema(t, 0) + `},` + tree + `}`)
		if problems, err := subject.Validate([]byte(subject.Example())); len(problems) > 0 || err != nil {
			t.Fatalf("%s for %s: got %v (%v), want no problems", subject.Example(), subject.InputSchema, problems, err)
		}
	})
	for _, c := range []struct{ schema, want string }{
		{
			`{"required":["z","a"],
				"properties":{"z":{"examples":["tea"]},"skipped":{},"a":{"type":"integer","default":"wrong"}}}`,
			`{"z":"example z","a":1}`,
		},
		{`{"properties":{"limit":{"type":"integer","default":20}}}`, `{"limit":20}`},
		{`{"required":["loop"],"properties":{"loop":{"$ref":"#"}}}`, `{"loop":{"loop":`},
	} {
		if got := tool(c.schema).Example(); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s, want it to start with %s", c.schema, got, c.want)
		}
	}
}

func TestSearchRanksAcrossServers(t *testing.T) {
	source := func(server, tools string) Source {
		list := &Tools{}
		if err := list.AddPage([]byte(`{"tools":[`+tools+`]}`), nil); err != nil {
			t.Fatal(err)
		}
		return Source{server, list}
	}
	sources := []Source{
		source("shop", `{"name":"list_stock","description":"Stock that is not in an order"},
			{"name":"createOrder","description":"Places an order"},
			{"name":"track","description":"查询订单的物流状态","inputSchema":{"properties":{"postcode":{}}}}`),
		source("github", `{"name":"create_issue"}, {"name":"notify","description":"发送状态通知"}`),
		{"idle", nil},
	}
	for query, want := range map[string]string{
		"create order": "createOrder", "orders": "createOrder list_stock", "github create": "create_issue", "postcode": "track",
		"物流查询": "track", "订单状态": "track notify", "cre iss": "create_issue", "nothing": "", " ": "",
	} {
		var names []string
		for _, found := range Search(query, sources) {
			names = append(names, found.Name)
		}
		if got := strings.Join(names, " "); !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q first", query, got, want)
		}
	}
}
