package desk

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"mcpdesk/backend/call"
	"mcpdesk/backend/chat"
	"mcpdesk/backend/checks"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/traffic"
)

// withOptions starts a scene whose server a has these options of MCP Desk's.
func withOptions(t *testing.T, options string) *scene {
	s := newScene(t)
	s.outside(fileOf(strings.Replace(s.entry("a", "none"), "{", `{"mcpdesk": `+options+", ", 1)))
	s.approve("a")
	s.ok(s.Servers.Connect(t.Context(), "a"))
	return s
}

func TestALimitOnCallsAppliesWithoutARestart(t *testing.T) {
	s := withOptions(t, `{"limits": {"callsPerMinute": 50}}`)
	launch := func() string { return s.Servers.Document().Lookup("a").Launch }
	before := launch()
	s.editText(`"callsPerMinute": 50`, `"callsPerMinute": 1`)
	_, err := s.call("a", "echo", "{}")
	s.ok(err)
	_, err = s.call("a", "echo", "{}")
	s.refused(err, fault.LimitReached)
	if started := len(s.log.PIDs()); started != 1 || launch() != before {
		t.Errorf("the server was started %d times, want once", started)
	}
	s.editText(`"callsPerMinute": 1`, `"memory": "512MiB"`)
	if launch() == before {
		t.Error("want a limit on memory to restart the server")
	}
}

func TestAChecksTimeLimitStartsWhenItIsItsTurn(t *testing.T) {
	s := withOptions(t, `{"limits": {"callsAtOnce": 1}}`)
	echo := call.Request{Call: call.Call{Server: "a", Tool: "echo"}}
	first, err := s.Gate.Admit(t.Context(), person, echo)
	s.ok(err)
	waited, timed := false, false
	echo.Waiting = func() {
		if !waited {
			waited = true
			first.End(call.Reply{}.Record)
		}
	}
	echo.Deadline = func(ctx context.Context) (context.Context, context.CancelFunc) {
		timed = waited
		return context.WithCancel(ctx)
	}
	_, err = s.Gate.Send(t.Context(), call.Check(), echo)
	s.ok(err)
	if !timed {
		t.Error("want the time limit to start after the wait")
	}
}

func TestSavingACheckAsksOnlyAboutAGuess(t *testing.T) {
	s := withOptions(t, "{}")
	save := func(name, arguments string, confirmed bool) error {
		check := checks.Check{Name: name, Server: "a", Tool: "echo", ArgumentsJSON: arguments}
		return s.Checks.Save(t.Context(), check, confirmed)
	}
	s.ok(save("ordinary", `{"issueKey": "SHOP-77", "next_page_token": "b2Zmc2V0"}`, false))
	s.refused(save("shaped", `{"page_token": "sk-abcdefghijklmnopqrstuvwx"}`, false), fault.ConfirmationNeeded)
	s.refused(save("named", `{"api_key": "only-a-sample"}`, false), fault.ConfirmationNeeded)
	s.ok(save("named", `{"api_key": "only-a-sample"}`, true))

	saved, err := s.Checks.List()
	s.ok(err)
	text, err := os.ReadFile(saved.Path)
	s.ok(err)
	s.ok(os.WriteFile(saved.Path, []byte(strings.Replace(string(text), "SHOP-77", "SHOP-78", 1)), 0o600))
	s.refused(s.Checks.Save(t.Context(), saved.Checks[0], false), fault.FileChanged)
}

func TestClearingTheHistoryLeavesNoCopyOnShow(t *testing.T) {
	s := withOptions(t, "{}")
	check := checks.Check{Name: "echoes", Server: "a", Tool: "echo", ArgumentsJSON: `{"t":"teapot"}`}
	s.ok(s.Checks.Save(t.Context(), check, false))
	_, err := s.Checks.Run(t.Context(), checks.Test{})
	s.ok(err)
	s.ok(s.ClearHistory("a"))
	saved, err := s.Checks.List()
	s.ok(err)
	if events := s.Traffic.Page(traffic.Filter{Text: "teapot"}, 0, 1).Matched; events+len(saved.Results) > 0 {
		t.Errorf("%d events and %d results are left, want none", events, len(saved.Results))
	}
}

func TestAReviewMarksTheKeyThatChanged(t *testing.T) {
	s := newScene(t)
	write := func(key string) {
		s.outside(fileOf(`"a": {"command": "c", "env": {"API_KEY": "` + key + `", "DB_PASSWORD": "stays-the-same"}}`))
	}
	write("the-first-value")
	s.approve("a")
	write("the-second-value")
	review, err := s.Servers.Review(t.Context(), "a")
	s.ok(err)
	var marked []string
	for _, setting := range review.Settings {
		if setting.Changed {
			marked = append(marked, setting.Name)
		}
	}
	if !slices.Equal(marked, []string{"env.API_KEY"}) || strings.Contains(fmt.Sprint(review), "-value") {
		t.Errorf("want only the key marked, and still masked, got %v", review.Settings)
	}
}

func TestATrialCountsTheToolsOfTheSavedServer(t *testing.T) {
	s := newScene(t)
	url, _ := mcptest.ServeEverything(t, "streamableHttp", mcptest.FreePort(t))
	s.outside(fileOf(`"a": {"url": "` + url + `"}`))
	s.approve("a")
	s.ok(s.Servers.Connect(t.Context(), "a"))

	edit, err := s.Servers.Editor.Form("a")
	s.ok(err)
	trial := s.Servers.Editor.Try(t.Context(), edit)
	if saved, _ := s.Servers.Describe("a"); trial.Tools != saved.Tools {
		t.Errorf("a test counts %d tools, and the saved server %d", trial.Tools, saved.Tools)
	}
}

func TestARefusedConnectionIsNotCalledSent(t *testing.T) {
	s := newScene(t)
	server := httptest.NewUnstartedServer(&mcptest.Web{})
	// A call that is written to a connection which is just closing may have been sent.
	server.Config.SetKeepAlivesEnabled(false)
	server.Start()
	s.serves(`{"url": "` + server.URL + `"}`)
	s.ok(s.Servers.Connect(t.Context(), "x"))
	mcptest.Eventually(t, "the first probe is answered", func() bool {
		view, _ := s.Servers.Describe("x")
		return len(view.Samples) > 0
	})
	server.Close()
	run, _ := s.call("x", "echo", `{"message":"hello"}`)
	if run.Error == nil || !run.Error.Unsent {
		t.Errorf("want an error that says that nothing was sent, got %s", jsonc.Encode(run.Error))
	}
}

func TestAnEditIsVettedAndEachCallIsStoredAtOnce(t *testing.T) {
	s := withOptions(t, `{"tools": {"write": {"arguments": {"properties": {"n": {"maximum": 5}}}}}}`)
	model := &mcptest.Model{Script: []mcptest.Say{{Calls: []string{`a__write {"n":1}`, "a__hang {}", "a__erase {}"}}}}
	turn, stop := context.WithCancel(t.Context())
	defer stop()
	ended := s.talk(turn, listen(t, model), "Go.")
	s.callsAre(0, "asking asking asking")
	s.refused(s.Playground.Decide("c", 0, 0, chat.Decision{Run: true, ArgumentsJSON: `{"n":9}`}), fault.Denied)
	s.ok(s.Playground.Decide("c", 0, 0, chat.Decision{Run: true, ArgumentsJSON: `{"n":2}`}))
	s.ok(s.Playground.Decide("c", 0, 1, chat.Decision{Run: true}))

	// What is stored now is what a kill would leave.
	mcptest.Eventually(t, "each call is stored as it stands", func() bool {
		stored, _ := s.History.Conversation("c")
		reopened, err := chat.Load(stored)
		s.ok(err)
		steps, _, _ := reopened.Steps(0)
		calls := steps[0].Calls
		return len(calls) == 3 && calls[0].State == chat.Succeeded && calls[0].EditedJSON == `{"n":2}` &&
			calls[1].State == chat.Interrupted && strings.HasSuffix(calls[2].Result, "it did not run")
	})
	stop()
	s.refused(<-ended, fault.Cancelled)
}
