package desk

import (
	"cmp"
	"maps"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/call"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
)

// outcome is what a caller gets from a server: how many tools, and the result of a call or the failure.
type outcome struct {
	tools int
	text  string
}

const quirkArguments = `{"n":9007199254740993}`

func (s *scene) throughTheDesk() outcome {
	reply, err := s.Gate.Send(s.t.Context(), person, call.Request{
		Call: call.Call{Server: "x", Tool: "write", ArgumentsJSON: quirkArguments, SkipValidation: true},
	})
	if failure := cmp.Or(fault.From(err), reply.Err); failure != nil {
		return outcome{text: failure.Message + strings.Join(failure.Evidence(), "\n")}
	}
	server, _ := s.Servers.Describe("x")
	return outcome{server.Tools, string(reply.Result)}
}

func (s *scene) throughTheLauncher(isModern bool) outcome {
	l := s.launcher("x")
	inEra := modern
	if !isModern {
		inEra = func(params string) string { return params }
		if greeting := l.greet(); gjson.Get(greeting, "error").Exists() {
			return outcome{text: greeting}
		}
	}
	tools := gjson.Get(l.ask("1", "tools/list", inEra("{}")), "result.tools.#").Int()
	return outcome{int(tools), l.ask("2", "tools/call", inEra(`{"name":"write","arguments":`+quirkArguments+`}`))}
}

// What works in the window works in a client of either era, and what fails there fails with the same reason.
func TestMisbehavingServersFareTheSameOnEveryWay(t *testing.T) {
	all := mcptest.ToolCount
	works := func(tools int) outcome { return outcome{tools, `"structuredContent":` + quirkArguments} }
	anywhere := map[string]outcome{
		"": works(all), mcptest.SilentDiscover: works(all), mcptest.NullIDDiscover: works(all), mcptest.StringIDs: works(all),
		mcptest.Batches: works(all), mcptest.OldVersion: works(all), mcptest.NoPing: works(all), mcptest.SilentPing: works(all),
		mcptest.Paged: works(all), mcptest.CursorLoop: works(all), mcptest.EndlessCursor: works(all),
		mcptest.BrokenPage: works(3), mcptest.BadTools: works(all + 1), mcptest.NoTools: works(0),
	}
	quirks := map[string]map[string]outcome{
		"stdio": {
			mcptest.Chatty: works(all), mcptest.ExitDiscover: works(all), mcptest.StuckDiscover: works(all),
			mcptest.SlowStart: works(all), mcptest.Family: works(all),
			mcptest.CrashAtStart: {text: "KeyError: 'DATABASE_URL'"}, mcptest.Mute: {text: "no answer to"},
		},
		"http": {mcptest.Streams: works(all), mcptest.CutStream: works(all), mcptest.OldSSE: works(all)},
	}
	ways := map[string]func(*scene) outcome{
		"desk":          (*scene).throughTheDesk,
		"older client":  func(s *scene) outcome { return s.throughTheLauncher(false) },
		"modern client": func(s *scene) outcome { return s.throughTheLauncher(true) },
	}
	for transport, outcomes := range quirks {
		maps.Copy(outcomes, anywhere)
		for quirk, want := range outcomes {
			for way, use := range ways {
				t.Run(transport+" "+quirk+" "+way, func(t *testing.T) {
					s := newScene(t)
					s.serves(s.quirky(transport, quirk))
					if got := use(s); got.tools != want.tools || !strings.Contains(got.text, want.text) {
						t.Errorf("got %+v, want %+v", got, want)
					}
				})
			}
		}
	}
}

func (s *scene) quirky(transport, quirk string) string {
	options := ""
	switch quirk {
	case mcptest.Mute:
		options = `, "mcpdesk": {"timeout": "1s"}`
	case mcptest.SilentDiscover:
		options = `, "mcpdesk": {"timeout": "8s"}`
	}
	if transport == "stdio" {
		return s.local(options, quirk)
	}
	web := &mcptest.Web{Server: mcptest.Server{Quirks: []string{quirk}}}
	return `{"url": "` + listen(s.t, web) + `"` + options + "}"
}
