package desk

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpdesk/backend/call"
	"mcpdesk/backend/catalog"
	"mcpdesk/backend/demo"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/servers"
	"mcpdesk/backend/traffic"
	"mcpdesk/backend/window"
)

// answering calls a tool, and lets reply deal with the question that comes of it.
func (s *scene) answering(server, tool, arguments string, reply func(servers.Question)) string {
	s.t.Helper()
	var run window.Run
	var calling sync.WaitGroup
	calling.Go(func() { run, _ = s.call(server, tool, arguments) })
	mcptest.Eventually(s.t, "the server asks", func() bool { return len(s.Questions.List()) > 0 })
	reply(s.Questions.List()[0])
	if calling.Wait(); run.Outcome != "success" || len(s.Questions.List()) > 0 {
		s.t.Fatal(run.Outcome, run.Error, run.Parts)
	}
	return run.Parts[len(run.Parts)-1].Text
}

func TestAFormIsAnsweredInBothErasHoweverLongItTakes(t *testing.T) {
	for _, era := range []string{"2026-07-28", "2025-11-25"} {
		t.Run(era, func(t *testing.T) {
			s := newScene(t)
			options := fmt.Sprintf(`{"protocol": %q, "timeout": "2s"}`, era)
			self := jsonc.Quote(os.Args[0])
			s.outside(fileOf(`"d": {"command": ` + self + `, "args": ["mcptest", "modern"], "mcpdesk": ` + options + `}`))
			s.approve("d")
			got := s.answering("d", "ask_name", "{}", func(q servers.Question) {
				if q.Kind != "form" || q.Server != "d" || !strings.Contains(q.SchemaJSON, `"cups"`) {
					t.Error(q)
				}
				noCups := servers.Answer{Action: "accept", Content: `{"cups": 0}`}
				s.refused(s.Questions.Answer(q.ID, noCups), fault.ArgumentsInvalid)
				time.Sleep(2500 * time.Millisecond)
				s.ok(s.Questions.Answer(q.ID, servers.Answer{Action: "accept", Content: `{"name": "Ada"}`}))
			})
			if !strings.Contains(got, "Cups for Ada: 1.") {
				t.Error(got)
			}
			decline := func(q servers.Question) { s.ok(s.Questions.Answer(q.ID, servers.Answer{Action: "decline"})) }
			s.has(s.answering("d", "ask_name", "{}", decline), "(decline)")
		})
	}
}

func TestTheReferenceServerGetsSamplingURLsRootsAndALogLevel(t *testing.T) {
	s := newScene(t)
	visited := make(chan string, 1)
	page := listen(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { visited <- r.URL.Path }))
	program := jsonc.Quote(mcptest.Everything(t))
	s.outside(fileOf(`"e": {"command": "node", "args": [` + program + `], "mcpdesk": {"roots": ["my data"]}}`))
	s.approve("e")
	got := s.answering("e", "trigger-sampling-request", `{"prompt": "Name a tea"}`, func(q servers.Question) {
		if q.Kind != "sampling" || !strings.Contains(q.Messages[0].Text, "Name a tea") {
			t.Error(q)
		}
		s.ok(s.Questions.Answer(q.ID, servers.Answer{Action: "accept", Content: "Oolong"}))
	})
	if !strings.Contains(got, "Oolong") {
		t.Error(got)
	}
	s.answering("e", "trigger-url-elicitation", `{"url": "`+page+`/consent"}`, func(q servers.Question) {
		if q.Kind != "url" || len(visited) > 0 {
			t.Error(q)
		}
		s.ok(s.Questions.Answer(q.ID, servers.Answer{Action: "accept"}))
	})
	if path := <-visited; path != "/consent" {
		t.Error(path)
	}
	if run, _ := s.call("e", "get-roots-list", "{}"); !strings.Contains(run.Parts[0].Text, "file://"+s.root+"/my%20data") {
		t.Error(run.Parts)
	}

	const uri = "demo://resource/dynamic/text/1"
	s.ok(s.Servers.Catalog.SetLogLevel(t.Context(), "e", "debug"))
	s.ok(s.Servers.Catalog.Subscribe(t.Context(), "e", uri, true))
	s.ok(s.Servers.Reconnect(t.Context(), "e"))
	for _, method := range []string{"logging/setLevel", "resources/subscribe"} {
		if page := s.Traffic.Page(traffic.Filter{Kinds: []string{"sent"}, Text: method}, 0, 10); page.Matched != 2 {
			t.Error(method, "should be sent again after reconnecting:", page)
		}
	}
	mcptest.Eventually(t, "a log message shows", func() bool {
		rows := s.Traffic.Page(traffic.Filter{Kinds: []string{"log"}, Text: "subscribe"}, 0, 1).Rows
		return len(rows) > 0 && rows[0].Level == "info"
	})
}

func TestAPageThatMustBeVisitedFirstIsOffered(t *testing.T) {
	s := newScene(t)
	visited := make(chan struct{}, 1)
	page := listen(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visited <- struct{}{} }))
	s.outside(fileOf(s.entry("a", "1")))
	s.approve("a")
	ended := make(chan window.Run)
	go func() {
		refusal := `"error":{"code":-32042,"message":"m","data":{"elicitations":[{"mode":"url","url":"` + page + `"}]}}`
		run, _ := s.call("a", "raw", rawArguments(refusal))
		ended <- run
	}()
	mcptest.Eventually(t, "the page is offered", func() bool { return len(s.Questions.List()) > 0 })
	s.ok(s.Questions.Answer(s.Questions.List()[0].ID, servers.Answer{Action: "accept"}))
	if run := <-ended; len(visited) != 1 || !strings.Contains(run.Error.Hint, "run it again") || s.log.Count("tools/call") != 1 {
		t.Error(run.Error)
	}
}

//nolint:staticcheck // Logging is deprecated, but servers use it.
func TestAModernServersResourcesAndLog(t *testing.T) {
	s := newScene(t)
	subscribed := make(chan struct{}, 10)
	server := mcp.NewServer(&mcp.Implementation{Name: "m"}, &mcp.ServerOptions{
		PageSize:           1,
		SubscribeHandler:   func(context.Context, *mcp.SubscribeRequest) error { subscribed <- struct{}{}; return nil },
		UnsubscribeHandler: func(context.Context, *mcp.UnsubscribeRequest) error { return nil },
	})
	read := func(ctx context.Context, r *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		_ = r.Session.Log(ctx, &mcp.LoggingMessageParams{Level: "debug", Data: "reading"})
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: r.Params.URI, Text: r.Params.URI}}}, nil
	}
	server.AddResource(&mcp.Resource{URI: "tea://a", Name: "a"}, read)
	server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: "tea://find/{name}{?page}", Name: "find"}, read)
	s.outside(fileOf(remote("m", listen(t, stateless(server)), "")))
	s.approve("m")
	count := func() int {
		page, _ := s.Servers.Catalog.Items(t.Context(), "m", catalog.Resources, "", 0, 10)
		return page.Total
	}
	if count() != 1 {
		t.Fatal("one resource should be listed")
	}
	templates, _ := s.Servers.Catalog.Items(t.Context(), "m", catalog.Templates, "", 0, 10)
	s.ok(s.Servers.Catalog.SetLogLevel(t.Context(), "m", "debug"))
	template := templates.Items[0]
	ref := servers.Ref{Server: "m", Kind: catalog.Templates, ID: template.ID, Values: map[string]string{"name": "a/b 茶"}}
	run, _ := s.Runs.Open(t.Context(), "run", ref)
	const want = "[{name  true} {page  false}]tea://find/a%2Fb%20%E8%8C%B6"
	if got := fmt.Sprint(template.Arguments, run.Parts[0].Text); got != want {
		t.Error(got)
	}
	if got := steps(s.Traffic.Timeline(run.TraceID)); !strings.Contains(got, "log notifications/message") {
		t.Error(got)
	}
	s.ok(s.Servers.Catalog.Subscribe(t.Context(), "m", "tea://a", true))
	<-subscribed
	mcptest.Eventually(t, "the update and the new resource are heard of", func() bool {
		server.AddResource(&mcp.Resource{URI: "tea://b", Name: "b"}, read)
		_ = server.ResourceUpdated(t.Context(), &mcp.ResourceUpdatedNotificationParams{URI: "tea://a"})
		time.Sleep(50 * time.Millisecond)
		_, heard := s.topics.Load("resource:m\ntea://a")
		return heard && count() == 2
	})
	s.ok(s.Close())
}

func stateless(server *mcp.Server) http.Handler {
	options := &mcp.StreamableHTTPOptions{Stateless: true}
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)
}

func TestCurlScriptsReallyWork(t *testing.T) {
	s := newScene(t)
	const key, text = "k3y'$(x)-planted", "it's \"$HOME\" `x` \\ 茶 ${input:key}"
	sse, _ := mcptest.ServeEverything(t, "sse", mcptest.FreePort(t))
	legacy, _ := mcptest.ServeEverything(t, "streamableHttp", mcptest.FreePort(t))
	server := demo.New()
	schema := json.RawMessage(`{"type":"object","properties":{"message":{"type":"string","x-mcp-header":"Message"}}}`)
	echo := func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		content := []mcp.Content{&mcp.TextContent{Text: "Echo"}}
		return &mcp.CallToolResult{Content: content, StructuredContent: r.Params.Arguments}, nil
	}
	server.AddTool(&mcp.Tool{Name: "echo", InputSchema: schema}, echo)
	handler := stateless(server)
	modern := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") == key {
			handler.ServeHTTP(w, r)
		}
	}))
	const headers = `, "headers": {"X-Key": "${input:key}"}`
	s.outside(fileOf(remote("sse", sse, headers), remote("legacy", legacy, headers), remote("modern", modern, headers)))
	s.set("key", key)
	for _, name := range []string{"sse", "legacy", "modern"} {
		s.ok(s.Servers.Connect(t.Context(), name))
		arguments := `{"message": ` + jsonc.Quote(text) + `}`
		script, err := s.Gate.CopyAs(t.Context(), "curl", call.Call{Server: name, Tool: "echo", ArgumentsJSON: arguments})
		s.ok(err)
		shell := exec.CommandContext(t.Context(), "sh", "-c", script)
		shell.Env = append(os.Environ(), "MCP_INPUT_KEY="+key, "no_proxy=*")
		out, err := shell.CombinedOutput()
		var reply any
		_, data, _ := strings.Cut(string(out), "data: {")
		_ = json.NewDecoder(strings.NewReader("{" + data)).Decode(&reply)
		if err != nil || strings.Contains(script, "planted") || !strings.Contains(fmt.Sprint(reply), "Echo") ||
			!strings.Contains(fmt.Sprint(reply), text) {
			t.Errorf("%s\n%s\n%v", script, out, err)
		}
	}
	c := call.Call{Server: "legacy", Tool: "echo", ArgumentsJSON: `{"message": "a'b ` + key + `"}`}
	line, _ := s.Gate.CopyAs(t.Context(), "command", c)
	if want := `call --args '{"message":"a'\''b '"${MCP_INPUT_KEY:?}"'"}' legacy echo`; !strings.HasSuffix(line, want) {
		t.Error(line)
	}
	if message, _ := s.Gate.CopyAs(t.Context(), "message", c); !json.Valid([]byte(message)) ||
		!strings.Contains(message, `"a'b ${input:key}"`) {
		t.Error(message)
	}
	s.ok(s.Close())
}
