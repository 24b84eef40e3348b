package session

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.uber.org/goleak"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/transport"
)

func TestMain(m *testing.M) {
	mcptest.ServeIfAsked()
	goleak.VerifyTestMain(m)
}

func open(t *testing.T, e *config.Entry, watch bool) *Session {
	s := New(Options{Watch: watch, Resolve: func(context.Context) (transport.Spec, error) {
		return transport.Spec{Entry: e, Workspace: e.Cwd, Environ: os.Environ()}, nil
	}})
	t.Cleanup(func() { <-s.Close() })
	return s
}

func local(t *testing.T, quirks ...string) (*config.Entry, mcptest.Log) {
	dir := t.TempDir()
	log := filepath.Join(dir, "log")
	return &config.Entry{
		Transport: config.Stdio, Command: os.Args[0], Args: append([]string{mcptest.Marker}, quirks...), Cwd: dir,
		Env: []config.Pair{{Key: mcptest.LogVariable, Value: log}},
	}, mcptest.Log(log)
}

func serve(t *testing.T, handler http.Handler) *config.Entry {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &config.Entry{Transport: config.HTTP, Stated: true, URL: server.URL + "/mcp"}
}

func web(quirks ...string) *mcptest.Web { return &mcptest.Web{Server: mcptest.Server{Quirks: quirks}} }

func connect(t *testing.T, s *Session) Status {
	t.Helper()
	if err := s.Connect(t.Context()); err != nil {
		t.Fatalf("connecting: %+v", *fault.From(err))
	}
	return s.Status()
}

// call treats echo as the one tool that can be repeated, as the server declares.
func call(t *testing.T, s *Session, tool, arguments string) (string, *fault.Error) {
	record := s.Call(t.Context(), Call{Tool: tool, Arguments: []byte(arguments), Repeatable: tool == "echo"})
	return string(record.Reply()), record.Err
}

func echoes(t *testing.T, s *Session) {
	t.Helper()
	const arguments = `{"z":9007199254740993,"a":1.10}`
	raw, err := call(t, s, "echo", arguments)
	if err != nil || gjson.Get(raw, "structuredContent").Raw != arguments {
		t.Fatalf("echo gave %s, %v", raw, err)
	}
}

func fails(t *testing.T, err error, code fault.Code, words ...string) *fault.Error {
	t.Helper()
	got := fault.From(err)
	if got == nil || got.Code != code {
		t.Fatalf("want %s, got %#v", code, got)
	}
	all := strings.Join(append([]string{got.Message, got.Hint, got.Detail}, got.Stderr...), "\n")
	for _, word := range words {
		if !strings.Contains(all, word) {
			t.Errorf("%q is missing from:\n%s", word, all)
		}
	}
	return got
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
