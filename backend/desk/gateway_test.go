package desk

import (
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/traffic"
)

// behindGateway serves a test server through a handler that sees each request first.
func (s *scene) behindGateway(headers string, gateway func(w http.ResponseWriter, r *http.Request, server http.Handler)) {
	web := &mcptest.Web{}
	url := listen(s.t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { gateway(w, r, web) }))
	s.outside(fileOf(remote("r", url+"/mcp", `, "headers": {`+headers+`}`)))
	s.approve("r")
}

func TestCookiesGoBackForOneConnection(t *testing.T) {
	s := newScene(t)
	var fresh atomic.Int64
	var last atomic.Value
	s.behindGateway(`"Cookie": "own=mine"`, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if _, missing := r.Cookie("node"); missing != nil {
			w.Header().Add("Set-Cookie", fmt.Sprint("node=sticky-", fresh.Add(1)))
			w.Header().Add("Set-Cookie", "own=theirs")
		}
		if r.Method == http.MethodPost {
			last.Store(r.Header.Get("Cookie"))
		}
		server.ServeHTTP(w, r)
	})
	for _, want := range []string{"own=mine; node=sticky-1", "own=mine; node=sticky-2"} {
		s.succeeds("r", "echo")
		if last.Load() != want {
			t.Errorf("got %q, want %q", last.Load(), want)
		}
		s.ok(s.Servers.Disconnect("r"))
	}
	var shown strings.Builder
	s.ok(s.Traffic.Export(&shown, traffic.Filter{}))
	if files := mcptest.FilesWith(t, s.root, "sticky-"); files != nil || strings.Contains(shown.String(), "sticky-") {
		t.Errorf("the cookie is in %v or in %s, want it in memory alone", files, &shown)
	}
}

func TestTheUsersHeadersWin(t *testing.T) {
	s := newScene(t)
	const headers = `"accept-encoding": "identity", "User-Agent": "mine", "Accept": "*/*"`
	s.behindGateway(headers, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		got := fmt.Sprint(r.Header["Accept-Encoding"], r.Header["User-Agent"], r.Header["Accept"])
		if want := "[identity] [mine] [*/*]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		server.ServeHTTP(w, r)
	})
	s.succeeds("r", "echo")
}

func TestAnEncodingIsDecodedOrNamed(t *testing.T) {
	for _, c := range []struct {
		encoding string
		pack     func(io.Writer) io.WriteCloser
		want     string
	}{
		{"gzip", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }, "<nil>"},
		{"deflate", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }, "<nil>"},
		{"gzip", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }, "says that it is in gzip, and is not"},
		{"br", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }, `the content encoding "br"`},
	} {
		t.Run(c.encoding, func(t *testing.T) {
			s := newScene(t)
			s.behindGateway(`"Accept-Encoding": "identity"`, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				if r.Method != http.MethodPost {
					w.WriteHeader(http.StatusMethodNotAllowed)
					return
				}
				plain := httptest.NewRecorder()
				server.ServeHTTP(plain, r)
				maps.Copy(w.Header(), plain.Header())
				w.Header().Set("Content-Encoding", c.encoding)
				w.WriteHeader(plain.Code)
				packed := c.pack(w)
				_, _ = plain.Body.WriteTo(packed)
				_ = packed.Close()
			})
			if got := fmt.Sprint(s.Servers.Connect(t.Context(), "r")); !strings.Contains(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
