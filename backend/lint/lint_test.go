package lint

import (
	"fmt"
	"strings"
	"testing"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/policy"
)

func server(t *testing.T, name string, tools ...string) Server {
	s := Server{Name: name, Tools: &catalog.Tools{}}
	if err := s.Tools.AddPage([]byte(`{"tools":[`+strings.Join(tools, ",")+`]}`), nil); err != nil {
		t.Fatal(err)
	}
	return s
}

func brief(findings []Finding) string {
	var texts []string
	for _, f := range findings {
		texts = append(texts, strings.TrimSpace(f.Rule+" "+f.Path))
	}
	return strings.Join(texts, ", ")
}

func tool(name, description, schema string) string {
	return fmt.Sprintf(`{"name":%q,"description":"%s","inputSchema":{%s}}`, name, description, schema)
}

const sound = `"type":"object","properties":{}`

func TestEachRule(t *testing.T) {
	with := func(property string) string { return tool("t", "d", `"type":"object","properties":{`+property+"}") }
	for definition, want := range map[string]string{
		tool("a-B_1", `❤️ 👨\u200d👩\u200d👧 ❤️\u200d🔥 1️⃣ می\u200cخواهم\n\t`, sound):                                                                                   "",
		with(`"type":{"description":"d","default":{"type":"array"}},"items":{"description":"d","anyOf":[{"type":"array","items":{}}],"additionalProperties":false}`): "",
		`{"name":"t","description":"d"}`:                             "malformed",
		tool("a.b", "d", sound):                                      "name-characters /name",
		tool(strings.Repeat("a", 65), "d", sound):                    "name-length /name",
		tool(strings.Repeat("a", 58), "d", sound):                    "",
		tool(strings.Repeat("a", 59), "d", sound):                    "prefixed-length /name",
		tool("t", " ", sound):                                        "no-description /description",
		tool("t", `a\u200db`, sound):                                 "hidden-character /description",
		tool("t", `a\udb40\udc41`, sound):                            "hidden-character /description",
		tool("t", `😀\ufe0f\ufe0e`, sound):                            "hidden-character /description",
		with(`"a":{"description":"d","enum":["\u202e"]}`):            "hidden-character /inputSchema/properties/a/enum/0",
		with(`"a":{}`):                                               "no-description /inputSchema/properties",
		with(`"a":true`):                                             "boolean-schema /inputSchema/properties/a, no-description /inputSchema/properties",
		with(`"a/b[]":{"description":"d"}`):                          "property-name /inputSchema/properties/a~1b[]",
		with(`"a":{"description":"d","type":"text"}`):                "invalid-schema /inputSchema/properties/a/type",
		with(`"a":{"$ref":"#/$defs/Gone"}`):                          "invalid-schema /inputSchema",
		with(`"a":{"description":"d","oneOf":[{"type":["array"]}]}`): "array-items /inputSchema/properties/a/oneOf/0",
		tool("t", "d", `"type":"string"`):                            "root-type /inputSchema/type",
		tool("t", "d", `"type":"object"`):                            "root-properties /inputSchema",
		tool("t", "d", sound+`,"anyOf":[{}]`):                        "root-combinator /inputSchema/anyOf",
		tool("t", "d", sound+`,"required":["a"]`):                    "undeclared-required /inputSchema/required",
		tool("t", "d", sound+`},"outputSchema":{"$schema":"http://json-schema.org/draft-07/schema#"`): "output-dialect /outputSchema/$schema",
	} {
		s := server(t, "s", definition)
		if got := brief(Tool(s, s.Tools.All[0], []Server{s})); got != want {
			t.Errorf("%s:\n got %s\nwant %s", definition, got, want)
		}
	}
}

func TestFindingsAcrossToolsAndServers(t *testing.T) {
	a, b := server(t, "a", tool("t", "d", `"type":"object","properties":{"o":{"description":"d"}}`)), server(t, "b", tool("t", "", sound))
	if got := brief(Tool(a, a.Tools.All[0], []Server{a, b})); got != "name-clash /name" {
		t.Error(got)
	}
	b.Policy, _ = policy.New([]policy.Rule{{Pattern: "t", Access: policy.Deny}}, policy.Limits{})
	if got := brief(append(Tool(a, a.Tools.All[0], []Server{a, b}), Tool(b, b.Tools.All[0], []Server{a, b})...)); got != "" {
		t.Error(got)
	}
	a.Policy, _ = policy.New([]policy.Rule{
		{Pattern: "tt", Access: policy.Deny}, {Pattern: "t", ArgumentsJSON: `{"properties":{"o":{}}}`}, {Pattern: "*", ArgumentsJSON: `{"properties":{"p":{}}}`},
	}, policy.Limits{})
	if got := brief(Whole(a)); got != "idle-rule /mcpdesk/tools/tt, idle-rule /mcpdesk/tools/*" {
		t.Error(got)
	}
	if Count(100) != nil || !strings.Contains(Count(101)[0].Reason, "Windsurf") || !strings.Contains(Count(129)[0].Reason, "VS Code") {
		t.Error("the limits are 100 and 128")
	}
	if got := catalog.CountTokens("hello world"); got != 2 {
		t.Error(got)
	}
}
