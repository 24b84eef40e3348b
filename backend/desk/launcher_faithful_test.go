package desk

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/mcptest"
)

func TestTheLauncherRepeatsNoCallWhateverItsToolDeclares(t *testing.T) {
	s := newScene(t)
	gateway := only(http.StatusGatewayTimeout, func(hit mcptest.Hit) bool { return hit.RPC != "tools/call" })
	s.serves(s.web(gateway))
	l := s.greeted("x")
	s.has(l.ask("1", "tools/list", "{}"), `"readOnlyHint":true`)
	s.has(l.call("echo", "{}"), "504", "it was not repeated")
	if tries := len(gateway.Hits("POST", "tools/call")); tries != 1 {
		t.Error(tries, "tries reached the server")
	}
}

func TestAServerThatForgetsEverySessionIsNotHammered(t *testing.T) {
	s := newScene(t)
	var forgets atomic.Bool
	web := only(http.StatusNotFound, func(hit mcptest.Hit) bool { return !forgets.Load() || hit.RPC != "tools/list" })
	s.serves(s.web(web))
	l := s.greeted("x")
	forgets.Store(true)
	// This client asks again whenever it has been told of a change.
	for lists := 0; lists == 0 || len(l.told) > 0; lists++ {
		if lists > 5 {
			t.Fatal("the notices go on")
		}
		l.told = nil
		s.has(l.ask("1", "tools/list", "{}"), `"error"`)
	}
}

func TestAnEarlyRequestDoesNotHideTheClientFromTheServer(t *testing.T) {
	for _, method := range []string{"ping", "tools/list"} {
		t.Run(method, func(t *testing.T) {
			s := newScene(t)
			s.serves(s.local(""))
			l := s.launcher("x")
			s.has(l.ask("9", method, "{}"), `"result"`)
			l.greet()
			s.has(strings.Join(s.log.Messages(), ""), `"capabilities":{"elicitation"`)
		})
	}
}

func TestWhatBothSidesAcceptPasses(t *testing.T) {
	s := newScene(t)
	web := &mcptest.Web{}
	s.serves(s.web(web))
	l := s.launcher("x")
	s.has(l.greetIn("2025-09-01"), `"protocolVersion":"2025-09-01"`)
	s.has(l.call("raw", `{"members":"\"result\":null"}`), `"result":null`)
	s.has(web.Hits("POST", "tools/call")[0].Header.Get("Mcp-Protocol-Version"), "2025-09-01")

	const ping = `{"jsonrpc":"2.0","method":"ping","id":`
	l.say(`[` + ping + `1},{"jsonrpc":"2.0","method":"notifications/other"},` + ping + `2}]`)
	if replies := l.next(); gjson.Get(replies, "#").Int() != 2 {
		t.Error(replies)
	}
}

func TestARefusedHandshakeKeepsItsCodeAndData(t *testing.T) {
	s := newScene(t)
	s.serves(s.web(&mcptest.Web{Intercept: func(w http.ResponseWriter, hit mcptest.Hit) bool {
		const refusal = `"error":{"code":-32602,"message":"too old","data":{"supported":["2031"]}}`
		return hit.RPC == "initialize" && hit.Reply(w, refusal)
	}}))
	s.has(s.launcher("x").greet(), `"code":-32602`, "too old", `"data":{"supported":["2031"]}`)
}

func TestAStreamThatCannotBeResumedFailsItsCallAlone(t *testing.T) {
	s := newScene(t)
	goOn := make(chan struct{})
	s.serves(s.web(&mcptest.Web{
		Server: mcptest.Server{Quirks: []string{mcptest.CutStream}},
		Intercept: func(w http.ResponseWriter, hit mcptest.Hit) bool {
			if hit.RPC == "resources/read" {
				<-goOn
				return hit.Reply(w, `"result":{"contents":[]}`)
			}
			if hit.Method == http.MethodGet {
				w.WriteHeader(http.StatusMethodNotAllowed)
			}
			return hit.Method == http.MethodGet
		},
	}))
	l := s.greeted("x")
	l.send("1", "resources/read", `{"uri":"tea://slow"}`)
	cut := l.call("write", "{}")
	close(goOn)
	s.has(cut, "resuming it was refused", "outcome of the call is unknown")
	s.has(l.reply(), `"id":1,"result"`)
}

func TestASubscriptionOutlastsItsServerAndBeingDisabled(t *testing.T) {
	s := newScene(t)
	web := &mcptest.Web{Intercept: func(w http.ResponseWriter, hit mcptest.Hit) bool {
		switch {
		case hit.Method != http.MethodGet:
			return hit.RPC == "resources/subscribe" && hit.Reply(w, `"result":{}`)
		case hit.N == 1:
			w.Header().Set("Content-Type", "text/event-stream")
		case hit.N == 2:
			w.WriteHeader(http.StatusNotFound)
		}
		return hit.N <= 2
	}}
	s.serves(s.web(web))
	l := s.greeted("x")
	s.has(l.ask("1", "resources/subscribe", `{"uri":"tea://a"}`), `"result"`)
	subscribed := func(times int) func() bool {
		return func() bool { return len(web.Hits("POST", "resources/subscribe")) == times }
	}
	mcptest.Eventually(t, "the lost session is replaced unasked", subscribed(2))

	s.ok(s.Servers.Editor.SetDisabled("x", true))
	s.has(l.call("echo", "{}"), "disabled")
	s.ok(s.Servers.Editor.SetDisabled("x", false))
	mcptest.Eventually(t, "the server is told again", subscribed(3))
}

func TestATaskHoldsUpARestartAndOtherRequestsAreToldSo(t *testing.T) {
	s := newScene(t)
	entry := func(folder string) string {
		return fmt.Sprintf(`{"command": "node", "args": [%s], "cwd": %q, "mcpdesk": {"timeout": "8s"}}`,
			jsonc.Quote(mcptest.Everything(t)), folder)
	}
	s.serves(entry("."))
	l := s.greeted("x")
	var task gjson.Result
	// The reference server adds this tool a moment after the handshake.
	mcptest.Eventually(t, "a task starts", func() bool {
		started := l.ask("1", "tools/call", `{"name":"simulate-research-query","arguments":{"topic":"tea"},"task":{"ttl":60000}}`)
		task = gjson.Get(started, "result.task.taskId")
		return task.Exists()
	})
	s.serves(entry("/"))
	s.has(l.call("echo", `{"message":"early"}`), "has to restart")
	s.has(l.ask("2", "tasks/result", `{"taskId":`+task.Raw+`}`), `"result"`, "tea")
	s.has(l.call("echo", `{"message":"later"}`), "Echo: later")
}
