package relay

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/session"
	"mcpdesk/backend/stream"
	"mcpdesk/backend/transport"
)

// maxOwed is how much a client may leave unread while it goes on sending. Replies that are
// fetched from the server stop far below it, so only the launcher's own refusals can reach it.
const maxOwed = 4 * transport.MaxMessage

const pingPatience = 500 * time.Millisecond

// read takes the client's messages until its input ends. It waits neither for the server nor for the client's reading.
func (r *relay) read() {
	reader := bufio.NewReaderSize(r.In, chunk)
	for r.ctx.Err() == nil {
		line, err := stream.ReadLine(reader, transport.MaxMessage)
		if errors.Is(err, stream.ErrTooLong) {
			r.end(fault.New(fault.TooLarge, "a message from the client is larger than %d MiB, which is the limit",
				transport.MaxMessage>>20))
			return
		}
		if len(bytes.TrimSpace(line)) > 0 {
			r.takeLine(line)
		}
		if r.outbox.unread.Load() > maxOwed {
			r.end(fault.New(fault.Protocol, "the client keeps sending, but does not read its replies"))
		}
		if err != nil {
			r.finish()
			return
		}
	}
}

func (r *relay) takeLine(line []byte) {
	if !json.Valid(line) {
		r.replyTo("null", ownError(jsonrpc.CodeParseError, "that is not a JSON-RPC message"))
		return
	}
	whole := gjson.ParseBytes(line)
	if !whole.IsArray() || len(whole.Array()) == 0 {
		r.take(parseMessage(whole))
		return
	}
	// The batch waits for this line too, so that it is not answered before all of it has been read.
	together := &batch{waiting: 1}
	for _, item := range whole.Array() {
		m := parseMessage(item)
		m.batch = together
		r.take(m)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	together.settle(r.outbox, nil)
}

// take queues a message. What a running request may be waiting for does not queue behind others.
func (r *relay) take(m message) {
	switch {
	case m.method == "" && m.answer.member != "":
		r.takeAnswer(m)
	case m.method == "":
		r.replyTo(cmp.Or(m.id, "null"), ownError(jsonrpc.CodeInvalidRequest, "that is not a JSON-RPC message"))
	case m.method == methodCancelled && m.id == "":
		r.cancel(m.param("requestId").Raw)
	case m.id == "":
		r.inbox.add(r.ctx, &request{message: m})
	case resumesParkedCall(m):
		r.resume(m)
	default:
		r.takeRequest(r.newRequest(m))
	}
}

func (r *relay) takeRequest(req *request) {
	r.learnIdentity(req)
	if req.method == methodPing {
		if r.answersPing(req) {
			return
		}
		// A request ahead of it may yet find that the server has to restart.
		time.AfterFunc(pingPatience, func() { r.answersPing(req) })
	}
	if !r.inbox.add(r.ctx, req) {
		r.fail(req, fault.New(fault.LimitReached, "too many requests are waiting for the server").WithHint(hintAwaitReplies()))
		req.cancel()
	}
}

// answersPing does so if the ping would have to wait for the server to come back. A client would take the launcher for dead.
func (r *relay) answersPing(req *request) bool {
	server, err := r.gate.Servers.Use(r.name)
	isAway := r.serverInfo().ProtocolVersion != "" && (err != nil || !server.Ready())
	// A handshake that began now could not name the client.
	isEarly := r.Identity() == session.Identity{} && r.serverInfo().ProtocolVersion == ""
	if req.ctx.Err() != nil || !isAway && !isEarly {
		return false
	}
	r.replyItself(req, "{}")
	req.cancel()
	return true
}
