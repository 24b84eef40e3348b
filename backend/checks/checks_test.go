package checks

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/result"
)

func file(t *testing.T, text string) File {
	f := Beside(config.NewFile(filepath.Join(t.TempDir(), "team.json"), t.TempDir()))
	if err := os.WriteFile(f.Path, []byte(text), 0o600); err != nil || filepath.Base(f.Path) != "team.checks.json" {
		t.Fatal(err, f.Path)
	}
	return f
}

func one(t *testing.T, members string) Check {
	all, err := file(t, `{"checks": [{"server": "s", "tool": "t", `+members+`}, {"server": "s", "tool": "sound"}]}`).Read()
	if err != nil || len(all) != 2 || all[1].Error != nil {
		t.Fatal(err, all)
	}
	return all[0]
}

func TestEachExpectationPassesAndFails(t *testing.T) {
	answer := Outcome{Took: time.Second, JSON: `{"content":[{"type":"text","text":"Said \"hi\"\nat 9"},{"type":"text","text":"{\"a b\":[1,{\"c\":null}]}"}],
		"structuredContent":{"id":9007199254740993,"o":{"x":1.0,"y":"é\u00e9"}}}`}
	for expect, want := range map[string]string{
		`{}`: "", `{"error": false}`: "", `{"error": true}`: "an error was expected",
		`{"contains": ["\"hi\"\nat", 9007199254740993, "éé"]}`: "", `{"contains": "said"}`: `does not contain "said"`, `{"contains": "content"}`: "does not contain",
		`{"matches": "(?i)^said.*\\nat \\d$"}`: "", `{"matches": "^at"}`: "does not match",
		`{"values": {"$.structuredContent.id": 9007199254740993, "$.structuredContent.o": {"y": "éé", "x": 1}}}`: "",
		`{"values": {"$.content[1].text['a b'][-1].c": null, "$.content[1].text": {"a b": [1, {"c": null}]}}}`:   "",
		`{"values": {"$.structuredContent.id": 9007199254740992}}`:                                               "is not as expected",
		`{"values": {"$.structuredContent.o.x": "1.0"}}`:                                                         "is not as expected",
		`{"values": {"$.structuredContent.o.z": null}}`:                                                          "nothing at $.structuredContent.o.z; $.structuredContent.o is",
		`{"values": {"$.content[2]": null}}`:                                                                     "nothing at",
		`{"within": "1s"}`:                                                                                       "",
		`{"within": "999ms"}`:                                                                                    "it took 1s",
	} {
		check := one(t, `"expect": `+expect)
		if got := check.Expect.Judge(answer, answer); check.Error != nil || len(got) != min(len(want), 1) || want != "" && !strings.Contains(got[0].Message.Text, want) {
			t.Errorf("%s: %v %+v", expect, check.Error, got)
		}
	}
	if broken := (Outcome{JSON: `{"content":"hi"}`}); len((Expect{}).Judge(broken, broken)) != 1 {
		t.Error("that is no result")
	}
	for _, failed := range []Outcome{{JSON: `{"isError":true,"content":[{"type":"text","text":"no tea"}]}`}, {JSON: `{"code":1,"message":"no tea"}`, RPCError: true}} {
		if len((Expect{Contains: []string{"no tea"}}).Judge(failed, failed)) != 1 || len((Expect{Error: true, Contains: []string{"no tea"}}).Judge(failed, failed)) != 0 {
			t.Error(failed)
		}
	}
}

func TestACheckThatCannotBeReadNeverPasses(t *testing.T) {
	for members, want := range map[string]string{
		`"expects": {}`: `not "expects"`, `"expect": "hi"`: "must be an object", `"expect": {"contain": "a"}`: `not "contain"`, `"arguments": "{}"`: "must be an object",
		`"expect": {"contains": ""}`: "always be found", `"expect": {"contains": "a", "contains": "b"}`: "stands twice", `"expect": {"matches": "("}`: "missing closing",
		`"expect": {"contains": null}`: "always hold", `"expect": {"error": "boom"}`: "true or false", `"expect": {"within": 500}`: "its unit", `"expect": {"values": {"$..a": 1}}`: "not a path",
	} {
		if err := one(t, members).Error; err == nil || !strings.Contains(err.Message, want) || !strings.Contains(err.Message, "team.checks.json: line 1") {
			t.Errorf("%s: %v", members, err)
		}
	}
	for _, text := range []string{`[]`, `{"checks": [], "tests": []}`, `{"checks": {}}`, `{"checks": [], "checks": []}`, `{"version": 2, "checks": []}`, `{"checks": [`} {
		f := file(t, text)
		_, err := f.Read()
		saved := f.Put(Check{Name: "n", Server: "s", Tool: "t"})
		if after, _ := os.ReadFile(f.Path); err == nil || saved == nil || string(after) != text {
			t.Errorf("%s: %v, %v", text, err, saved)
		}
	}
}

func TestSavingKeepsTheRestOfTheFile(t *testing.T) {
	const text = "\ufeff{\r\n\t\"checks\": [\r\n\t\t// by hand\r\n\t\t{\"name\": \"a\", \"description\": \"d\", \"server\": \"s\", \"tool\": \"t\", \"expect\": {\"contains\": [\"x\"]}},\r\n\t]\r\n}"
	f := file(t, text)
	if err := f.Put(Check{Name: "a", Server: "s", Tool: "t"}); !fault.Is(err, fault.NameTaken) {
		t.Error(err)
	}
	added := Check{Name: "b", Server: "s", Tool: "t", ArgumentsJSON: `{"z":[9007199254740993,{}],"a":[]}`, Expect: Expect{Values: []Value{{"$.a", "1.50"}}}}
	err := f.Put(added)
	all, _ := f.Read()
	if err != nil || gjson.Get(all[1].ArgumentsJSON, "@ugly").Raw != added.ArgumentsJSON || all[1].Expect.Values[0] != added.Expect.Values[0] {
		t.Fatal(err, all)
	}
	all[0].Name = "renamed"
	if f.Put(all[0]) != nil || f.Remove(all[1].ID) != nil || !fault.Is(f.Remove(all[0].ID), fault.FileChanged) {
		t.Error("an id holds until its check changes")
	}
	if after, _ := os.ReadFile(f.Path); string(after) != strings.Replace(text, `"a"`, `"renamed"`, 1) {
		t.Errorf("%q", after)
	}
}

func TestTheValueOfAnyLineHolds(t *testing.T) {
	var value func(depth int) *rapid.Generator[any]
	value = func(depth int) *rapid.Generator[any] {
		leaf := rapid.SampledFrom([]any{nil, true, json.Number("1.50"), "", "a\"b", `{"in":"text"}`})
		if depth == 0 {
			return leaf
		}
		keys := rapid.SampledFrom([]string{"a", "", "a.b", "0", "é \"']", "$"})
		return rapid.OneOf(leaf, rapid.SliceOfN(value(depth-1), 0, 3).AsAny(), rapid.MapOfN(keys, value(depth-1), 0, 3).AsAny())
	}
	rapid.Check(t, func(t *rapid.T) {
		raw, _ := json.Marshal(map[string]any{"content": []any{}, "v": value(3).Draw(t, "value")})
		text, _ := result.Indent(string(raw))
		answer, offset := Outcome{JSON: string(raw)}, 0
		for line := range strings.Lines(text) {
			expect := Expect{Values: []Value{ValueAt("$", text, offset)}}
			leaf := strings.TrimRight(line, ",\n")
			if expect.tidy() != nil || len(expect.Judge(answer, answer)) > 0 || !strings.ContainsAny(leaf[len(leaf)-1:], "{}[]") && !strings.HasSuffix(leaf, expect.Values[0].JSON) {
				t.Fatalf("%s gives %v", line, expect)
			}
			offset += len(line)
		}
	})
}
