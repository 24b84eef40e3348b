package desk

import (
	"encoding/base64"
	"strings"
	"testing"

	"mcpdesk/backend/call"
	"mcpdesk/backend/demo"
)

func sceneWithOneServer(t *testing.T) *scene {
	t.Helper()
	s := newScene(t)
	s.outside(fileOf(s.entry("a", "1")))
	s.approve("a")
	return s
}

func TestCompareShowsEveryDifferenceBetweenReplies(t *testing.T) {
	s := sceneWithOneServer(t)
	// In each reply, VALUE is first 1 and then 2.
	for _, c := range []struct{ reply, want string }{
		{`"error":{"code":-32000,"message":"no","data":{"left":VALUE}}`, "+.data.left: 2"},
		{`"result":{"content":[{"type":"text","text":"VALUE"}],"_meta":{"page":VALUE}}`, "+._meta.page: 2"},
		{`"result":{"content":[{"type":"resource_link","uri":"a:b","name":"VALUE"}]}`, `+.content.0.name: "2"`},
		{`"result":{"content":[],"novel":[VALUE]}`, "+.novel.0: 2"},
		{`"result":{"content":[{"type":"text","text":"same","data":VALUE}]}`, `"data": 2`},
	} {
		for _, value := range []string{"1", "2"} {
			_, err := s.call("a", "raw", rawArguments(strings.ReplaceAll(c.reply, "VALUE", value)))
			s.ok(err)
		}
		runs := s.runsOf("raw")
		got, err := s.Runs.Compare(runs[1].ID, runs[0].ID)
		if err != nil || !strings.Contains(got.Result, c.want) {
			t.Errorf("for %s, the difference is %q (%v), want it to hold %q", c.reply, got.Result, err, c.want)
		}
	}
}

func TestABlobIsShownAsTextIfItIsText(t *testing.T) {
	s := sceneWithOneServer(t)
	for _, c := range []struct{ mimeType, data, want string }{
		{"text/plain; charset=utf-8", "two\r\n  lines", "two\r\n  lines"},
		{"application/ld+json", "7", "7"},
		{"text/plain", "\xff\xfe", ""},
		{"application/pdf", "%PDF", ""},
	} {
		blob := base64.StdEncoding.EncodeToString([]byte(c.data))
		resource := `{"uri":"a:b","mimeType":"` + c.mimeType + `","blob":"` + blob + `"}`
		run, err := s.call("a", "raw", rawArguments(`"result":{"content":[{"type":"resource","resource":`+resource+`}]}`))
		s.ok(err)
		if part := run.Parts[0]; part.Text != c.want || part.Media != (c.want == "") {
			t.Errorf("a blob of %s is shown as %+v, want the text %q", c.mimeType, part, c.want)
		}
	}
}

func TestACopiedCommandSkipsValidationOnlyIfItMust(t *testing.T) {
	s := newScene(t)
	s.outside(fileOf(remote("shop", listen(t, stateless(demo.New())), "")))
	s.approve("shop")
	// A call from the history is copied although its server is idle.
	_, err := s.Gate.CopyAs(t.Context(), "command", call.Call{Server: "shop", Tool: "list_orders", ArgumentsJSON: "{}"})
	s.ok(err)
	_, err = s.call("shop", "list_orders", "{}")
	s.ok(err)
	for tool, want := range map[string]bool{"list_orders": false, "place_order": true} {
		line, err := s.Runs.Gate.CopyAs(t.Context(), "command", call.Call{Server: "shop", Tool: tool, ArgumentsJSON: "{}"})
		if err != nil || strings.Contains(line, "--no-validate") != want {
			t.Errorf("the command is %q (%v), want --no-validate to be there: %v", line, err, want)
		}
	}
}
