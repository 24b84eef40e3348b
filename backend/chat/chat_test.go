package chat

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mcpdesk/backend/fault"
)

func TestNamesAreSafeAndUnique(t *testing.T) {
	safe := regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$`)
	part := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "_", "__", ".", "9", "-", "茶", strings.Repeat("x", 31)}), 1, 4), func(s []string) string { return strings.Join(s, "") })
	rapid.Check(t, func(t *rapid.T) {
		tools := rapid.SliceOfDistinct(rapid.Custom(func(t *rapid.T) Tool { return Tool{Ref: Ref{part.Draw(t, "server"), part.Draw(t, "tool")}} }), rapid.ID).Draw(t, "tools")
		tools = append(tools, Tool{Ref: Ref{"files", "read-file"}})
		name(tools)
		seen := map[string]bool{searchName: true}
		for _, tool := range tools {
			if !safe.MatchString(tool.Name) || seen[tool.Name] {
				t.Fatal(tool)
			}
			seen[tool.Name] = true
		}
		if !seen["files__read-file"] {
			t.Fatal(seen)
		}
	})
}

func TestResultsAsAModelGetsThem(t *testing.T) {
	for raw, want := range map[string]string{
		`{"content":[{"type":"text","text":"<a>\n"}],"structuredContent":{}}`: "<a>\n",
		`{"content":[]}`: "",
		`{"content":[],"structuredContent":{"n":9007199254740993}}`:           `{"n":9007199254740993}`,
		`{"content":[{"type":"text","text":"a"},{"type":"text","text":"b"}]}`: `[{"type":"text","text":"a"},{"type":"text","text":"b"}]`,
		`{"content":[{"type":"image","mimeType":"image/png","data":"AAAA"}]}`: `[{"type":"image","mimeType":"image/png","bytesOmitted":3}]`,
		`{"content":[{"type":"resource","resource":{"uri":"u","text":"t"}}]}`: `[{"type":"resource","uri":"u","text":"t"}]`,
		`{"isError":true,"content":[{"type":"text","text":"no"}]}`:            "Error: no",
		`{"isError":true,"content":[]}`:                                       "Error: the tool failed, and gave no reason",
	} {
		if got, _ := forModel([]byte(raw)); got != want {
			t.Errorf("%s: %q", raw, got)
		}
	}
	if got, wasCut := cut(strings.Repeat("茶", 20_000)); !wasCut || !strings.HasSuffix(got, "茶\n[cut: these are the first 49998 of 60000 bytes]") {
		t.Error(got[len(got)-60:])
	}
}

func TestCallsAreJoinedHoweverTheyAreStreamed(t *testing.T) {
	const want = `a{"x":1} b{"y":2} `
	for dialect, parts := range map[string]string{
		"interleaved":         `"index":0,"id":"1",F"name":"a"}|"index":1,"id":"2",F"name":"b","arguments":"{\"y\""}|"index":0,F"arguments":"{\"x\":1}"}|"index":1,F"arguments":":2}"}`,
		"one index for all":   `"index":0,"id":"1",F"name":"a","arguments":"{\"x\":1}"}|"index":0,"id":"2",F"name":"b","arguments":"{\"y\":2}"}`,
		"no index and no id":  `F"name":"a","arguments":"{\"x\""}|F"arguments":":1}"}|"extra_content":{}|F"name":"b","arguments":"{\"y\":2}"}`,
		"name in every piece": `"index":0,"id":"1",F"name":"a","arguments":"{\"x\""}|"index":0,"id":"",F"name":"a","arguments":":1}"}|"index":1,F"name":"b","arguments":{"y":2}}`,
	} {
		reply, got := &Reply{}, ""
		for part := range strings.SplitSeq(strings.ReplaceAll(parts, "F", `"function":{`), "|") {
			if err := reply.add([]byte(`{"choices":[{"delta":{"tool_calls":[{` + part + `}]}}]}`)); err != nil {
				t.Fatal(dialect, err)
			}
		}
		for _, call := range reply.calls {
			got += call.name + call.arguments.String() + " "
		}
		if got != want {
			t.Errorf("%s: %s", dialect, got)
		}
	}
}

func TestBaseURLsAsPeopleGiveThem(t *testing.T) {
	for text, want := range map[string]string{
		" Ollama ": "{http://localhost:11434/v1 true false false}", "HTTPS://API.openai.com/v1/chat/completions/": "{https://api.openai.com/v1 false false true}",
		"http://[::1]:1/": "{http://[::1]:1 true false false}", "http://localhost.example/v1": "{http://localhost.example/v1 false true false}",
		"localhost:8080": "", "qwen": "", "https://h.example/?key=sk-1": "", "https://u:sk-1@h.example": "", "sk-1": "",
	} {
		got, err := ParseEndpoint(text)
		if want == "" && (err == nil || strings.Contains(err.Error(), "sk-1")) || want != "" && fmt.Sprint(got) != want {
			t.Errorf("%s: %v %v", text, got, err)
		}
	}
}

// A conversation that was stored under version 1 must go on, also from the middle of a call.
func TestVersions(t *testing.T) {
	c, err := Load(`{"version":1,"toolsets":[""],"steps":[
		{"prompt":"p","baseUrl":"u","state":"calling","text":"t","calls":[{"id":"1","name":"s__a","argumentsJSON":"{\"n\":1.0}","extraJSON":"{}","state":"running"}]},
		{"prompt":"q","baseUrl":"other","model":"m","system":"s","state":"streaming"}]}`)
	const want = `{"model":"m","messages":[{"role":"system","content":"s"},{"role":"user","content":"p"},` +
		`{"role":"assistant","content":"t","tool_calls":[{"id":"1","type":"function","function":{"name":"s__a","arguments":"{\"n\":1.0}"}}]},` +
		`{"role":"tool","content":"Error: the call was interrupted, and may or may not have run","tool_call_id":"1"},{"role":"user","content":"q"}],` +
		`"stream":true,"stream_options":{"include_usage":true}}`
	if got := c.Request(1, strings.Clone); err != nil || string(got) != want {
		t.Errorf("%v %s", err, got)
	}
	if _, err := Load(`{"version":2}`); !fault.Is(err, fault.FileAccess) {
		t.Error(err)
	}
}
