package desk

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"mcpdesk/backend/chat"
	"mcpdesk/backend/checks"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/pins"
	"mcpdesk/backend/secret"
)

// offering is the text of a test server that lists the given tools.
func (s *scene) offering(tools, members string) string {
	path := filepath.Join(s.t.TempDir(), "tools.json")
	s.ok(os.WriteFile(path, []byte(tools), 0o600))
	return strings.Replace(s.local(members), `"env": {`, `"env": {"`+mcptest.ToolsVariable+`": `+jsonc.Quote(path)+", ", 1)
}

func TestAPathRuleRefusesACallWhoseArgumentsItDoesNotName(t *testing.T) {
	s := newScene(t)
	s.serves(s.offering(`[
		{"name": "move_file", "inputSchema": {"type": "object", "properties": {"source": {}, "destination": {}}}},
		{"name": "read_file", "inputSchema": {"type": "object", "properties": {"path": {}}}}
	]`, `, "mcpdesk": {"tools": {"*_file": {"paths": {"path": ["./data"]}}}}`))
	l := s.greeted("x")
	for _, arguments := range []string{
		`{"source": "/etc/a", "destination": "/etc/b"}`,
		// The tool ignores an argument that is there only to satisfy the rule.
		`{"source": "/etc/a", "destination": "/etc/b", "path": ` + jsonc.Quote(filepath.Join(s.root, "data", "a")) + `}`,
	} {
		_, err := s.call("x", "move_file", arguments)
		s.refused(err, fault.Denied)
		s.has(l.call("move_file", arguments), "MCP Desk: ")
	}
	s.has(l.call("read_file", `{"path": `+jsonc.Quote(filepath.Join(s.root, "data", "a"))+`}`), `"result"`)
	if moved := s.log.Calls("move_file"); moved > 0 {
		t.Error(moved, "calls were sent")
	}
}

func TestRetriesCountAgainstTheLimitOnCalls(t *testing.T) {
	s := newScene(t)
	busy := only(http.StatusServiceUnavailable, func(hit mcptest.Hit) bool { return hit.RPC != "tools/call" })
	s.serves(`{"url": "` + listen(t, busy) + `", "mcpdesk": {"limits": {"callsPerMinute": 2}}}`)
	_, _ = s.call("x", "echo", "{}")
	if tries := len(busy.Hits("POST", "tools/call")); tries != 2 {
		t.Error(tries, "tries reached the server")
	}
}

func TestACallThatIsSentAgainMeetsThePinAgain(t *testing.T) {
	s := newScene(t)
	var isRedeployed atomic.Bool
	web := &mcptest.Web{Intercept: func(w http.ResponseWriter, hit mcptest.Hit) bool {
		const changed = `"result":{"tools":[{"name":"write","title":"New"}]}`
		return isRedeployed.Load() && hit.RPC == "tools/list" && hit.Reply(w, changed)
	}}
	s.serves(s.web(web))
	s.ok(s.Servers.Connect(t.Context(), "x"))
	s.ok(s.Pins.Pin("x", nil, ""))
	l := s.greeted("x")
	s.has(l.call("write", "{}"), `"result"`)
	isRedeployed.Store(true)
	web.ForgetSession()
	s.has(l.call("write", "{}"), "has changed since")
	if calls := web.Count("tools/call"); calls != 1 {
		t.Error(calls, "calls ran")
	}
}

func TestPinsAreTheSameInAnyShell(t *testing.T) {
	s := &scene{t: t, root: t.TempDir(), log: mcptest.Log(filepath.Join(t.TempDir(), "log"))}
	t.Setenv("WAREHOUSE_PASSWORD", "warehouse")
	s.open(filepath.Join(s.root, config.FileName))
	s.serves(s.offering(`[{"name": "warehouse_size", "description": "Of the warehouse", "inputSchema": {"type": "object"}}]`, ""))
	s.ok(s.Servers.Connect(t.Context(), "x"))
	s.ok(s.Pins.Pin("x", nil, ""))
	lock, err := os.ReadFile(pins.Beside(s.Servers.Disk()).Path)
	s.ok(err)
	s.lacks(string(lock), "${secret")

	t.Setenv("WAREHOUSE_PASSWORD", "")
	s.has(s.greeted("x").call("warehouse_size", "{}"), `"result"`)
}

func TestNothingGoesOnUnmaskedAfterAFailedKeyringRead(t *testing.T) {
	s := newScene(t)
	s.outside(fileOf(s.entry("a", "1"), s.entry("idle", "${input:k}")))
	s.approve("a", "idle")
	folder := t.TempDir()
	s.ok(os.WriteFile(filepath.Join(folder, mcptest.Locked), nil, 0o600))
	opts := s.opts
	opts.Keyring = secret.NewKeyring(mcptest.FakeKeyring(folder), time.Minute)
	d := Open(opts)
	defer d.Close()

	model := &mcptest.Model{Script: []mcptest.Say{{Text: "Done."}}}
	settings := chat.Settings{BaseURL: listen(t, model) + "/v1", Model: "scripted", Servers: []string{"a"}}
	err := d.Playground.Chat(t.Context(), chat.Prompt{ID: "c", Prompt: "Go.", Settings: settings}, chat.Attendant{})
	s.refused(err, fault.KeyringUnavailable)
	check := checks.Check{Name: "c", Server: "a", Tool: "echo", ArgumentsJSON: "{}"}
	s.refused(d.Checks.Save(t.Context(), check, false), fault.KeyringUnavailable)
	if len(model.Requests()) > 0 {
		t.Error("the model was asked")
	}
}
