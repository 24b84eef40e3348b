package desk

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/oauth"
	"mcpdesk/backend/traffic"
)

// withResource has a server's metadata name a resource, in which ORIGIN is its own. Its first address has a web page.
func (g guarded) withResource(resource string) {
	guard := g.Guard("")
	g.web.Intercept = func(w http.ResponseWriter, hit mcptest.Hit) bool {
		switch hit.URL.Path {
		case "/.well-known/oauth-protected-resource/mcp":
			_, _ = io.WriteString(w, "<!doctype html><title>Welcome</title>")
		case "/.well-known/oauth-protected-resource":
			w.Header().Set("Content-Type", "application/octet-stream")
			named := strings.Replace(resource, "ORIGIN", "http://"+hit.Host, 1)
			_, _ = fmt.Fprintf(w, `{"resource": %q, "authorization_servers": [%q]}`, named, g.Issuer)
		default:
			return guard(w, hit)
		}
		return true
	}
}

// refuseAtPage has the sign-in page come back with an error if a parameter holds a text.
func (g guarded) refuseAtPage(parameter, text, code string) {
	g.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		isRefused := r.URL.Path == "/authorize" && r.Form.Has(parameter) && strings.Contains(r.Form.Get(parameter), text)
		if isRefused {
			http.Redirect(w, r, r.Form.Get("redirect_uri")+"?error="+code+"&state="+r.Form.Get("state"), http.StatusFound)
		}
		return isRefused
	}
}

func TestAResourceMayBeSpelledOtherwiseOrLieAboveTheServer(t *testing.T) {
	for _, resource := range []string{"ORIGIN/mcp/", "ORIGIN/", "ORIGIN"} {
		t.Run(resource, func(t *testing.T) {
			s, g := newScene(t), newGuarded(t)
			g.withResource(resource)
			s.withRemotes(g.url, "", "r")
			s.signIn("r")
			want := strings.Replace(resource, "ORIGIN", strings.TrimSuffix(g.url, "/mcp"), 1)
			if got := g.Requests("authorization_code")[0].Get("resource"); got != want {
				t.Errorf("got the resource %q, want %q", got, want)
			}
		})
	}
}

func statesOf(steps []oauth.Step) (states string) {
	for _, step := range steps {
		states += step.State[:1]
	}
	return states
}

func TestTheDoctorShowsARefusalsStepAndItsWayOn(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(guarded)
		// steps has the first letter of each state.
		steps, message, setting string
	}{
		"a sibling resource": {
			func(g guarded) { g.withResource("ORIGIN/mc") }, "ofsssss", "/mcp, but its metadata is for http", `/mc"`,
		},
		"a resource with a placeholder": {
			func(g guarded) { g.withResource("api://${input:k}") }, "ofsssss", "is for api://", `"api://$${input:k}"`,
		},
		"another issuer": {
			func(g guarded) { g.Metadata = map[string]any{"issuer": g.Issuer + "/{tenantid}"} },
			"oofssss", "names another issuer", `/{tenantid}"`,
		},
		"no PKCE": {
			func(g guarded) { g.Metadata = map[string]any{"code_challenge_methods_supported": nil} },
			"oofssss", "S256", `"tokenUrl"`,
		},
		"no metadata": {
			func(g guarded) {
				g.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
					return strings.Contains(r.URL.Path, "well-known")
				}
			}, "oofssss", "publishes no metadata", `"tokenUrl"`,
		},
		"no resource": {
			func(g guarded) { g.refuseAtPage("resource", "", "invalid_target") },
			"oooofss", "invalid_target", `"resource": false`,
		},
		"no offline access": {
			func(g guarded) {
				g.Metadata = map[string]any{"scopes_supported": []string{"offline_access"}}
				g.refuseAtPage("scope", "offline_access", "invalid_scope")
			}, "oooofss", "invalid_scope", `"scope": "read"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, g := newScene(t), newGuarded(t)
			c.prepare(g)
			s.withRemotes(g.url, "", "r")
			s.refused(s.Servers.SignIns.SignIn(t.Context(), "r"), fault.SignInFailed)

			s.open(s.opts.Path)
			report, err := s.Servers.Doctor.Diagnose(t.Context(), "r")
			s.ok(err)
			if statesOf(report.SignIn) != c.steps || !strings.Contains(report.Error.Message, c.message) || report.Fix.Risk == "" {
				t.Fatalf("got\n%s\nwant the steps %s, %q and a risk", report.Text, c.steps, c.message)
			}
			s.ok(s.Servers.Doctor.ApplyFix(t.Context(), "r", report.Fix.Label))
			if text := string(s.Servers.Document().Text()); !strings.Contains(text, c.setting) {
				t.Errorf("got %s, want %s in it", text, c.setting)
			}
			s.signIn("r")
			g.Expire(false)
			s.actsAs("r", "user-1")
		})
	}
}

func TestEachStepIsShownWithoutItsSecrets(t *testing.T) {
	s, g := newScene(t), newGuarded(t)
	g.Metadata = map[string]any{"token_endpoint_auth_methods_supported": []string{"client_secret_post"}}
	s.withRemotes(g.url, `"clientId": "`+mcptest.ClientID+`", "clientSecret": "${input:secret}"`, "r")
	s.set("secret", mcptest.ClientSecret)
	s.signIn("r")
	report, _ := s.Servers.Doctor.Diagnose(t.Context(), "r")
	if statesOf(report.SignIn) != "ooooooo" {
		t.Fatalf("got\n%s\nwant seven steps that passed", report.Text)
	}
	for i, want := range []string{"401", `"resource"`, `"issuer"`, "", "code=${secret:code}", "${secret:id_token}", "200 OK"} {
		if got := fmt.Sprint(report.SignIn[i].Exchanges); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s in it", report.SignIn[i].Name, got, want)
		}
	}
	var shown strings.Builder
	s.ok(s.Traffic.Export(&shown, traffic.Filter{Text: "oauth/"}))
	if !strings.Contains(shown.String(), "oauth/first-request ok") || !strings.Contains(shown.String(), `"oauth/token"`) {
		t.Errorf("got %s, want the steps in the traffic", &shown)
	}
	exchange := g.Requests("authorization_code")[0]
	for _, hidden := range []string{"issued-", mcptest.ClientSecret, exchange.Get("code"), exchange.Get("code_verifier")} {
		if files := mcptest.FilesWith(t, s.root, hidden); files != nil || strings.Contains(fmt.Sprint(report, &shown), hidden) {
			t.Errorf("%s is shown, or is in %v", hidden, files)
		}
	}
}

func TestScopesAreAsWrittenAndTheSameInTheRegistration(t *testing.T) {
	for setting, want := range map[string]string{`"scope": "write read"`: "write read", "": "read offline_access"} {
		t.Run(want, func(t *testing.T) {
			s, g := newScene(t), newGuarded(t)
			g.Metadata = map[string]any{"scopes_supported": []string{"read", "write", "offline_access"}}
			registered := make(chan string, 1)
			g.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
				if body, _ := io.ReadAll(r.Body); r.URL.Path == "/register" {
					registered <- gjson.GetBytes(body, "scope").Str
				}
				return false
			}
			s.withRemotes(g.url, setting, "r")
			s.signIn("r")
			if asked, named := g.Requests("")[0].Get("scope"), <-registered; asked != want || named != want {
				t.Errorf("asked for %q and registered %q, want %q", asked, named, want)
			}
		})
	}
}

func TestNamingTheIssuerDoesNotLetAnotherTakeItsSecret(t *testing.T) {
	s, g, named := newScene(t), newGuarded(t), authority(t)
	g.Metadata = map[string]any{"issuer": named.Issuer}
	const form = `"grant": "client_credentials", "clientId": %q, "clientSecret": %q, "issuer": %q`
	s.withRemotes(g.url, fmt.Sprintf(form, mcptest.ClientID, mcptest.ClientSecret, named.Issuer), "r")
	_ = s.Servers.Connect(t.Context(), "r")
	if got := g.Requests("client_credentials"); len(got) > 0 || len(named.Requests("client_credentials")) == 0 {
		t.Errorf("got %v at the other, want the request at the named issuer alone", got)
	}
}

func TestAServerThatWantsAKeyIsNotOfferedASignIn(t *testing.T) {
	s := newScene(t)
	refuse := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }
	s.withRemotes(listen(t, http.HandlerFunc(refuse))+"/mcp", "", "r")
	s.refused(s.Servers.Connect(t.Context(), "r"), fault.Unauthorized)
	view, _ := s.Servers.Describe("r")
	report, _ := s.Servers.Doctor.Diagnose(t.Context(), "r")
	if view.CanSignIn || report.SignIn != nil || report.Fix == nil {
		t.Errorf("got %+v and\n%s\nwant the offer of a header alone", view, report.Text)
	}
}

// The proxy is on loopback and answers for the public-looking host itself, so no name is looked up.
func TestAProviderOnTheOwnNetworkCanBeNamed(t *testing.T) {
	a := authority(t)
	t.Setenv("HTTP_PROXY", listen(t, &mcptest.Web{Intercept: a.Guard("")}))
	s := &scene{t: t, root: t.TempDir()}
	s.open(filepath.Join(s.root, config.FileName))
	s.withRemotes("http://public.invalid/mcp", "", "r")
	s.refused(s.Servers.SignIns.SignIn(t.Context(), "r"), fault.PlainHTTP)
	s.approve("r")
	s.refused(s.Servers.SignIns.SignIn(t.Context(), "r"), fault.SignInFailed)
	report, _ := s.Servers.Doctor.Diagnose(t.Context(), "r")
	s.ok(s.Servers.Doctor.ApplyFix(t.Context(), "r", report.Fix.Label))
	s.signIn("r")
}
