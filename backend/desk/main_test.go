package desk

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/secret"
)

func TestMain(m *testing.M) {
	mcptest.ServeIfAsked()
	launchIfAsked()
	// The keyring library keeps its connection to the bus, and the pattern library a clock.
	goleak.VerifyTestMain(m,
		goleak.IgnoreAnyFunction("github.com/godbus/dbus/v5.(*Conn).inWorker"),
		goleak.IgnoreAnyFunction("github.com/godbus/dbus/v5.newConn.func1"),
		goleak.IgnoreAnyFunction("github.com/dlclark/regexp2.runClock"))
}

// scene is a desk as the window has it, on a project's file.
type scene struct {
	*Desk
	t    *testing.T
	root string
	log  mcptest.Log
	// topics holds those that have been notified.
	topics sync.Map
}

func newScene(t *testing.T) *scene {
	mcptest.NeedKeyring(t)
	t.Parallel()
	s := &scene{t: t, root: t.TempDir(), log: mcptest.Log(filepath.Join(t.TempDir(), "log"))}
	s.open(filepath.Join(s.root, config.FileName))
	return s
}

func (s *scene) open(path string) {
	s.Desk = Open(Options{
		Origin: inWindow, Path: path, Home: Home(filepath.Join(s.root, "home")), Notify: func(topic string) { s.topics.Store(topic, true) }, Visit: browse,
		Keyring: secret.NewKeyring(secret.System{}, time.Minute),
	})
	d := s.Desk
	s.t.Cleanup(func() { _ = d.Close() })
}

// browse is a browser that follows redirects.
func browse(address string) error {
	resp, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// entry is the text of a test server that gets token as TOKEN.
func (s *scene) entry(name, token string) string {
	return fmt.Sprintf(`%q: {"command": %s, "args": [%q], "env": {"TOKEN": %q, %q: %s}}`,
		name, jsonc.Quote(os.Args[0]), mcptest.Marker, token, mcptest.LogVariable, jsonc.Quote(string(s.log)))
}

func servers(entries ...string) string {
	return `{"mcpServers": {` + strings.Join(entries, ",\n") + `}}`
}

// outside writes the file as another program would, and waits for the desk to notice.
func (s *scene) outside(text string) {
	s.ok(os.WriteFile(s.opts.Path, []byte(text), 0o600))
	mcptest.Eventually(s.t, "the edit is noticed", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return string(s.snapshot.Text) == text
	})
}

func (s *scene) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) refused(err error, code fault.Code) {
	s.t.Helper()
	if !fault.Is(err, code) {
		s.t.Fatalf("want %s, got %#v", code, err)
	}
}

func (s *scene) approve(names ...string) {
	for _, name := range names {
		review, err := s.Review(s.t.Context(), name)
		s.ok(err)
		s.ok(s.Approve(s.t.Context(), name, review.Fingerprint))
	}
}

func (s *scene) state(name string) string {
	v, _ := s.Server(name)
	if v.Error != nil {
		return v.State + " " + string(v.Error.Code)
	}
	return v.State
}

func (s *scene) is(name, want string) {
	s.t.Helper()
	if got := s.state(name); got != want {
		s.t.Fatalf("%s is %q, want %q", name, got, want)
	}
}

func (s *scene) becomes(name, want string) {
	s.t.Helper()
	mcptest.Eventually(s.t, name+" is "+want, func() bool { return strings.HasPrefix(s.state(name), want) })
}

func (s *scene) pid(name string) int {
	about, _ := s.About(name)
	return about.PID
}

func (s *scene) call(server, tool, arguments string) (Run, error) {
	return s.CallTool(s.t.Context(), Call{ID: "run", Server: server, Tool: tool, ArgumentsJSON: arguments})
}

// token returns the TOKEN that a server really has.
func (s *scene) token(server string) string {
	s.t.Helper()
	reply, err := s.Send(s.t.Context(), Request{Call: Call{Server: server, Tool: "env", ArgumentsJSON: `{"name":"TOKEN"}`}})
	s.ok(err)
	_, text, _ := strings.Cut(string(reply.Result), `"text":"`)
	return strings.TrimSuffix(text, `"}]}`)
}

func (s *scene) set(id, value string) []Use {
	s.t.Helper()
	approved, err := s.SetSecret(s.t.Context(), id, value, false)
	s.ok(err)
	return approved
}
