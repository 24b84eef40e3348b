package session

import (
	"context"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	methodListen       = "subscriptions/listen"
	methodAcknowledged = "notifications/subscriptions/acknowledged"
)

// keepListening opens subscriptions/listen again when it ends, which the SDK does not.
func (rpc *rpcSession) keepListening(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		for delay := firstRetry; ; delay = min(2*delay, lastRetry) {
			opened := time.Now()
			result, err := next(ctx, method, req)
			if method != methodListen {
				return result, err
			}
			if v := verbatimOf(ctx); v != nil && v.answered.Load() {
				// The server has ended a peer's stream on purpose, and the peer has been told.
				return result, err
			}
			if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeMethodNotFound {
				return result, err
			}
			if time.Since(opened) > lastRetry {
				delay = firstRetry
			}
			if !sleep(ctx, jitter(delay)) {
				return result, err
			}
			rpc.interrupted.Store(true)
		}
	}
}

// catchUp reads the lists again once the server has acknowledged a new stream,
// as a change may have come in between.
func (rpc *rpcSession) catchUp(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if method == methodAcknowledged && rpc.interrupted.Load() {
			rpc.signalToolsChanged()
			rpc.listChanged("resources")
			rpc.listChanged("prompts")
		}
		return next(ctx, method, req)
	}
}
