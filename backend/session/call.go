package session

import (
	"context"
	"crypto/rand"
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
	Progress   func(Progress)
}

// Call connects if need be, and returns the result as sent, or with an
// rpc_error the error as sent. A call that may have run is sent again only if
// it is repeatable.
func (s *Session) Call(ctx context.Context, call Call) ([]byte, *fault.Error) {
	renewed := false
	for retries := 0; ; {
		l, err := s.acquire(ctx, false)
		if err != nil {
			return nil, err
		}
		r, err := l.conn.call(ctx, call)
		if r.SessionLost {
			s.retire(l, errSessionLost)
		}
		s.release(l)
		switch {
		case err == nil:
			return r.Result, nil
		case r.SessionLost && !renewed:
			renewed = true
		case transient(err) && (call.Repeatable || !r.Delivered) && pause(ctx, retries, r):
			retries++
		default:
			return r.Error, withOutcome(err, r, call)
		}
	}
}

func (c *conn) call(ctx context.Context, call Call) (transport.Request, *fault.Error) {
	return c.request(ctx, "tools/call", c.timeout, func(ctx context.Context, alive func()) error {
		token := rand.Text()[:12]
		c.progress.Store(token, func(p Progress) {
			if alive(); call.Progress != nil {
				call.Progress(p)
			}
		})
		defer c.progress.Delete(token)
		params := &mcp.CallToolParams{Name: call.Tool, Arguments: json.RawMessage(call.Arguments)}
		params.SetProgressToken(token)
		_, err := c.sdk.CallTool(ctx, params)
		return err
	})
}

// withOutcome says so if a failed call may have taken effect.
func withOutcome(err *fault.Error, r transport.Request, call Call) *fault.Error {
	refused := err.Code == fault.RPCError || r.HTTPStatus/100 == 4
	if call.Repeatable || !r.Delivered || refused || err.Code == fault.Cancelled {
		return err
	}
	unknown := *err
	unknown.OutcomeUnknown = true
	unknown.Message += "; the outcome of the call is unknown, and it was not repeated"
	unknown.Hint = "check whether it took effect before you run it again; " + err.Hint
	return &unknown
}
