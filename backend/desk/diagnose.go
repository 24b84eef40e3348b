package desk

import (
	"context"
	"slices"

	"mcpdesk/backend/config"
	"mcpdesk/backend/doctor"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// Diagnose explains a server's present state. Only an idle one is connected first.
func (d *Desk) Diagnose(ctx context.Context, name string) (doctor.Report, error) {
	report, _, err := d.diagnose(ctx, name)
	return report, err
}

func (d *Desk) diagnose(ctx context.Context, name string) (doctor.Report, *config.Entry, error) {
	view, err := d.Server(name)
	if err == nil && (view.State == session.Idle || view.State == session.Connecting) {
		view, err = d.Check(ctx, name)
	}
	e := d.document().Lookup(name)
	if err != nil || e == nil {
		return doctor.Report{}, nil, err
	}
	c := doctor.Case{Entry: e, Try: d.try}
	c.Status, _, _ = d.status(name)
	d.mu.Lock()
	t, refused := d.termsOf(e), d.gate(e)
	d.mu.Unlock()
	if c.Err = refused; refused == nil {
		if spec, err := d.launch(ctx, e, t, map[string]string{}); err == nil {
			mark, _ := d.account(spec.Entry).Mark()
			c.Spec, c.OffersSignIn = &spec, mark.SignedIn() || mark.Challenge.Metadata != "" || e.Options.OAuth != config.OAuth{}
		} else if !view.Connected {
			c.Err = fault.From(err)
		}
	}
	if c.Err == nil && view.State != session.Degraded {
		c.Err = c.Status.Err
	} else if c.Err == nil && c.Status.Err != nil {
		c.Status.Warnings = append(c.Status.Warnings, c.Status.Err.Message)
	}
	return doctor.Diagnose(ctx, c).Mask(c, Version, d.Mask), e, ctx.Err()
}

func (d *Desk) try(ctx context.Context, spec transport.Spec) error {
	// A token is for the one address that it was granted for.
	spec.Auth = nil
	s := session.New(session.Options{Version: Version, Resolve: func(context.Context) (transport.Spec, error) { return spec, nil }})
	defer func() { <-s.Close() }()
	return s.Connect(ctx)
}

// ApplyFix makes the change that Diagnose offered under that label. A server that had failed is then tried again.
func (d *Desk) ApplyFix(ctx context.Context, name, label string) error {
	report, e, err := d.diagnose(ctx, name)
	if err != nil {
		return err
	}
	if report.Fix == nil || report.Fix.Label != label {
		return fault.New(fault.FileChanged, "that fix no longer applies").WithHint("look at the diagnosis again")
	}
	return d.save("fix "+name, nil, func(now *config.Document) (*config.Document, error) {
		edit := Edit{Original: name, Base: e.Revision, Draft: e.Draft()}
		var inputs []secret.Extracted
		report.Fix.Apply(&edit.Draft, func(what string) string {
			input := secret.NewInput(name, what, func(id string) bool { return slices.Contains(inputsOf(now), id) })
			inputs = append(inputs, secret.Extracted{Input: input})
			return secret.Reference(input.ID)
		})
		next, _, err := put(now, edit, inputs)
		return next, err
	})
}
