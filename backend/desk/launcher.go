package desk

import (
	"context"
	"io"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/relay"
)

// Launch opens a desk for a client, and serves it one server until the client or ctx ends.
// What the server writes beside its messages goes to stderr. The error is masked.
func Launch(ctx context.Context, opts Options, name string, client relay.Client, stderr io.Writer) error {
	log := relay.NewLog(stderr)
	defer log.Close()
	opts.Origin, opts.Observe, opts.Environ = "launcher", log.Observe, LoginEnviron(ctx)
	d := Open(opts)
	log.Masker = d.Masker
	err := relay.Run(ctx, d.Gate, name, client, log)
	if unsaved := d.Close(); unsaved != nil {
		log.Remark("the history could not be stored: " + unsaved.Error())
	}
	return fault.From(err).Masked(d.Masker.Text).OrNil()
}
