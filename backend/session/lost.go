package session

import (
	"context"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/transport"
)

// lostSession reports whether a request was refused because the server no longer knows its session. The protocol
// has 404 for that, but servers use other statuses too, which can also mean what they say. So a ping decides.
func (s *Session) lostSession(ctx context.Context, rpc *rpcSession, refused transport.Request) bool {
	status := refused.HTTPStatus
	if !refused.InSession || status < 400 || status == http.StatusTooManyRequests || refused.RetryAfter > 0 {
		return false
	}
	// Like a probe, these requests belong to no operation.
	ctx = transport.WithTrace(ctx, "")
	if !rpc.refusesPing(ctx, status) {
		return false
	}
	if status < 500 && status != http.StatusUnauthorized && status != http.StatusForbidden {
		return true
	}
	// The server may be down or want credentials, and keep the session's state for when that is over.
	return s.acceptsNewSession(ctx, rpc) && rpc.refusesPing(ctx, status)
}

// refusesPing reports whether a ping meets that status too.
func (rpc *rpcSession) refusesPing(ctx context.Context, status int) bool {
	r, _ := rpc.ping(ctx, min(rpc.timeout, overdue))
	unknownMethod := gjson.GetBytes(r.Error, "code").Int() == jsonrpc.CodeMethodNotFound
	return r.SessionLost || r.HTTPStatus == status && !unknownMethod
}

// acceptsNewSession shakes hands beside a connection, and leaves again.
func (s *Session) acceptsNewSession(ctx context.Context, beside *rpcSession) bool {
	h := handshake{spec: beside.spec, version: LastLegacy}
	h.spec.Listen, h.spec.Hear = false, nil
	link, err := transport.Open(h.spec)
	if err != nil {
		return false
	}
	trial := newRPCSession(ctx, link, h.spec, s.opts)
	defer trial.close()
	trial.timeout = min(trial.timeout, overdue)
	failure := h.perform(ctx, trial)
	h.exchange.Close()
	return failure == nil
}
