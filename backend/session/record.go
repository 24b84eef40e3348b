package session

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"time"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

// Record is a request that has ended, with its last try. Nothing in it is masked.
type Record struct {
	transport.Request
	Trace string
	// Name is the tool, resource or prompt, and Arguments are a JSON object. Both may be empty.
	Name      string
	Arguments []byte
	Retries   int
	Err       *fault.Error
}

// NewTrace returns a name for one operation with all its requests.
func NewTrace() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // it never fails
	return hex.EncodeToString(id[:])
}

func traced(ctx context.Context) context.Context {
	if transport.Trace(ctx) != "" {
		return ctx
	}
	return transport.WithTrace(ctx, NewTrace())
}

// record reports a request that was first tried at began.
func (c *conn) record(ctx context.Context, r Record, began time.Time) {
	if c.opts.Record == nil || r.Method == "" {
		return
	}
	if r.Took == 0 || r.At != began {
		r.Took = time.Since(began)
	}
	r.Trace, r.At = transport.Trace(ctx), began
	c.opts.Record(r)
}

// record reports the requests of a handshake that ended with err.
func (g *greeting) record(ctx context.Context, c *conn, retries int, err *fault.Error) {
	for _, r := range []transport.Request{g.discover, g.initialize} {
		record := Record{Request: r, Retries: retries}
		switch {
		case r.Result != nil:
		case r.Error != nil || r.Failure != nil:
			record.Err = c.explain(context.WithoutCancel(ctx), r, nil)
		case err != nil:
			record.Err = err
		default:
			record.Err = fault.New(fault.Timeout, "no answer to %s", r.Method)
		}
		c.record(ctx, record, r.At)
	}
}
