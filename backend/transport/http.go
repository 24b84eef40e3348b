package transport

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
)

const (
	maxRedirects = 10
	// farewell bounds the DELETE that ends a session, so that quitting stays quick.
	farewell    = time.Second
	eventStream = "text/event-stream"
)

// remote is the SDK's [http.RoundTripper]. It hands the SDK only well-formed
// replies, and an error for anything else: the SDK takes an error as the end of
// one request, but a strange reply as the end of the session.
type remote struct {
	*Link
	spec Spec
	url  *url.URL
	base *http.Transport
	// moved is set once a request that is no call was redirected.
	moved atomic.Bool
}

func (l *Link) openHTTP(spec Spec) error {
	base, err := NewHTTPTransport(spec.Options.CAFile)
	if err != nil {
		return err
	}
	u, err := url.Parse(spec.URL)
	if err != nil {
		return fault.New(fault.EntryInvalid, "the url is not valid")
	}
	l.remote = &remote{Link: l, spec: spec, url: u, base: base}
	client := &http.Client{Transport: l.remote}
	l.stop = base.CloseIdleConnections
	if spec.Transport == config.SSE {
		l.SDK = &mcp.SSEClientTransport{Endpoint: spec.URL, HTTPClient: client, MaxEventSize: 2 * MaxMessage}
	} else {
		l.SDK = &mcp.StreamableClientTransport{
			Endpoint: spec.URL, HTTPClient: client, MaxEventSize: 2 * MaxMessage, DisableStandaloneSSE: !spec.Listen,
		}
	}
	return nil
}

func (t *remote) RoundTrip(req *http.Request) (*http.Response, error) {
	var body []byte
	if req.Body != nil {
		body, _ = io.ReadAll(req.Body) // the SDK's bodies are in memory
		_ = req.Body.Close()
	}
	ctx := req.Context()
	var r *request
	switch {
	case req.Method == http.MethodDelete:
		ctx, cancel := context.WithTimeout(ctx, farewell)
		defer cancel()
		return t.send(req.WithContext(ctx), nil, &request{})
	// In the modern era, closing a request's stream is what cancels it.
	case req.Header.Get("Mcp-Protocol-Version") >= FirstModern && gjson.GetBytes(body, "method").Str == methodCancelled:
		(&request{Request: Request{Method: methodCancelled}, exchange: exchangeOf(ctx)}).sent()
		return &http.Response{StatusCode: http.StatusAccepted, Body: http.NoBody, Request: req}, nil
	case req.Method == http.MethodPost, t.spec.Transport == config.SSE:
		r = t.sending(ctx, body)
		defer r.sent()
	case req.Header.Get("Last-Event-ID") != "":
		r = t.latest(ctx)
		t.update(r, func(r *Request) { r.Failure = nil })
	default:
		return t.listen(req), nil
	}
	resp, err := t.send(req, body, r)
	if err == nil {
		err = t.check(req, resp, r)
	}
	if err != nil {
		if ctx.Err() == nil {
			t.update(r, func(r *Request) { r.Failure = NetworkFault(req.URL, err) })
		}
		return nil, err
	}
	return resp, nil
}

// send adds the entry's headers and follows redirects, but never leaves the entry's origin.
func (t *remote) send(req *http.Request, body []byte, r *request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	release := context.AfterFunc(t.life, cancel)
	done := func() { release(); cancel() }
	req = req.Clone(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		WroteHeaders: func() { t.update(r, func(r *Request) { r.Delivered = true }) },
	}))
	t.addHeaders(req)
	for hops := 0; ; hops++ {
		if !SameOrigin(req.URL, t.url) || hops > maxRedirects {
			done()
			t.update(r, func(r *Request) { r.Delivered = false })
			return nil, redirectFault(req.URL, hops)
		}
		resp, err := t.authorized(req, body, r)
		if err != nil {
			done()
			return nil, err
		}
		next, err := resp.Location()
		if err != nil || !t.follows(resp.StatusCode, body) {
			resp.Body = &closer{resp.Body, done}
			return resp, nil
		}
		_ = resp.Body.Close()
		req = req.Clone(req.Context())
		req.URL = next
	}
}

// follows reports whether a request goes again to where a response points. Only
// 307 and 308 promise that a call was not carried out; 301 and 302 do so at an
// address that has redirected other requests too.
func (t *remote) follows(status int, body []byte) bool {
	switch {
	case status/100 != 3, status == http.StatusSeeOther && body != nil:
		return false
	case status == http.StatusTemporaryRedirect, status == http.StatusPermanentRedirect, t.moved.Load():
		return true
	case gjson.GetBytes(body, "method").Str == "tools/call":
		return false
	}
	t.moved.Store(true)
	return true
}

func (t *remote) addHeaders(req *http.Request) {
	for _, h := range t.spec.Headers {
		switch name := http.CanonicalHeaderKey(h.Key); {
		case name == "Host":
			req.Host = h.Value
		// What the protocol needs wins, and replies are unpacked only if the library asks for them packed.
		case req.Header.Get(name) == "" && name != "Accept-Encoding":
			req.Header.Set(name, h.Value)
		}
	}
	if req.Header.Get("User-Agent") == "" {
		req.Header.Set("User-Agent", "mcpdesk")
	}
}

func redirectFault(to *url.URL, hops int) *fault.Error {
	if hops > maxRedirects {
		return fault.New(fault.Redirected, "the server redirects in a circle").WithHint("check the URL, and any proxy in front of the server")
	}
	address := url.URL{Scheme: to.Scheme, Host: to.Host, Path: to.Path}
	return fault.New(fault.Redirected, "the server points to %s, which is another origin; nothing was sent there", &address)
}

// check replaces the body of a good response with its messages, and explains a bad one.
func (t *remote) check(req *http.Request, resp *http.Response, r *request) error {
	if req.Method == http.MethodPost || r.ID == "" {
		t.update(r, func(r *Request) { r.HTTPStatus, r.RetryAfter = resp.StatusCode, RetryAfter(resp.Header) })
	}
	mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	success := resp.StatusCode/100 == 2
	oldSSE := t.spec.Transport == config.SSE
	switch {
	case success && req.Method == http.MethodPost && (r.ID == "" || oldSSE):
		return nil
	case success && mediaType == eventStream:
		resp.Body = t.events(req.Context(), resp.Body, r, oldSSE)
		return nil
	}
	defer resp.Body.Close()
	limit := int64(MaxMessage)
	if !success || req.Method == http.MethodGet {
		limit = 64 << 10
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, limit+1))
	switch {
	case err != nil && success:
		return err
	case len(body) > MaxMessage:
		return tooLarge()
	case resp.StatusCode == http.StatusNotFound && req.Method == http.MethodPost && (oldSSE || req.Header.Get("Mcp-Session-Id") != ""):
		t.update(r, func(r *Request) { r.SessionLost, r.Delivered = true, false })
		return statusFault(resp, mediaType, body, "the server no longer knows this session")
	}
	messages, _ := t.receive(body, r)
	if len(messages) > 0 && (success || speaksForItself(resp.StatusCode)) && !oldSSE {
		resp.Header.Set("Content-Type", "application/json")
		resp.Body = io.NopCloser(bytes.NewReader(messages[len(messages)-1]))
		return nil
	}
	return statusFault(resp, mediaType, body, "")
}

// closer also calls done.
type closer struct {
	io.ReadCloser
	done func()
}

func (c *closer) Close() error {
	defer c.done()
	return c.ReadCloser.Close()
}
