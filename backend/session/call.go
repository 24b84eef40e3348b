package session

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

// Progress is the latest report on a running call. A Total of zero is unknown.
type Progress struct {
	Progress float64 `json:"progress"`
	Total    float64 `json:"total"`
	Message  string  `json:"message"`
}

// Call is one use of a tool.
type Call struct {
	Tool      string
	Arguments []byte
	// Repeatable says that running the tool twice does no harm.
	Repeatable bool
	// Progress and Guard may be nil.
	Progress func(Progress)
	Guard    Guard
}

// Call connects if need be, and calls a tool. A call that may have run is sent again only if it is repeatable.
func (s *Session) Call(ctx context.Context, call Call) Record {
	op := operation{
		method: "tools/call", name: call.Tool, arguments: call.Arguments, once: !call.Repeatable, guard: call.Guard,
	}
	return s.doTyped(ctx, op, call.Progress, func(ctx context.Context, sdk *mcp.ClientSession, meta mcp.Meta) error {
		_, err := sdk.CallTool(ctx, &mcp.CallToolParams{Meta: meta, Name: call.Tool, Arguments: json.RawMessage(call.Arguments)})
		return err
	})
}

// typedRequest sends a request of MCP Desk's own with one of the SDK's methods.
type typedRequest func(context.Context, *mcp.ClientSession, mcp.Meta) error

func (s *Session) doTyped(ctx context.Context, op operation, progress func(Progress), send typedRequest) Record {
	op.try = func(ctx context.Context, c *connection) (transport.Request, *fault.Error) {
		r, err := c.rpc.perform(ctx, op.method, progress, send)
		if err != nil && err.RPCCode == mcp.CodeURLElicitationRequired {
			err = c.rpc.offerPages(ctx, err)
		}
		return r, err
	}
	return s.do(ctx, op)
}

// perform makes one try, which each report of progress gives more time. progress may be nil.
func (rpc *rpcSession) perform(
	ctx context.Context, method string, progress func(Progress), send typedRequest,
) (transport.Request, *fault.Error) {
	return rpc.request(ctx, method, rpc.timeout, func(ctx context.Context, running inFlight) error {
		token := transport.Trace(ctx)
		rpc.progress.Store(token, func(p Progress) {
			running.renewTimeout()
			if progress != nil {
				progress(p)
			}
		})
		defer rpc.progress.Delete(token)
		meta := mcp.Meta{"progressToken": token}
		if level := rpc.logLevel.Load(); level != nil && *level != "" && rpc.modern() {
			meta[MetaKeyLogLevel] = *level
		}
		return send(ctx, rpc.sdk, meta)
	})
}
