package desk

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/secret"
)

// longKey is long enough to be masked for a client.
const longKey = "tk-7Hq2/xW9+pLm4Zr8vB3"

func TestAKeyThatAServerRepeatsNeverReachesTheClient(t *testing.T) {
	s := newScene(t)
	s.outside(fileOf(s.entry("a", "${input:k}"), s.entry("other", "${input:other}")))
	s.set("k", longKey)
	s.set("other", "belongs-to-another-server")
	l := s.greeted("a")
	raw := func(members string) string { return l.call("raw", rawArguments(members)) }

	s.has(l.call("env", `{"name":"TOKEN"}`), `"text":"${input:k}"`)
	failure := raw(`"error":{"code":1,"message":"bad ` + longKey + `","data":{"` + longKey + `":1.10}}`)
	s.has(failure, `"bad ${input:k}"`, `{"${input:k}":1.10}`)
	escaped := strings.ReplaceAll(longKey, "/", `\/`) + " " + url.QueryEscape(longKey)
	s.has(raw(`"result":{"text":"`+escaped+`"}`), `"${input:k} ${input:k}"`)
	s.has(l.call("echo", `{"text":"belongs-to-another-server"}`), "belongs-to-another-server")

	blob := base64.StdEncoding.EncodeToString([]byte("KEY=" + longKey + "\n"))
	relayed := gjson.Get(raw(`"result":{"contents":[{"blob" : "`+blob+`"}]}`), "result.contents.0.blob").Str
	if content, err := base64.StdEncoding.DecodeString(relayed); string(content) != "KEY=${input:k}\n" {
		t.Errorf("%q, %v", content, err)
	}
	s.finish(l)
	s.has(l.stderr.String(), "read ${input:k}")
}

func TestAMaskIsNeitherRestoredNorSentBack(t *testing.T) {
	s := newScene(t)
	s.outside(fileOf(s.entry("a", "${input:k}")))
	s.set("k", longKey)
	l := s.greeted("a")
	s.has(l.call("write", `{"file":"KEY=${input:k}"}`), `"error"`, "cannot be sent back")
	s.has(l.ask("1", "resources/read", `{"uri":"db://\u0024{input:k}@host"}`), "cannot be sent back")
	blob := base64.StdEncoding.EncodeToString([]byte("KEY=${input:k}\n"))
	s.has(l.call("write", `{"blob":"`+blob+`"}`), "cannot be sent back")
	s.has(l.call("write", `{"file":"KEY=${input:unrelated}"}`), `"result"`)
	s.finish(l)
	if sent := s.log.Count("tools/call") + s.log.Count("resources/read"); sent != 1 || s.runsOf("write")[1].Outcome != "refused" {
		t.Error(sent, s.runsOf("write"))
	}
}

func TestAKeyAcrossTheCutOfALongLineIsMasked(t *testing.T) {
	s := newScene(t)
	// One of these puts the key across any cut near the limit on a line.
	script := `for n in $(seq 8100 10 8200); do printf "%*s%s\n" $n . "$KEY" >&2; done; exec "$0" mcptest`
	s.outside(fileOf(fmt.Sprintf(`"x": {"command": "sh", "args": ["-c", %s, %s], "env": {"KEY": "${input:k}"}}`,
		jsonc.Quote(script), jsonc.Quote(os.Args[0]))))
	s.set("k", longKey)
	l := s.greeted("x")
	mcptest.Eventually(t, "the lines are passed on", func() bool { return strings.Count(l.stderr.String(), "\n") == 11 })
	s.lacks(l.stderr.String(), longKey[:4])

	s.ok(s.Servers.Connect(t.Context(), "x"))
	about, _ := s.Servers.About("x")
	s.lacks(strings.Join(secret.Masked(s.Masker, about).Stderr, "\n"), longKey[:4])
}

func TestAKeyAcrossTheCutOfAnHTTPBodyIsMasked(t *testing.T) {
	s := newScene(t)
	refusing := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, strings.Repeat(r.Header.Get("X-Key")+" ", 5000), http.StatusTeapot)
	}))
	s.outside(fileOf(remote("x", refusing, `, "headers": {"X-Key": "${input:k}"}`)))
	s.set("k", longKey)
	failure := secret.Masked(s.Masker, fault.From(s.Servers.Connect(t.Context(), "x")))
	s.has(failure.Detail, "${input:k}")
	s.lacks(failure.Detail, longKey[:2])
}
