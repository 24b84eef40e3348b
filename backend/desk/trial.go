package desk

import (
	"context"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// TestServer connects to a draft and disconnects again. Nothing is saved or stored.
func (d *Desk) TestServer(ctx context.Context, id string, edit Edit) Trial {
	ctx, done := d.runs.cancellable(ctx, id)
	defer done()
	defer context.AfterFunc(d.ctx, done)()
	failed := func(err error) Trial { return Trial{Error: fault.From(err).Masked(d.Mask)} }

	d.opts.Keyring.Retry()
	e, extracted, err := d.rehearse(&edit)
	if err != nil {
		return failed(err)
	}
	values := map[string]string{}
	for _, x := range extracted {
		values[x.Input.ID] = x.Value
	}
	d.mu.Lock()
	t := terms{approved: true}
	if old := d.doc.Lookup(edit.Original); old != nil {
		// The form does not show all of an entry, so editing it is no approval.
		if t = d.termsOf(old); !t.approved {
			err = d.unapproved(old)
		}
	}
	if err == nil {
		if err = d.ctx.Err(); err == nil {
			d.workers.Add(1)
			defer d.workers.Done()
		}
	}
	d.mu.Unlock()
	if err != nil {
		return failed(err)
	}

	t.anyPlainHTTP = edit.AllowPlainHTTP
	s := session.New(session.Options{
		Version: Version,
		Resolve: func(ctx context.Context) (transport.Spec, error) { return d.launch(ctx, e, t, values) },
	})
	defer func() { <-s.Close() }()
	began := time.Now()
	if err := s.Connect(ctx); fault.Is(err, fault.SignInNeeded) {
		refusal := *fault.From(err)
		return failed(refusal.WithHint("it was reached; add its key as a header, or save it and sign in"))
	} else if err != nil {
		return failed(err)
	}
	status := s.Status()
	return Trial{
		ServerName: d.Mask(gjson.Get(status.ServerInfoJSON, "name").Str), ProtocolVersion: status.ProtocolVersion,
		Tools: status.Tools.Len(), DurationMs: session.Milliseconds(time.Since(began)),
	}
}
