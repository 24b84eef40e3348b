package transport

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"mime"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
)

// maxResumes bounds the tries at a cut stream that bring nothing new.
const maxResumes = 5

// bridge carries a stdio client's messages over HTTP, and keeps the state that
// HTTP adds: the session, its headers and its streams.
type bridge struct {
	*remote
	// renewing is held while a lost session is replaced.
	renewing sync.Mutex

	state            sync.Mutex
	oldSSE           bool
	endpoint         *url.URL
	session, version string
	// greeting holds the client's initialize, to be repeated for a new session.
	greeting      []byte
	stopListening context.CancelFunc
	// schemas are those of the tools that want arguments in headers.
	schemas map[string]string
}

func newBridge(t *remote) *bridge {
	b := &bridge{remote: t, oldSSE: t.spec.Transport == config.SSE, schemas: map[string]string{}, stopListening: func() {}}
	closeIdle := t.stop
	t.stop = sync.OnceFunc(func() { b.leave(); closeIdle() })
	return b
}

// leave ends the session. The link is done by now, so this takes a context of its own.
func (b *bridge) leave() {
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	if req := b.request(ctx, http.MethodDelete, nil); req.Header.Get("Mcp-Session-Id") != "" {
		b.addHeaders(req)
		if resp, err := b.authorized(req, nil, &request{}); err == nil {
			_ = resp.Body.Close()
		}
	}
}

func (b *bridge) request(ctx context.Context, method string, message []byte) *http.Request {
	b.state.Lock()
	defer b.state.Unlock()
	req := (&http.Request{Method: method, URL: cmp.Or(b.endpoint, b.url), Header: http.Header{}, ContentLength: int64(len(message))}).WithContext(ctx)
	set := func(name, value string) {
		if value != "" {
			req.Header.Set(name, value)
		}
	}
	if password, _ := b.url.User.Password(); b.url.User != nil {
		req.SetBasicAuth(b.url.User.Username(), password)
	}
	if set("Accept", eventStream); message != nil {
		set("Accept", "application/json, "+eventStream)
		set("Content-Type", "application/json")
	}
	params, rpc := gjson.GetBytes(message, "params"), gjson.GetBytes(message, "method").Str
	if stated := params.Get(`_meta.io\.modelcontextprotocol/protocolVersion`).Str; stated != "" {
		set("Mcp-Protocol-Version", stated)
		for _, h := range ModernHeaders(rpc, params, b.schemas[params.Get("name").Str]) {
			req.Header.Set(h.Key, h.Value)
		}
	} else if rpc != "initialize" {
		set("Mcp-Protocol-Version", b.version)
		set("Mcp-Session-Id", b.session)
	}
	return req
}

// Send implements carrier. Requests run side by side; whatever else keeps its place in the order.
func (b *bridge) Send(ctx context.Context, message []byte, failed func(*fault.Error)) {
	method, isRequest := gjson.GetBytes(message, "method").Str, gjson.GetBytes(message, "id").Exists()
	b.state.Lock()
	modern := b.greeting == nil && method != "initialize" && !b.oldSSE
	b.state.Unlock()
	if modern && method == methodCancelled {
		return // ending the request's context has closed its stream
	}
	carry := func() {
		if err := b.carry(ctx, method, message); err != nil && ctx.Err() == nil {
			failed(NetworkFault(b.url, err))
		}
	}
	if isRequest && method != "" && method != "initialize" && !b.usesOldSSE() {
		b.workers.Go(carry)
	} else {
		carry()
	}
}

func (b *bridge) usesOldSSE() bool {
	b.state.Lock()
	defer b.state.Unlock()
	return b.oldSSE
}

func (b *bridge) carry(ctx context.Context, method string, message []byte) error {
	if b.usesOldSSE() {
		return b.postOld(ctx, message)
	}
	req := b.request(ctx, http.MethodPost, message)
	status, err := b.post(req, message, b.deliver)
	switch lost := req.Header.Get("Mcp-Session-Id"); {
	case status == http.StatusNotFound && lost != "":
		if err = b.renew(ctx, lost); err == nil {
			_, err = b.post(b.request(ctx, http.MethodPost, message), message, b.deliver)
		}
	case method == "initialize" && !b.spec.Stated && status/100 == 4 && fault.Is(err, fault.HTTPStatus):
		if b.postOld(ctx, message) == nil {
			return nil
		}
	case method == "notifications/initialized" && err == nil:
		b.startListening()
	}
	return err
}

// post sends one message, and passes on all that comes back for it.
func (b *bridge) post(req *http.Request, message []byte, deliver func([]byte)) (status int, err error) {
	id, method := gjson.GetBytes(message, "id"), gjson.GetBytes(message, "method").Str
	answered := !id.Exists() || method == ""
	resp, err := b.send(req, message, &request{Request: Request{At: time.Now()}})
	if err != nil {
		return 0, err
	}
	pass := func(raw []byte) {
		reply := gjson.ParseBytes(raw)
		if !reply.Get("method").Exists() && reply.Get("id").String() == id.String() {
			answered = true
			b.learn(method, message, reply.Get("result"), resp.Header)
		}
		deliver(raw)
	}
	mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	if status = resp.StatusCode; status/100 == 2 && mediaType == eventStream && !answered {
		return status, b.follow(req.Context(), resp.Body, pass, func() bool { return answered })
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, MaxMessage+1))
	switch sessionLost := status == http.StatusNotFound && req.Header.Get("Mcp-Session-Id") != ""; {
	case len(body) > MaxMessage:
		return status, tooLarge()
	case err != nil || status/100 == 2 && answered:
		return status, err
	case !sessionLost && (status/100 == 2 || speaksForItself(status)) && gjson.GetBytes(body, "id").String() == id.String() && !answered:
		for _, raw := range split(body) {
			pass(raw)
		}
	}
	if answered && id.Exists() && method != "" {
		return status, nil
	}
	return status, statusFault(resp, mediaType, body, "")
}

// follow reads a request's stream until its reply, and resumes it where it is cut.
func (b *bridge) follow(ctx context.Context, body io.ReadCloser, pass func([]byte), answered func() bool) error {
	var lastID string
	for tries := 0; ; tries++ {
		stream := b.events(ctx, body, nil, false)
		stream.pass = pass
		var err error
		for err == nil && !answered() {
			err = stream.next()
		}
		if answered() {
			// Reading to the end keeps the connection for the next request.
			time.AfterFunc(time.Second, func() { _ = stream.Close() })
			b.workers.Go(func() { _, _ = io.Copy(io.Discard, stream) })
			return nil
		}
		if _ = stream.Close(); stream.lastID != "" && stream.lastID != lastID {
			lastID, tries = stream.lastID, 0
		}
		if lastID == "" || tries >= maxResumes || closesWithin(ctx.Done(), cmp.Or(stream.retry, time.Second)) {
			return fault.New(fault.Network, "the server closed the event stream; the outcome of the request is unknown")
		}
		resume := b.request(ctx, http.MethodGet, nil)
		resume.Header.Set("Last-Event-ID", lastID)
		body = http.NoBody
		if resp, err := b.send(resume, nil, &request{}); err == nil { //nolint:bodyclose // the next round closes it
			body = resp.Body
		}
	}
}

// learn takes from a result what later requests need.
func (b *bridge) learn(method string, message []byte, result gjson.Result, header http.Header) {
	b.state.Lock()
	defer b.state.Unlock()
	if method == "initialize" && result.Exists() {
		b.greeting, b.session, b.version = bytes.Clone(message), header.Get("Mcp-Session-Id"), result.Get("protocolVersion").Str
	}
	if method == "tools/list" && AsksForHeaders(result.Raw) {
		for _, tool := range result.Get("tools").Array() {
			b.schemas[tool.Get("name").Str] = tool.Get("inputSchema").Raw
		}
	}
}

// renew repeats the handshake behind the client's back, which cannot know of sessions.
func (b *bridge) renew(ctx context.Context, lost string) error {
	b.renewing.Lock()
	defer b.renewing.Unlock()
	b.state.Lock()
	greeting, current := b.greeting, b.session
	b.state.Unlock()
	if current != lost {
		return nil
	}
	for _, message := range [][]byte{greeting, []byte(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)} {
		if _, err := b.post(b.request(ctx, http.MethodPost, message), message, func([]byte) {}); err != nil {
			return err
		}
	}
	b.startListening()
	return nil
}

func (b *bridge) startListening() {
	ctx, cancel := context.WithCancel(b.life)
	b.state.Lock()
	b.stopListening()
	b.stopListening = cancel
	b.state.Unlock()
	_ = b.listen(b.request(ctx, http.MethodGet, nil)).Body.Close() // in a pipe, its events go straight to deliver
}

// postOld sends over the older SSE transport, whose one stream it opens first.
func (b *bridge) postOld(ctx context.Context, message []byte) error {
	if err := b.openOld(); err != nil {
		return err
	}
	resp, err := b.send(b.request(ctx, http.MethodPost, message), message, &request{Request: Request{At: time.Now()}})
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if body, _ := io.ReadAll(io.LimitReader(resp.Body, maxLine)); resp.StatusCode/100 != 2 {
		return statusFault(resp, "", body, "")
	}
	return nil
}

func (b *bridge) openOld() error {
	b.state.Lock()
	open := b.endpoint != nil
	b.state.Unlock()
	if open {
		return nil
	}
	resp, err := b.send(b.request(b.life, http.MethodGet, nil), nil, &request{Request: Request{At: time.Now()}}) //nolint:bodyclose // the stream has it
	if err != nil {
		return err
	}
	stream := b.events(b.life, resp.Body, nil, true)
	patience := time.AfterFunc(10*time.Second, func() { _ = stream.Close() })
	for err == nil && stream.endpoint == "" && resp.StatusCode == http.StatusOK {
		err = stream.next()
	}
	patience.Stop()
	endpoint, err := b.url.Parse(stream.endpoint)
	if err != nil || stream.endpoint == "" {
		_ = stream.Close()
		return statusFault(resp, "", nil, "")
	}
	b.state.Lock()
	b.oldSSE, b.endpoint = true, endpoint
	b.state.Unlock()
	b.workers.Go(func() {
		defer stream.Close()
		_, _ = io.Copy(io.Discard, stream) // its end is the end of the link
	})
	return nil
}
