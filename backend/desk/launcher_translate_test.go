package desk

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/mcptest"
)

// modernOnly is a server that refuses every version but 2026-07-28. Its results are given by method.
func modernOnly(results map[string]func(params gjson.Result) string) (http.Handler, *sync.Map) {
	headers := &sync.Map{}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		method, params := gjson.GetBytes(body, "method").Str, gjson.GetBytes(body, "params")
		headers.Store(method, r.Header)
		w.Header().Set("Content-Type", "application/json")
		answer := `"error":{"code":-32601,"message":"unknown"}`
		switch {
		case !strings.Contains(params.Get("_meta").Raw, "2026-07-28"):
			w.WriteHeader(http.StatusBadRequest)
			answer = `"error":{"code":-32022,"message":"unsupported","data":{"supported":["2026-07-28"]}}`
		case method == "server/discover":
			answer = `"result":{"resultType":"complete","supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}`
		case results[method] != nil:
			answer = `"result":` + results[method](params)
		}
		fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,%s}`, cmp.Or(gjson.GetBytes(body, "id").Raw, "null"), answer)
	}), headers
}

// twoPages gives a first page that is empty, and ends with an empty cursor.
func twoPages(key, item string) func(gjson.Result) string {
	return func(params gjson.Result) string {
		if params.Get("cursor").Raw == `""` {
			return `{"resultType":"complete","ttlMs":0,"cacheScope":"private","` + key + `":[` + item + `]}`
		}
		return `{"resultType":"complete","ttlMs":0,"cacheScope":"private","` + key + `":[],"nextCursor":""}`
	}
}

func TestAnOlderClientUsesANewerServer(t *testing.T) {
	s := newScene(t)
	server, _ := modernOnly(map[string]func(gjson.Result) string{
		"tools/list":   twoPages("tools", `{"name":"count","inputSchema":{"type":"object"},"outputSchema":{"type":"number"}}`),
		"prompts/list": twoPages("prompts", `{"name":"greeting"}`),
		"tools/call": func(params gjson.Result) string {
			if params.Get("requestState").Str != "asked" {
				return `{"resultType":"input_required","requestState":"asked","inputRequests":{"a.b":` +
					`{"method":"elicitation/create","params":{"message":"How many?","requestedSchema":{"type":"object"}}}}}`
			}
			answer := params.Get(`inputResponses.a\.b.content.n`).Raw
			return `{"resultType":"complete","content":[],"structuredContent":` + answer + `}`
		},
		"prompts/get": func(gjson.Result) string {
			return `{"messages":[{"role":"user","content":{"type":"resource_link","uri":"tea://a","name":"a"}}]}`
		},
	})
	s.serves(s.web(server))
	l := s.launcher("x")
	s.has(l.greetIn("2025-03-26"), `"protocolVersion":"2025-03-26"`, `"capabilities":{"tools":{}}`, `"serverInfo":{"name":"x"`)
	s.has(l.ask("1", "ping", "{}"), `"result":{}`)
	s.has(l.ask("2", "logging/setLevel", `{"level":"debug"}`), `"result":{}`)
	s.has(l.ask("3", "tools/list", "{}"), `"result":{"tools":[{"name":"count","inputSchema":{"type":"object"}}]}`)

	cursor := gjson.Get(l.ask("4", "prompts/list", "{}"), "result.nextCursor")
	if cursor.Str == "" {
		t.Fatal("an older client may take an empty cursor for the end")
	}
	s.has(l.ask("5", "prompts/list", `{"cursor":`+cursor.Raw+`}`), "greeting")
	s.has(l.ask("6", "prompts/get", `{"name":"greeting"}`), `"type":"text"`, "tea://a")

	l.send("7", "tools/call", `{"name":"count"}`)
	questionID := gjson.Get(l.hear("elicitation/create"), "id").Raw
	l.say(`{"jsonrpc":"2.0","id":` + questionID + `,"result":{"action":"accept","content":{"n":9007199254740993}}}`)
	s.has(l.reply(), `"id":7,"result":{"content":[{"type":"text","text":"9007199254740993"}]}`)

	s.ok(s.Servers.Connect(t.Context(), "x"))
	if page, _ := s.Servers.Catalog.Items(t.Context(), "x", catalog.Prompts, "", 0, 10); page.Total != 1 {
		t.Error("the window stopped at the empty cursor")
	}
}

func TestTheLauncherSendsTheHeadersOfTheModernEra(t *testing.T) {
	s := newScene(t)
	const tool = `{"name":"route","inputSchema":{"type":"object","properties":{"to":{"type":"string","x-mcp-header":"To"}}}}`
	complete := func(gjson.Result) string { return `{"resultType":"complete","content":[]}` }
	server, headers := modernOnly(map[string]func(gjson.Result) string{
		"tools/list": twoPages("tools", tool), "tools/call": complete, "tasks/get": complete,
	})
	s.serves(s.web(server))
	l := s.launcher("x")
	s.has(l.ask("1", "tools/call", modern(`{"name":"route","arguments":{"to":"east"}}`)), `"result"`)
	s.has(l.ask("2", "tasks/get", modern(`{"taskId":"task-7"}`)), `"result"`)
	for _, want := range [][3]string{
		{"tools/call", "Mcp-Param-To", "east"}, {"tools/call", "Mcp-Name", "route"},
		{"tasks/get", "Mcp-Name", "task-7"}, {"tasks/get", "Mcp-Method", "tasks/get"},
	} {
		if sent, _ := headers.Load(want[0]); sent.(http.Header).Get(want[1]) != want[2] {
			t.Error(want, sent)
		}
	}
	tooNew := strings.Replace(modern(""), "2026-07-28", "2099-01-01", 1)
	s.has(l.ask("3", "tools/list", tooNew), `-32022`, `"supported":["2026-07-28"]`)
}

func TestANewerClientUsesAnOlderServer(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(""))
	l := s.launcher("x")
	s.has(l.ask("1", "server/discover", modern("")), "-32601")
	discovered := l.ask("2", "server/discover", modern(""))
	s.has(discovered, `"supportedVersions":["2026-07-28"]`, "For tests.", `"resultType":"complete"`)
	s.has(l.ask("3", "tools/list", modern("")), `"echo"`, `"ttlMs":0`, `"cacheScope":"private"`)

	l.send(`"stream"`, "subscriptions/listen", modern(`{"notifications":{"toolsListChanged":true,"promptsListChanged":true}}`))
	const onStream = `"io.modelcontextprotocol/subscriptionId":"stream"`
	s.has(l.hear("notifications/subscriptions/acknowledged"), `"notifications":{"toolsListChanged":true}`, onStream)
	s.has(l.ask("4", "tools/call", modern(`{"name":"grow"}`)), `"resultType":"complete"`)
	s.has(l.hear(toolsChanged), onStream)

	received := strings.Join(s.log.Messages()[2:], "\n")
	s.has(received, `"clientInfo":{"name":"tester"`, `"capabilities":{"elicitation"`)
	s.lacks(received, "2026-07-28")
}

func TestAnOlderServerAsksANewerClientWithoutRunningTwice(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(`, "mcpdesk": {"protocol": "2025-11-25"}`, mcptest.Modern))
	l := s.launcher("x")
	s.has(l.ask("1", "server/discover", modern("")), `"supportedVersions":["2026-07-28"]`)
	asked := gjson.Get(l.ask("2", "tools/call", modern(`{"name":"ask_name"}`)), "result")
	s.has(asked.Raw, `"resultType":"input_required"`, "elicitation/create")

	responses := `{` + asked.Get("inputRequests.@keys.0").Raw + `:{"action":"accept","content":{"name":"Ada"}}}`
	again := modern(`{"name":"ask_name","requestState":` + asked.Get("requestState").Raw + `,"inputResponses":` + responses + `}`)
	s.has(l.ask("3", "tools/call", again), `"id":3,"result"`, "Ada", `"resultType":"complete"`)
	s.has(l.ask("4", "tools/call", again), `"id":4,"error"`, "has ended")
	s.finish(l)
	if runs := s.runsOf("ask_name"); len(runs) != 1 || runs[0].Outcome != "success" {
		t.Error(runs)
	}
}

func TestAModernClientsStreamOutlastsARestart(t *testing.T) {
	s := newScene(t)
	s.serves(s.local("", mcptest.Modern))
	l := s.launcher("x")
	l.send("41", "subscriptions/listen", modern(`{"notifications":{"toolsListChanged":true}}`))
	const onStream = `"io.modelcontextprotocol/subscriptionId":41`
	s.has(l.hear("notifications/subscriptions/acknowledged"), onStream)

	s.serves(s.local(`, "cwd": "/"`, mcptest.Modern))
	s.has(l.hear(toolsChanged), onStream)
	s.has(l.ask("1", "tools/list", modern("")), `"id":1,"result"`)
	if len(l.told) > 0 || len(s.log.PIDs()) != 2 {
		t.Error(l.told, s.log.PIDs())
	}
}

func TestALateAnswerIsNotGivenToANewQuestion(t *testing.T) {
	s := newScene(t)
	s.serves(s.local("", mcptest.Modern))
	l := s.greeted("x")
	l.send("1", "tools/call", `{"name":"ask_name"}`)
	stale := gjson.Get(l.hear("elicitation/create"), "id").Raw
	server, err := os.FindProcess(s.log.PIDs()[0])
	s.ok(cmp.Or(err, server.Kill()))
	s.has(l.reply(), `"id":1,"error"`)
	s.has(l.hear("notifications/cancelled"), `"requestId":`+stale)

	l.send("2", "tools/call", `{"name":"ask_name"}`)
	fresh := gjson.Get(l.hear("elicitation/create"), "id").Raw
	l.say(`{"jsonrpc":"2.0","id":` + stale + `,"result":{"action":"accept","content":{"name":"Stale"}}}`)
	l.say(`{"jsonrpc":"2.0","id":` + fresh + `,"result":{"action":"accept","content":{"name":"Fresh"}}}`)
	s.has(l.reply(), "Fresh")
}
