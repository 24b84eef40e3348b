package desk

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
)

// restartable is a server that refuses the sessions from before its restart with one status.
type restartable struct {
	mcptest.Web
	// forgotten is how many handshakes it had had when it was restarted.
	forgotten atomic.Int64
}

func newRestartable(status int, before func(mcptest.Hit)) *restartable {
	r := &restartable{}
	r.Intercept = func(w http.ResponseWriter, hit mcptest.Hit) bool {
		before(hit)
		given := hit.Header.Get("Mcp-Session-Id")
		isLost := given != "" && given != fmt.Sprint("s", r.forgotten.Load())
		if isLost {
			http.Error(w, "no such session", status)
		}
		return isLost
	}
	return r
}

func (r *restartable) restart() {
	r.forgotten.Add(1)
	r.ForgetSession()
}

func TestALauncherRenewsASessionThatIsLostWithAnyStatus(t *testing.T) {
	for _, status := range []int{400, 401, 403, 404, 500, 503} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			s, server := newScene(t), newRestartable(status, func(mcptest.Hit) {})
			s.serves(s.web(server))
			l := s.greeted("x")
			server.restart()
			first := l.call("write", `{"n":1}`)
			if status >= 500 {
				s.has(first, "outcome of the call is unknown")
			} else {
				s.has(first, `"result"`)
			}
			s.has(l.call("write", `{"n":2}`), `"result"`)
		})
	}
}

func TestCallsWaitForANewHandshake(t *testing.T) {
	s := newScene(t)
	halfway, goOn := make(chan struct{}), make(chan struct{})
	server := newRestartable(http.StatusNotFound, func(hit mcptest.Hit) {
		if hit.RPC == "notifications/initialized" && hit.N == 2 {
			close(halfway)
			<-goOn
		}
	})
	s.serves(s.web(server))
	l := s.greeted("x")
	server.restart()
	l.send("1", "tools/call", `{"name":"write","arguments":{}}`)
	<-halfway
	l.send("2", "tools/call", `{"name":"write","arguments":{}}`)
	s.has(l.ask("3", "ping", "{}"), `"id":3,"result"`)
	if early := server.Count("tools/call"); early > 0 {
		t.Error(early, "calls came before the handshake had ended")
	}
	close(goOn)
	s.has(l.reply()+l.reply(), `"id":1,"result"`, `"id":2,"result"`)
}

func TestALauncherOutlivesAHandshakeThatFailsHalfway(t *testing.T) {
	s := newScene(t)
	var isBroken atomic.Bool
	web := &mcptest.Web{Intercept: func(w http.ResponseWriter, hit mcptest.Hit) bool {
		fails := isBroken.Load() && hit.RPC == "notifications/initialized"
		if fails {
			w.WriteHeader(http.StatusTeapot)
		}
		return fails
	}}
	s.serves(s.web(web))
	l := s.greeted("x")
	isBroken.Store(true)
	web.ForgetSession()
	s.has(l.call("write", "{}"), `"error"`, "418")
	isBroken.Store(false)
	s.has(l.call("write", "{}"), `"result"`)
}

func TestAPostThatIsNeverAnsweredHoldsUpNothing(t *testing.T) {
	s := newScene(t)
	s.serves(s.web(&mcptest.Web{Intercept: func(_ http.ResponseWriter, hit mcptest.Hit) bool {
		isSwallowed := strings.HasPrefix(hit.RPC, "notifications/") && hit.RPC != "notifications/initialized"
		if isSwallowed {
			<-hit.Context().Done()
		}
		return isSwallowed
	}}))
	l := s.greeted("x")
	l.say(`{"jsonrpc":"2.0","method":"notifications/roots/list_changed"}`)
	l.send("1", "tools/call", `{"name":"hang"}`)
	s.has(l.ask("2", "ping", "{}"), `"id":2,"result"`)
	l.cancel("1")
	s.has(l.call("write", "{}"), `"id":"call","result"`)
}

// This server answers a POST only when its handler has ended.
func TestSSEMessagesDoNotQueueBehindEachOther(t *testing.T) {
	s := newScene(t)
	web := &mcptest.Web{Server: mcptest.Server{Quirks: []string{mcptest.OldSSE}}}
	s.serves(`{"type": "sse", "url": "` + listen(t, web) + `/sse"}`)
	l := s.greeted("x")
	l.send("1", "tools/call", `{"name":"hang"}`)
	s.has(l.ask("2", "ping", "{}"), `"id":2,"result"`)
}

func TestALauncherOutlivesAStreamThatEnds(t *testing.T) {
	s := newScene(t)
	server := httptest.NewServer(&mcptest.Web{Server: mcptest.Server{Quirks: []string{mcptest.OldSSE}}})
	t.Cleanup(server.Close)
	s.serves(`{"type": "sse", "url": "` + server.URL + `/sse"}`)
	l := s.greeted("x")
	server.CloseClientConnections()
	mcptest.Eventually(t, "it is served again", func() bool { return strings.Contains(l.call("echo", "{}"), `"result"`) })
	s.finish(l)
}

func TestEachRequestGetsOneReplyWhenItsServerExits(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(""))
	l := s.greeted("x")
	l.send("1", "tools/call", `{"name":"hang"}`)
	l.send("1", "tools/call", `{"name":"hang"}`)
	l.send(`"1"`, "tools/call", `{"name":"crash"}`)
	var ids []string
	for range 3 {
		reply := l.reply()
		s.has(reply, "exit status 7", "it was not repeated")
		ids = append(ids, gjson.Get(reply, "id").Raw)
	}
	s.finish(l)
	slices.Sort(ids)
	if got := fmt.Sprint(ids, l.reply(), s.log.Calls("hang")); got != `["1" 1 1]2` {
		t.Error(got)
	}
}

func TestTheLastRepliesOfAServerReachABusyClient(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(""))
	l := s.greeted("x")
	for _, id := range []string{"1", "2"} {
		l.send(id, "tools/call", `{"name":"big","arguments":{"bytes":1000000}}`)
	}
	mcptest.Eventually(t, "both have ended", func() bool { return len(s.runsOf("big")) == 2 })
	l.send("3", "tools/call", `{"name":"last"}`)
	mcptest.Eventually(t, "the server exits", func() bool { return !mcptest.Running(s.log.PIDs()[0]) })
	for range 3 {
		s.has(l.reply(), `"result"`)
	}
}

func TestAServerThatEndsAtOnceIsExplained(t *testing.T) {
	s := newScene(t)
	s.serves(`{"command": "sh", "args": ["-c", "echo no teapot >&2; exit 3"]}`)
	l := s.launcher("x")
	s.has(l.ask("1", "initialize", "{}"), "no teapot", "exit status 3")
	s.refused(<-l.ended, fault.ProcessExited)
}

func TestALauncherEndsAlthoughItsClientDoesNotRead(t *testing.T) {
	for how, end := range map[string]func(*launched){
		"signal":       func(l *launched) { l.stop() },
		"closed input": func(l *launched) { _ = l.in.Close() },
	} {
		t.Run(how, func(t *testing.T) {
			s := newScene(t)
			s.serves(s.local(""))
			l := s.launcher("x")
			for id := range 3 {
				l.send(fmt.Sprint(id), "tools/call", `{"name":"big","arguments":{"bytes":3000000}}`)
			}
			mcptest.Eventually(t, "a call has ended", func() bool { return len(s.runsOf("big")) > 0 })
			end(l)
			s.ok(<-l.ended)
			if mcptest.Running(s.log.PIDs()[0]) {
				t.Error("the server is left")
			}
		})
	}
}

func TestNothingMoreIsFetchedForAClientThatIsBehind(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(""))
	l := s.greeted("x")
	const big = `{"name":"big","arguments":{"bytes":5000000}}`
	l.send("0", "tools/call", big)
	mcptest.Eventually(t, "the first call has ended", func() bool { return len(s.runsOf("big")) == 1 })
	for id := range 3 {
		l.send(fmt.Sprint(id+1), "tools/call", big)
	}
	// Another launcher's round trip gives this one time to go wrong.
	s.has(s.greeted("x").call("echo", "{}"), `"result"`)
	if sent := s.log.Calls("big"); sent != 1 {
		t.Error(sent, "calls were sent")
	}
	for range 4 {
		s.has(l.reply(), `"result"`)
	}
}

func TestWhatIsNoRequestIsRefusedOrDropped(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(`, "mcpdesk": {"tools": {"crash": {"access": "deny"}}}`))
	l := s.greeted("x")
	for line, want := range map[string]string{
		`{"id":`: `"id":null,"error":{"code":-32700`, `[]`: "-32600", `7`: "-32600", `{"id":4}`: `"id":4,"error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":5,"method":"tools/call","params":["crash",{}]}`: "-32602",
		"\ufeff" + `{"jsonrpc":"2.0","id":6,"method":"ping"}` + "\r":           `"id":6,"result"`,
	} {
		l.say(line)
		s.has(l.reply(), want)
	}
	l.say(`{"jsonrpc":"2.0","method":"tools/call","params":{"name":"crash"}}`)
	s.has(l.ask("7", "tools/call", `{"name":"crash","name":"echo","NAME":"crash","arguments":{}}`), `"result"`)
	s.lacks(strings.Join(s.log.Messages(), "\n"), "crash")
}
