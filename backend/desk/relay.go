package desk

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/process"
	"mcpdesk/backend/relay"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// Client is the program that started the launcher.
type Client struct {
	In       io.Reader
	Out, Log io.Writer
	// Advise may give an error a better hint.
	Advise func(*fault.Error) *fault.Error
}

// Refuse answers the client's first request with an error, and returns that.
func (c Client) Refuse(ctx context.Context, err error) error {
	return relay.Refuse(ctx, fault.From(err), c.options(func(text string) string { return text }))
}

func (c Client) options(mask func(string) string) relay.Options {
	return relay.Options{In: c.In, Out: c.Out, Explain: func(err *fault.Error) string {
		err = c.Advise(err).Masked(mask)
		return strings.Join(append([]string{fmt.Sprintf("MCP Desk: %s (%s)", err.Message, err.Hint)}, err.Evidence()...), "\n")
	}}
}

// Relay serves one approved server to a client, until either ends.
func (d *Desk) Relay(ctx context.Context, name string, c Client) error {
	opts := c.options(d.Mask)
	for _, pair := range os.Environ() {
		// A client that forwards a variable which it lacks may leave its placeholder.
		if variable, value, _ := strings.Cut(pair, "="); value == "${env:"+variable+"}" {
			_ = os.Unsetenv(variable)
		}
	}
	opts.Guard = d.guardOf(name)
	spec, err := d.resolve(ctx, name, &server{})
	if fault.Is(err, fault.PolicyInvalid) {
		d.record(name, session.Record{Request: transport.Request{Method: "initialize", At: time.Now()}, Trace: session.NewTrace(), Err: fault.From(err)}, recording{origin: "launcher"})
	}
	if err != nil {
		return d.shown(relay.Refuse(ctx, fault.From(err), opts))
	}
	if spec.Transport == config.Stdio {
		if _, err := spec.Process().Find(); fault.Is(err, fault.CommandNotFound) {
			spec.Environ = process.WithLoginPath(ctx, spec.Environ)
		}
	}
	spec.Observe = func(e transport.Event) {
		if e.Kind == transport.Stderr || e.Kind == transport.Stray {
			fmt.Fprintln(c.Log, d.Mask(e.Text))
		}
	}
	opts.Record = func(client string, r session.Record) {
		d.record(name, r, recording{origin: strings.TrimSpace("launcher " + d.Mask(client)), bodies: spec.Options.Record})
	}
	return d.shown(relay.Run(ctx, spec, opts))
}
