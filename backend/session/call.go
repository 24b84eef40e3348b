package session

import (
	"context"
	"encoding/json"
	"time"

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
	Progress   func(Progress)
}

// Call connects if need be, and returns the result as sent, or with an
// rpc_error the error as sent. A call that may have run is sent again only if
// it is repeatable.
func (s *Session) Call(ctx context.Context, call Call) ([]byte, *fault.Error) {
	return s.do(ctx, operation{
		method: "tools/call", name: call.Tool, arguments: call.Arguments, once: !call.Repeatable, progress: call.Progress,
		send: func(ctx context.Context, sdk *mcp.ClientSession, meta mcp.Meta) error {
			_, err := sdk.CallTool(ctx, &mcp.CallToolParams{Meta: meta, Name: call.Tool, Arguments: json.RawMessage(call.Arguments)})
			return err
		},
	})
}

// operation is a request that a user makes.
type operation struct {
	method, name string
	arguments    []byte
	// once marks one that must not run twice.
	once     bool
	progress func(Progress)
	send     func(context.Context, *mcp.ClientSession, mcp.Meta) error
}

func (s *Session) do(ctx context.Context, op operation) ([]byte, *fault.Error) {
	ctx = traced(ctx)
	var began time.Time
	// report records the last try, also if connecting for the next one fails.
	report := func() {}
	defer func() { report() }()
	for retries, renewals := 0, 0; ; {
		l, err := s.acquire(ctx, false)
		if err != nil {
			return nil, err
		}
		if began.IsZero() {
			began = time.Now()
		}
		r, err := l.conn.perform(ctx, op)
		if r.SessionLost {
			s.retire(l, errSessionLost)
		} else if err != nil && err.RPCCode == mcp.CodeURLElicitationRequired {
			err = l.conn.offerPages(ctx, err)
		}
		s.release(l)
		err = withOutcome(err, r, op)
		record := Record{Request: r, Name: op.name, Arguments: op.arguments, Retries: retries + renewals, Err: err}
		report = func() { l.conn.record(ctx, record, began) }
		switch {
		case err == nil:
			return r.Result, nil
		case r.SessionLost && renewals == 0:
			renewals++
		case transient(err) && (!op.once || !r.Delivered) && pause(ctx, retries, r):
			retries++
		default:
			return r.Error, err
		}
	}
}

func (c *conn) perform(ctx context.Context, op operation) (transport.Request, *fault.Error) {
	return c.request(ctx, op.method, c.timeout, func(ctx context.Context, alive func()) error {
		token := transport.Trace(ctx)
		c.progress.Store(token, func(p Progress) {
			if alive(); op.progress != nil {
				op.progress(p)
			}
		})
		defer c.progress.Delete(token)
		meta := mcp.Meta{"progressToken": token}
		if level := c.logLevel.Load(); level != nil && *level != "" && c.modern() {
			meta[mcp.MetaKeyLogLevel] = *level //nolint:staticcheck // Logging is deprecated, but servers use it.
		}
		return op.send(ctx, c.sdk, meta)
	})
}

// withOutcome says so if a failed call may have taken effect.
func withOutcome(err *fault.Error, r transport.Request, op operation) *fault.Error {
	if err == nil || !op.once || !r.Delivered || r.HTTPStatus/100 == 4 || fault.Is(err, fault.RPCError, fault.Cancelled, fault.InputNeeded) {
		return err
	}
	unknown := *err
	unknown.OutcomeUnknown = true
	unknown.Message += "; the outcome of the call is unknown, and it was not repeated"
	unknown.Hint = "check whether it took effect before you run it again; " + err.Hint
	return &unknown
}
