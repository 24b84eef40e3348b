package result

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestGoodBlocksSurviveBadOnes(t *testing.T) {
	r := Read("tools/call", []byte(`{"content": [{"type": "text", "text": "a"}, {"type": "hologram"}, {"type": "image", "data": "???"},
		{"type": "audio", "data": "aGk=", "mimeType": "audio/wav"}, {"type": "resource", "resource": {"uri": "u", "text": "b"}},
		{"type": "resource_link", "uri": "v"}, {"type": "text"}], "structuredContent": {"n": 9007199254740993}, "isError": true}`))
	var got []string
	for _, p := range r.Blocks {
		got = append(got, fmt.Sprint(p.Kind, p.URI, ":", p.Size()))
	}
	if want := "text:1 unknown:20 unknown:32 audio:2 resourceu:1 resource_linkv:0 unknown:16"; strings.Join(got, " ") != want {
		t.Error(got)
	}
	if len(r.Warnings) != 3 || !r.IsError || r.Structured != `{"n": 9007199254740993}` {
		t.Error(r)
	}
	if task := Read("tools/call", []byte(`{"task": {"taskId": "1"}}`)); !strings.Contains(task.Warnings[0], "task") {
		t.Error(task)
	}
}

func TestIndentAndLinesLoseNothing(t *testing.T) {
	if got, ok := Indent(`{"z":1.10,"a":"\u00e9"}`); !ok || got != "{\n  \"z\": 1.10,\n  \"a\": \"\\u00e9\"\n}" {
		t.Error(got)
	}
	if got, ok := Indent("[INFO] ready"); ok || got != "[INFO] ready" {
		t.Error(got)
	}
	long := strings.Repeat("茶", 1000)
	lines := Lines(long)
	if strings.Join(lines, "") != long || len(lines) != 4 || !utf8.ValidString(lines[1]) {
		t.Error(len(lines))
	}
}
