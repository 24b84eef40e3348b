package desk

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/secret"
)

// onRenewal has the authority call answer before each renewal. It goes on if that returns false.
func (g guarded) onRenewal(answer func(http.ResponseWriter) bool) {
	g.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		return r.Form.Get("grant_type") == "refresh_token" && answer(w)
	}
}

func (g guarded) sawNoTokenTwice(t *testing.T) {
	t.Helper()
	seen := map[string]bool{}
	for _, request := range g.Requests("refresh_token") {
		if seen[request.Get("refresh_token")] {
			t.Error("a refresh token was sent twice")
		}
		seen[request.Get("refresh_token")] = true
	}
}

func TestQuittingDuringARenewalKeepsTheNewToken(t *testing.T) {
	s, g := newScene(t), newGuarded(t)
	began, mayAnswer := make(chan struct{}, 9), make(chan struct{})
	g.onRenewal(func(http.ResponseWriter) bool {
		began <- struct{}{}
		<-mayAnswer
		return false
	})
	s.withRemotes(g.url, "", "r")
	s.signIn("r")
	g.Expire(false)
	quitting := s.InWindow
	var work sync.WaitGroup
	work.Go(func() {
		_, _ = s.call("r", "echo", "{}")
		close(mayAnswer)
	})
	<-began
	s.ok(quitting.Close())
	work.Wait()
	s.open(s.opts.Path)
	s.actsAs("r", "user-1")
	g.sawNoTokenTwice(t)
}

// lockingScene is signed in, with a keyring that locks just when the first renewal is under way.
func lockingScene(t *testing.T) (s *scene, g guarded, open func() *Desk, unlock func()) {
	s, g = newScene(t), newGuarded(t)
	folder := t.TempDir()
	lockFile := filepath.Join(folder, mcptest.Locked)
	lock := sync.OnceFunc(func() { _ = os.WriteFile(lockFile, nil, 0o600) })
	g.onRenewal(func(http.ResponseWriter) bool {
		lock()
		return false
	})
	s.withRemotes(g.url, "", "r")
	open = func() *Desk {
		opts := s.opts
		opts.Notify, opts.Keyring = nil, secret.NewKeyring(mcptest.FakeKeyring(folder), time.Minute)
		d := Open(opts)
		t.Cleanup(func() { _ = d.Close() })
		return d
	}
	s.ok(open().Servers.SignIns.SignIn(t.Context(), "r"))
	g.Expire(false)
	return s, g, open, func() { _ = os.Remove(lockFile) }
}

func TestATokenOutlastsAKeyringThatLocksDuringItsRenewal(t *testing.T) {
	s, g, open, unlock := lockingScene(t)
	first := open()
	s.ok(first.Servers.Connect(t.Context(), "r"))
	// It goes on, and renews again, with what it has in memory.
	s.ok(first.Servers.Disconnect("r"))
	g.Expire(false)
	s.ok(first.Servers.Connect(t.Context(), "r"))
	unlock()
	s.ok(open().Servers.Connect(t.Context(), "r"))
	g.sawNoTokenTwice(t)
}

func TestASpentTokenIsNotSentWhenItsSuccessorIsLost(t *testing.T) {
	s, g, open, unlock := lockingScene(t)
	first := open()
	s.ok(first.Servers.Connect(t.Context(), "r"))
	s.ok(first.Close())
	unlock()
	s.refused(open().Servers.Connect(t.Context(), "r"), fault.SignInNeeded)
	g.sawNoTokenTwice(t)
}

func TestOnlyTheIssuersRefusalEndsASignIn(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		want   fault.Code
	}{
		{403, "<html>blocked by the firewall</html>", fault.Network},
		{404, "", fault.Network},
		{429, `{"error": "invalid_request"}`, fault.Network},
		{400, `{"error": "temporarily_unavailable"}`, fault.Network},
		{503, "", fault.Network},
		{400, `{"error": "invalid_grant"}`, fault.SignInNeeded},
		{200, `{"error": "bad_refresh_token"}`, fault.SignInNeeded},
	} {
		t.Run(fmt.Sprint(c.status), func(t *testing.T) {
			s, g := newScene(t), newGuarded(t)
			var isMended atomic.Bool
			g.onRenewal(func(w http.ResponseWriter) bool {
				if isMended.Load() {
					return false
				}
				w.WriteHeader(c.status)
				_, _ = io.WriteString(w, c.body)
				return true
			})
			s.withRemotes(g.url, "", "r")
			s.signIn("r")
			s.ok(s.Servers.Disconnect("r"))
			g.Expire(false)
			s.refused(s.Servers.Connect(t.Context(), "r"), c.want)
			isMended.Store(true)
			if c.want == fault.SignInNeeded {
				s.actsAs("r", "")
			} else {
				s.actsAs("r", "user-1")
			}
		})
	}
}

func TestAStoredTokenThatIsRefusedTooIsRenewed(t *testing.T) {
	s, g := newScene(t), newGuarded(t)
	s.withRemotes(g.url, "", "r")
	s.signIn("r")
	idle := s.InWindow
	g.Expire(false)
	s.open(s.opts.Path)
	s.succeeds("r", "echo")
	g.Expire(false)
	s.InWindow = idle
	s.succeeds("r", "echo")
	g.sawNoTokenTwice(t)
}

func TestARenewalThatOutlastsTheQuestionForTheEraStillConnects(t *testing.T) {
	s, g := newScene(t), newGuarded(t)
	// The question is given up after a quarter of the timeout.
	g.onRenewal(func(http.ResponseWriter) bool {
		time.Sleep(2500 * time.Millisecond)
		return false
	})
	s.serves(`{"url": "` + g.url + `", "mcpdesk": {"timeout": "8s"}}`)
	s.signIn("x")
	g.Expire(false)
	s.actsAs("x", "user-1")
}

func TestASignInReplacesOneThatCannotBeRenewed(t *testing.T) {
	s, g := newScene(t), newGuarded(t)
	g.onRenewal(func(w http.ResponseWriter) bool {
		w.WriteHeader(http.StatusBadRequest)
		return true
	})
	s.withRemotes(g.url, "", "r")
	s.signIn("r")
	s.ok(s.Servers.Disconnect("r"))
	g.Expire(false)
	s.signIn("r")
	s.actsAs("r", "user-2")
}
