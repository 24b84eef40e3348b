package jsonc

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"mcpdesk/backend/fault"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "400")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func TestSyntaxErrorsGivePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": 1\n  \"b\": 2\n}":  "line 3, column 3: a comma is missing",
		"{\r\n  \"茶\": 1 \"b\": 2}":     "line 2, column 10: a comma is missing",
		`{"a": "C:\Users"}`:             "column 10: a backslash",
		`{“a”: 1}`:                      "column 2: a curly quote",
		"{\"a\": \"b”,\n\"c\": 1}":      "column 9: this text ends with a curly quote",
		"{\"a\": \"b,\n\"c\": 1}":       "column 7: this text has no closing quote",
		`{'a': 1}`:                      "double quotes",
		`{a: 1}`:                        "column 2: names and text need double quotes",
		`{"a": True}`:                   "column 7: names and text need double quotes",
		`{"a": 1`:                       "ends too early",
		`{"a": "x`:                      "closing",
		`{"a": [1}`:                     "column 9: this } does not match",
		`{"a" 1}`:                       "colon is missing",
		`{"a": 1,, "b": 2}`:             "column 9: this comma is extra",
		`{"a": }`:                       "a value is needed",
		`{"a": 1}}`:                     "more text after the end",
		`"a": {}`:                       "outer { } are missing",
		`{"a"： 1}`:                      "full-width ：",
		"{\u00a0\"a\": 1}":              "invisible character (U+00A0)",
		"{ # note\n}":                   "starts with //",
		"{ /* open":                     "never closed",
		"```json\n{}\n```":              "Markdown fence",
		"{\"a\": \"caf\xe9\"}":          "column 11: this character is not UTF-8",
		"{\x00\"\x00":                   "UTF-16",
		"{\"a\": \"tab\there\"}":        "must be escaped",
		`{"token": sk-live-hunter2}`:    "need double quotes",
		strings.Repeat("[", MaxDepth+1): "nested more than 256",
	} {
		_, err := Parse([]byte(text))
		got := fault.From(err)
		if got == nil || got.Code != fault.FileSyntax || got.Line == 0 || !strings.Contains(got.Message, want) {
			t.Errorf("%q: want %q, got %v", text, want, err)
		} else if strings.Contains(got.Message, "hunter2") {
			t.Errorf("the message quotes the text: %v", err)
		}
	}
}

func TestEditsFollowTheLayout(t *testing.T) {
	add := func(e *Editor) { e.Set(Object{{"k", []string{"x", "y"}}}, "new") }
	for _, c := range []struct {
		edit          func(*Editor)
		before, after string
	}{
		{add, "{}", "{\n  \"new\": {\n    \"k\": [\"x\", \"y\"]\n  }\n}"},
		{
			add, "{\r\n\t\"a\": 1 // one\r\n}",
			"{\r\n\t\"a\": 1, // one\r\n\t\"new\": {\r\n\t\t\"k\": [\"x\", \"y\"]\r\n\t}\r\n}",
		},
		{add, "{\n    \"a\": 1,\n}", "{\n    \"a\": 1,\n    \"new\": {\n        \"k\": [\"x\", \"y\"]\n    },\n}"},
		{add, `{ "a": 1 }`, `{ "a": 1, "new": { "k": ["x", "y"] } }`},
		{
			func(e *Editor) { e.Delete("b") },
			"{\n  \"a\": 1, // one\n  // two\n  \"b\": 2\n}", "{\n  \"a\": 1 // one\n  // two\n}",
		},
		{func(e *Editor) { e.Delete("a") }, "{\n  \"a\": 1,\n  \"b\": 2\n}", "{\n  \"b\": 2\n}"},
		{func(e *Editor) { e.Rename("z", "a") }, `{"a" /* c */ : 1.10}`, `{"z" /* c */ : 1.10}`},
		{
			func(e *Editor) { e.SetList([]string{"a", "new", "8080"}, "l") },
			"{\"l\": [\n  \"a\", // c\n  8080\n]}", "{\"l\": [\n  \"a\", // c\n  \"new\",\n  8080\n]}",
		},
		{func(e *Editor) { e.SetList([]string{"b"}, "l") }, `{"l": ["a", "\u0062", "c"]}`, `{"l": ["\u0062"]}`},
	} {
		e := NewEditor([]byte(c.before))
		c.edit(e)
		if got, err := e.Text(); string(got) != c.after || err != nil {
			t.Errorf("%q became %q (%v), want %q", c.before, got, err, c.after)
		}
	}
}

// container draws the text of an object or array with comments and odd spacing anywhere.
func container(t *rapid.T, object bool, least int) string {
	gapPart := rapid.SampledFrom([]string{" ", "\t", "\n", "\r\n", "\n  ", "/*#*/", "//#\n", " //#,\"}\r\n"})
	comments := 0
	gap := func() string {
		text := ""
		for _, part := range rapid.SliceOfN(gapPart, 0, 3).Draw(t, "gap") {
			comments++
			text += strings.ReplaceAll(part, "#", fmt.Sprint("note", comments))
		}
		return text
	}
	var items []string
	for i := range rapid.IntRange(least, 4).Draw(t, "items") {
		item := fmt.Sprintf(`"v%d"`, i)
		if object {
			item = fmt.Sprintf(`"k%d": %s`, i, item)
		}
		items = append(items, gap()+item+gap())
	}
	inside := strings.Join(items, ",")
	if len(items) == 0 {
		inside = gap()
	} else if rapid.Bool().Draw(t, "trailing comma") {
		inside += "," + gap()
	}
	if object {
		return "{" + inside + "}"
	}
	return "[" + inside + "]"
}

func decode(t *rapid.T, e *Editor) (map[string]any, string) {
	text, err := e.Text()
	if err != nil {
		t.Fatalf("%q: got %v, want an edit that parses", text, err)
	}
	standard, _ := hujson.Standardize(slices.Concat(text, []byte("\n")))
	var value map[string]any
	if err := json.Unmarshal(standard, &value); err != nil {
		t.Fatalf("%q: got %v, want an object", text, err)
	}
	return value, string(text)
}

var notes = regexp.MustCompile(`note\d+`)

func sameComments(before, after string) bool {
	return slices.Equal(notes.FindAllString(before, -1), notes.FindAllString(after, -1))
}

func TestMemberEditsChangeOnlyTheirMemberAndKeepComments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := container(t, true, 0)
		e := NewEditor([]byte(before))
		want, _ := decode(t, e)
		for range 4 {
			key := fmt.Sprint("k", rapid.IntRange(0, 5).Draw(t, "key"))
			if rapid.Bool().Draw(t, "delete") {
				e.Delete(key)
				delete(want, key)
			} else {
				value := rapid.String().Draw(t, "value")
				e.Set(Object{{"in", value}}, key)
				want[key] = map[string]any{"in": value}
			}
			got, after := decode(t, e)
			if !reflect.DeepEqual(got, want) || !sameComments(before, after) {
				t.Fatalf("%q became %q, want %v", before, after, want)
			}
		}
	})
}

func TestSetListGivesTheListAndKeepsComments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := `{"l": ` + container(t, false, 0) + "}"
		want := rapid.SliceOfN(rapid.SampledFrom([]string{"v0", "v1", "v2", "v3", "", "x"}), 0, 6).Draw(t, "want")
		e := NewEditor([]byte(before))
		e.SetList(want, "l")
		got, after := decode(t, e)
		if fmt.Sprintf("%q", got["l"]) != fmt.Sprintf("%q", want) || !sameComments(before, after) {
			t.Fatalf("%q became %q, want %q", before, after, want)
		}
	})
}

func TestAddingThenRemovingRestoresEveryByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := container(t, true, 1)
		e := NewEditor([]byte(before))
		e.Set(Object{{"in", "x"}}, "added")
		e.Delete("added")
		if _, after := decode(t, e); after != before {
			t.Fatalf("got %q, want %q", after, before)
		}
	})
}
