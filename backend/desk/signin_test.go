package desk

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/traffic"
)

func listen(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		// The desk closes later, and may still have a stream open.
		_ = server.Listener.Close()
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func authority(t *testing.T) *mcptest.Authority {
	a := &mcptest.Authority{}
	a.Issuer = listen(t, a)
	return a
}

func remote(name, url, more string) string { return fmt.Sprintf(`%q: {"url": %q%s}`, name, url, more) }

func (s *scene) succeeds(server, tool string) {
	s.t.Helper()
	if run, err := s.call(server, tool, "{}"); err != nil || run.Outcome != "success" {
		s.t.Fatal(err, run.Error)
	}
}

func TestSignInSurvivesARestartAndIsRenewed(t *testing.T) {
	for _, quirk := range []string{"", mcptest.OldSSE} {
		t.Run(quirk, func(t *testing.T) {
			s, a := newScene(t), authority(t)
			web := &mcptest.Web{Server: mcptest.Server{Quirks: []string{quirk}}, Intercept: a.Guard("read")}
			url := listen(t, web) + "/mcp"
			s.outside(fileOf(remote("r", url+"?team=tea", "")))
			s.approve("r")
			s.Servers.ConnectAll()
			s.becomes("r", "blocked sign_in_needed")
			if len(a.Requests("")) > 0 {
				t.Fatal("a browser opened unasked")
			}
			s.ok(s.Servers.SignIns.SignIn(t.Context(), "r"))
			s.succeeds("r", "write")
			if visit := a.Requests("")[0]; visit.Get("resource") != url || visit.Get("scope") != "read" {
				t.Error(visit)
			}

			// Several processes find the token refused at once, and the refresh token works only once.
			a.Expire(false)
			var others sync.WaitGroup
			for range 3 {
				s.open(s.opts.Path)
				d := s.InWindow
				others.Go(func() {
					if err := d.Servers.Connect(t.Context(), "r"); err != nil {
						t.Error(err)
					}
					_ = d.Servers.Disconnect("r")
				})
			}
			others.Wait()
			if v, _ := s.Servers.Describe("r"); len(a.Requests("refresh_token")) != 1 || !v.SignedIn {
				t.Error(a.Requests("refresh_token"), v)
			}
			var shown strings.Builder
			s.ok(s.Traffic.Export(&shown, traffic.Filter{}))
			s.ok(s.History.Flush())
			if files := mcptest.FilesWith(t, s.root, "issued-"); files != nil || strings.Contains(shown.String(), "issued-") ||
				!strings.Contains(shown.String(), "Bearer ${secret:oauth-token}") {
				t.Error(files, shown.String())
			}

			a.Expire(true)
			s.refused(s.Servers.Connect(t.Context(), "r"), fault.SignInNeeded)
			s.ok(s.Servers.SignIns.SignIn(t.Context(), "r"))
			s.outside(fileOf(remote("renamed", url+"?team=tea", "")))
			s.approve("renamed")
			done, err := s.Servers.SignIns.SignOut(t.Context(), "renamed")
			if s.refused(s.Servers.Connect(t.Context(), "renamed"), fault.SignInNeeded); !done.WasSignedIn || err != nil ||
				len(a.Requests("")) != 2 {
				t.Error(done, err)
			}
		})
	}
}

func TestMoreScopesOnDemandAndTokensStayWithTheirURL(t *testing.T) {
	s, a := newScene(t), authority(t)
	web := &mcptest.Web{Intercept: a.Guard("write")}
	s.outside(fileOf(remote("r", listen(t, web)+"/mcp", "")))
	s.approve("r")
	s.ok(s.Servers.SignIns.SignIn(t.Context(), "r"))
	run, _ := s.call("r", "write", "{}")
	if s.refused(run.Error, fault.SignInNeeded); run.Error.OutcomeUnknown || len(a.Requests("")) != 1 {
		t.Error(run.Error)
	}
	s.ok(s.Servers.SignIns.SignIn(t.Context(), "r"))
	s.succeeds("r", "write")
	if scope := a.Requests("")[1].Get("scope"); scope != "read write" && scope != "write read" || web.Count("tools/call") != 1 {
		t.Error(scope)
	}

	other := &mcptest.Web{}
	s.outside(fileOf(remote("r", listen(t, other)+"/mcp", "")))
	s.approve("r")
	s.succeeds("r", "echo")
	if got := other.Hits("POST", "initialize")[0].Header.Get("Authorization"); got != "" {
		t.Error("the token followed the server's name")
	}
}

func TestRegisteredClientsStayWithTheirIssuer(t *testing.T) {
	for _, grant := range []string{"authorization_code", "client_credentials"} {
		t.Run(grant, func(t *testing.T) {
			s, first, second := newScene(t), authority(t), authority(t)
			var current sync.Map
			current.Store("", first)
			web := &mcptest.Web{Intercept: func(w http.ResponseWriter, hit mcptest.Hit) bool {
				a, _ := current.Load("")
				return a.(*mcptest.Authority).Guard("write")(w, hit)
			}}
			redirect := "http://localhost:" + mcptest.FreePort(t) + "/back"
			const form = `{"grant": %q, "clientId": %q, "clientSecret": "${input:secret}", "redirectUri": %q, "scope": "write"}`
			settings := fmt.Sprintf(form, grant, mcptest.ClientID, redirect)
			s.outside(fileOf(remote("r", listen(t, web)+"/mcp", `, "mcpdesk": {"oauth": `+settings+`}`)))
			s.set("secret", mcptest.ClientSecret)
			s.ok(s.Servers.SignIns.SignIn(t.Context(), "r"))
			first.Expire(false)
			s.succeeds("r", "write")
			if visits := first.Requests(""); grant == "client_credentials" && len(visits) > 0 || grant != "client_credentials" &&
				visits[0].Get("redirect_uri") != redirect {
				t.Error(visits)
			}

			s.ok(s.Servers.Disconnect("r"))
			current.Store("", second)
			s.refused(s.Servers.SignIns.SignIn(t.Context(), "r"), fault.SignInFailed)
			if len(second.Requests(grant)) > 0 {
				t.Error("the client's secret went to another issuer")
			}
		})
	}
}

func TestSignInsThatCannotWorkSayWhy(t *testing.T) {
	s, a := newScene(t), authority(t)
	a.Declines = true
	keyed := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status := http.StatusNotFound
		if r.URL.Path == "/mcp" {
			status = http.StatusUnauthorized
		}
		w.WriteHeader(status)
	}))
	declined := listen(t, &mcptest.Web{Intercept: a.Guard("")})
	s.outside(fileOf(remote("declined", declined+"/mcp", ""), remote("keyed", keyed+"/mcp", ""), s.entry("local", "1")))
	s.approve("declined", "keyed", "local")
	for name, want := range map[string]string{
		"declined": "access_denied",
		"keyed":    "does not offer a sign-in",
		"local":    "local program",
	} {
		if err := s.Servers.SignIns.SignIn(t.Context(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if len(a.Requests("")) != 1 {
		t.Error("a refusal should be asked for once")
	}
}

// The proxy is on loopback and answers for the public-looking host itself, so no name is looked up.
func TestAPublicServerCannotPointTheSignInAtThisComputer(t *testing.T) {
	reached := false
	local := listen(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached = true }))
	t.Setenv("HTTP_PROXY", listen(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="`+local+`/admin"`)
		w.WriteHeader(http.StatusUnauthorized)
	})))
	s := &scene{t: t, root: t.TempDir()}
	s.open(filepath.Join(s.root, config.FileName))
	s.outside(fileOf(remote("r", "http://public.invalid/mcp", "")))
	s.approve("r")
	s.refused(s.Servers.SignIns.SignIn(t.Context(), "r"), fault.PlainHTTP)
	s.approve("r")
	if s.refused(s.Servers.SignIns.SignIn(t.Context(), "r"), fault.SignInFailed); reached {
		t.Error("the request was sent")
	}
}
