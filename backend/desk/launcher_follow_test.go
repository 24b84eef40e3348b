package desk

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/policy"
	"mcpdesk/backend/secret"
)

const toolsChanged = "notifications/tools/list_changed"

func TestALauncherStopsServingADisabledOrRemovedServer(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(""))
	l := s.greeted("x")
	s.has(l.ask("1", "tools/list", "{}"), `"echo"`)

	s.ok(s.Servers.Editor.SetDisabled("x", true))
	s.has(l.call("echo", "{}"), `"error"`, "disabled")
	s.has(l.hear(toolsChanged), toolsChanged)
	mcptest.Eventually(t, "its process ends", func() bool { return !mcptest.Running(s.log.PIDs()[0]) })

	s.ok(s.Servers.Editor.SetDisabled("x", false))
	s.has(l.call("echo", "{}"), `"result"`)
	s.ok(s.Servers.Editor.Remove("x"))
	s.has(l.call("echo", "{}"), "no server is named")
	if calls := s.log.Calls("echo"); calls != 1 {
		t.Error(calls, "calls reached the server")
	}
}

func TestARestartWaitsForRunningCallsAndRepeatsTheHandshake(t *testing.T) {
	s := newScene(t)
	s.outside(fileOf(s.entry("a", "${input:k}")))
	s.set("k", "first")
	l := s.greeted("a")
	done := filepath.Join(s.root, "done")
	l.send("1", "tools/call", `{"name":"wait","arguments":{"file":`+jsonc.Quote(done)+`},"_meta":{"progressToken":"p"}}`)
	s.has(l.hear("notifications/progress"), `"progressToken":"p"`)

	s.set("k", "second")
	l.send("2", "tools/call", `{"name":"env","arguments":{"name":"TOKEN"}}`)
	s.has(l.ask("3", "ping", "{}"), `"id":3,"result"`)
	s.ok(os.WriteFile(done, nil, 0o600))
	s.has(l.reply(), `"id":1,"result"`, "done")
	s.has(l.reply(), `"id":2,"result"`, "second")
	s.has(l.hear(toolsChanged), toolsChanged)

	var greetings []string
	for _, message := range s.log.Messages() {
		if gjson.Get(message, "method").Str == "initialize" {
			greetings = append(greetings, gjson.Get(message, "params").Raw)
		}
	}
	if len(greetings) != 2 || greetings[0] != greetings[1] || !strings.Contains(greetings[1], "tester") {
		t.Error(greetings)
	}
}

func TestALauncherTakesAnEditOnlyOnceItIsApproved(t *testing.T) {
	s := newScene(t)
	s.outside(fileOf(s.entry("a", "before")))
	s.approve("a")
	l := s.greeted("a")
	s.outside(fileOf(s.entry("a", "after")))
	s.has(l.call("env", `{"name":"TOKEN"}`), "before")
	s.approve("a")
	s.has(l.call("env", `{"name":"TOKEN"}`), "after")

	s.has(l.ask("1", "tools/list", "{}"), `"erase"`)
	l.told = nil
	s.ok(s.Servers.Editor.SetAccess(t.Context(), "a", "erase", policy.Deny))
	s.has(l.hear(toolsChanged), toolsChanged)
	s.lacks(l.ask("2", "tools/list", "{}"), `"erase"`)
}

func TestALauncherFollowsASignInAndASignOut(t *testing.T) {
	s, a := newScene(t), authority(t)
	var isGuarded atomic.Bool
	s.serves(s.web(&mcptest.Web{Intercept: func(w http.ResponseWriter, hit mcptest.Hit) bool {
		return isGuarded.Load() && a.Guard("read")(w, hit)
	}}))
	l := s.greeted("x")
	isGuarded.Store(true)
	s.has(l.call("write", "{}"), "sign-in")

	s.ok(s.Servers.SignIns.SignIn(t.Context(), "x"))
	s.has(l.call("write", "{}"), `"result"`)

	_, err := s.Servers.SignIns.SignOut(t.Context(), "x")
	s.ok(err)
	s.has(l.call("write", "{}"), "sign-in")
}

func TestALauncherWorksAgainOnceTheKeyringIsOpen(t *testing.T) {
	s := newScene(t)
	s.outside(fileOf(s.entry("a", "${input:k}")))
	s.approve("a")
	folder := t.TempDir()
	keyring := mcptest.FakeKeyring(folder)
	s.ok(secret.NewVault(secret.NewKeyring(keyring, time.Minute), s.Servers.Identity()).Set(t.Context(), "k", "kept", false))
	l := s.launcherWith(keyring, "a")
	l.greet()

	lock := filepath.Join(folder, mcptest.Locked)
	s.ok(os.WriteFile(lock, nil, 0o600))
	l.call("crash", "{}")
	s.has(l.call("env", `{"name":"TOKEN"}`), "keyring is locked")

	s.ok(os.Remove(lock))
	isServed := func() bool { return strings.Contains(l.call("env", `{"name":"TOKEN"}`), "kept") }
	mcptest.Eventually(t, "it is served again", isServed)
}

func TestALauncherRecordsAgainAfterTheHistoryIsDeleted(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(""))
	l := s.greeted("x")
	l.call("echo", "{}")
	mcptest.Eventually(t, "the call is recorded", func() bool { return len(s.runsOf("echo")) == 1 })

	s.ok(os.Remove(s.opts.Home.Path("history.db")))
	for range 5 {
		l.call("write", "{}")
	}
	s.finish(l)
	if runs := s.runsOf("write"); len(runs) != 5 {
		t.Error(len(runs), "of the later calls are in the history")
	}
}
