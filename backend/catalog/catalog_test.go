package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
)

func tool(schema string) *Tool {
	return readTool(gjson.Parse(`{"name":"t","inputSchema":` + schema + `}`))
}

func TestWordsAreTypedByTheSchema(t *testing.T) {
	typedTool := tool(`{"properties": {
		"s": {"type": "string"}, "n": {"type": "integer"}, "b": {"type": "boolean"}, "l": {"type": "array"},
		"maybe": {"anyOf": [{"type": "string"}, {"type": "null"}]}, "either": {"type": ["string", "array"]},
		"pick": {"enum": [1, "2"]}, "a.b": {"type": "string"}, "box": {"$ref": "#/$defs/Box"},
		"tags": {"additionalProperties": {"type": "string"}}},
		"$defs": {"Box": {"properties": {"id": {"type": "string"}, "in": {"$ref": "#/$defs/Box"}}}}}`)
	for words, want := range map[string]string{
		"s=0042":                  `{"s":"0042"}`,
		"s=true maybe=null":       `{"s":"true","maybe":"null"}`,
		"s= n=9007199254740993":   `{"s":"","n":9007199254740993}`,
		"s=a=b b=false l=[1,2]":   `{"s":"a=b","b":false,"l":[1,2]}`,
		"n=0042":                  `{"n":42}`,
		"n=-.50":                  `{"n":-0.50}`,
		"n=1,5":                   `{"n":"1,5"}`,
		"either=[1] s=[1]":        `{"either":[1],"s":"[1]"}`,
		"pick=1":                  `{"pick":1}`,
		"pick=2":                  `{"pick":"2"}`,
		"a.b=1 box.in.id=7":       `{"a.b":"1","box":{"in":{"id":"7"}}}`,
		"tags.x=1 other=2 w=${x}": `{"tags":{"x":"1"},"other":2,"w":"${x}"}`,
	} {
		if got, err := typedTool.Assign([]byte("{}"), strings.Fields(words)); string(got) != want {
			t.Errorf("%s: got %s (%v), want %s", words, got, err, want)
		}
	}
	const replaced = `{"z":1.10,"s":"new"}`
	if got, _ := typedTool.Assign([]byte(`{"z":1.10,"s":"old"}`), []string{"s=new"}); string(got) != replaced {
		t.Errorf("got %s, want %s", got, replaced)
	}
	for _, words := range []string{"hello", "=1", "s=1 s=2", "s=\xff"} {
		if _, err := typedTool.Assign([]byte("{}"), strings.Fields(words)); !fault.Is(err, fault.Usage) {
			t.Errorf("%q: got %v, want a usage error", words, err)
		}
	}
}

func TestProblemsNameTheFieldAndTheRule(t *testing.T) {
	const union = `{"oneOf": [
		{"properties": {"via": {"const": "van"}}, "required": ["street"]},
		{"properties": {"via": {"const": "hatch"}}, "required": ["slot"]}]}`
	for _, c := range []struct{ schema, arguments, want string }{
		{`{"required": ["a/b"]}`, `{}`, `[{/a~1b is required}]`},
		{`{"properties": {"n": {"type": "integer"}}}`, `{"n": 2.5}`, `[{/n needs to be a whole number}]`},
		{
			`{"properties": {"n": {"maximum": 9007199254740992}}}`,
			`{"n": 9007199254740993}`, `[{/n must be at most 9007199254740992}]`,
		},
		{
			`{"properties": {"n": {"anyOf": [{"type": "integer"}, {"type": "null"}]}}}`,
			`{"n": "x"}`, `[{/n needs to be a whole number or null}]`,
		},
		{
			`{"properties": {"s": {"anyOf": [{"type": "string", "minLength": 2}, {"type": "null"}]}}}`,
			`{"s": "x"}`, `[{/s must have at least 2 characters}]`,
		},
		{union, `{"via": "hatch"}`, `[{/slot is required}]`},
		{`{"anyOf": [{"required": ["plot"]}, {"required": ["grower"]}]}`, `{}`, `[{ needs plot or grower}]`},
		{`{"additionalProperties": false}`, `{"x": 1}`, `[{/x is not known to this tool}]`},
		{`{"properties": {"h": {"pattern": "^(?!tmp)"}}}`, `{"h": "tmp1"}`, `[{/h must match ^(?!tmp)}]`},
		{`{"properties": {"h": {"pattern": "(?<"}}}`, `{"h": "x"}`, `[]`},
		{`{"properties": {"t": {"items": [{"type": "string"}]}}}`, `{"t": [1]}`, `[{/t/0 needs to be text, not a number}]`},
		{`{"properties": {"n": {"minimum": 0, "exclusiveMinimum": true}}}`, `{"n": 0}`, `[{/n must be more than 0}]`},
	} {
		problems, err := tool(c.schema).Validate([]byte(c.arguments))
		var got []string
		for _, p := range problems {
			got = append(got, "{"+p.Path+" "+p.Message+"}")
		}
		if fmt.Sprint(got) != c.want || err != nil {
			t.Errorf("%s with %s: got %v (%v), want %s", c.schema, c.arguments, got, err, c.want)
		}
	}
}

func TestASchemaNeverLoadsAnother(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(path, []byte("false"), 0o600); err != nil {
		t.Fatal(err)
	}
	if problems, err := tool(`{"$ref": "file://` + path + `"}`).Validate([]byte("{}")); len(problems) > 0 || err == nil {
		t.Errorf("got %v and the error %v, want an error and no problems", problems, err)
	}
}

func TestFilterAndLimit(t *testing.T) {
	var tools Tools
	const page = `{"tools": [{"name": "read", "description": "Gets an ORDER 订单"}, {"name": "get_order"}, {"name": "other"}]}`
	if err := tools.AddPage([]byte(page), nil); err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]string{"order get": "get_order read", "订单": "read", "none": ""} {
		var names []string
		for _, found := range tools.Filter(query) {
			names = append(names, found.Name)
		}
		if strings.Join(names, " ") != want {
			t.Errorf("%s: got %v, want [%s]", query, names, want)
		}
	}
	tooMany := `{"tools": [` + strings.Repeat("{},", MaxTools) + `{}]}`
	if err := tools.AddPage([]byte(tooMany), nil); !fault.Is(err, fault.ReplyTooLarge) {
		t.Errorf("got %v, want %s", err, fault.ReplyTooLarge)
	}
}

func TestAHugeExponentIsNamedInPlaceOfComputed(t *testing.T) {
	found, err := WithSchema(`{"items": {"maximum": 1}}`).Validate([]byte(`[1, 1e999999999]`))
	if err != nil || len(found) != 1 || found[0].Path != "/1" {
		t.Errorf("got %v (%v), want one problem at /1", found, err)
	}
	tool := WithSchema(`{"type": "number", "minimum": 1e-999999999, "multipleOf": 1e999999999}`)
	if _, err := tool.Validate([]byte("1")); err == nil || tool.Example() == "" {
		t.Errorf("got the error %v and the example %q, want both", err, tool.Example())
	}
}
