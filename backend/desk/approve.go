package desk

import (
	"cmp"
	"context"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

// updateApprovals changes this file's approvals on disk.
func (d *Desk) updateApprovals(change func(secret.Approvals)) error {
	return d.approvalFile.Update(func(files *map[string]secret.Approvals) {
		if *files == nil {
			*files = map[string]secret.Approvals{}
		}
		approvals := (*files)[d.identity]
		if approvals == nil {
			approvals = secret.Approvals{}
		}
		change(approvals)
		if (*files)[d.identity] = approvals; len(approvals) == 0 {
			delete(*files, d.identity)
		}
	})
}

func (d *Desk) carryApprovals(before, after *config.Document, origins map[string]string) error {
	if d.userLevel {
		return nil
	}
	return d.updateApprovals(func(a secret.Approvals) { a.Carry(before, after, origins, d.masker) })
}

// Review shows what approving a server agrees to.
func (d *Desk) Review(ctx context.Context, name string) (Review, error) {
	d.mu.Lock()
	e, err := d.doc.Entry(name)
	approvals := d.approvals
	d.mu.Unlock()
	if err == nil && e.Err != nil {
		err = e.Err
	}
	if err != nil {
		return Review{}, d.shown(err)
	}
	if d.userLevel {
		approvals = nil
	}
	_, seen := approvals[name]
	return Review{
		Name: name, Fingerprint: e.Fingerprint, Changed: seen && !approvals.Cover(e), Inputs: secret.Inputs(e),
		PlainHTTP: d.wouldExpose(ctx, e), Settings: approvals.Compare(e, d.masker),
	}, nil
}

// wouldExpose returns the origin that would get a secret unencrypted.
func (d *Desk) wouldExpose(ctx context.Context, e *config.Entry) string {
	if e.Transport == config.Stdio || strings.HasPrefix(e.URL, "https://") {
		return ""
	}
	return d.plainHTTP(e, d.address(ctx, e))
}

// address returns a remote entry with its URL and OAuth client filled in as far as they can be, to be looked at and never connected to.
func (d *Desk) address(ctx context.Context, e *config.Entry) *config.Entry {
	values := map[string]string{}
	for _, id := range secret.Inputs(e) {
		if values[id] = "0"; strings.Contains(e.URL+e.Options.OAuth.ClientID, secret.Reference(id)) {
			value, _, _ := d.vault.Find(ctx, id) // without the value, connecting asks again
			values[id] = cmp.Or(value, "0")
		}
	}
	// Whatever else is missing stops the server before it sends anything.
	expanded, _ := secret.Expand(e, config.Workspace(d.opts.Path), values)
	return expanded
}

// Approve agrees to a review, its plain HTTP included.
func (d *Desk) Approve(ctx context.Context, name, fingerprint string) error {
	d.refresh()
	e, err := d.document().Entry(name)
	if err != nil {
		return err
	}
	if e.Fingerprint != fingerprint {
		return fault.New(fault.FileChanged, "%q was changed again while you read it", name).WithHint("review it once more")
	}
	origin := d.wouldExpose(ctx, e)
	defer d.refresh()
	return d.updateApprovals(func(a secret.Approvals) {
		a[name] = secret.Approval{PlainHTTP: origin}
		a.Grant(e, d.masker)
	})
}
