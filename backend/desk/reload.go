package desk

import (
	"maps"
	"os"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

// terms are all that the desk decides about a launch. When they change, the server is restarted.
type terms struct {
	fingerprint string
	approved    bool
	plainHTTP   string
	// anyPlainHTTP is for a test, which is agreed to without knowing the origin.
	anyPlainHTTP bool
}

// termsOf needs the mutex.
func (d *Desk) termsOf(e *config.Entry) terms {
	return terms{fingerprint: e.Launch, approved: d.userLevel || d.approvals.Cover(e), plainHTTP: d.approvals[e.Name].PlainHTTP}
}

// gate says why a server may not run as it is defined now. It needs the mutex.
func (d *Desk) gate(e *config.Entry) *fault.Error {
	switch {
	case e.Disabled:
		return fault.New(fault.Disabled, "%q is disabled", e.Name)
	case e.Err != nil:
		return e.Err
	case d.termsOf(e).approved, d.opts.Consents != nil && d.opts.Consents(e.Name):
		return nil
	}
	return d.unapproved(e)
}

// unapproved needs the mutex.
func (d *Desk) unapproved(e *config.Entry) *fault.Error {
	if d.approvalsErr != nil {
		return d.approvalsErr
	}
	if _, seen := d.approvals[e.Name]; seen {
		return fault.New(fault.ApprovalNeeded, "%q was changed outside MCP Desk since it was approved", e.Name)
	}
	return fault.New(fault.ApprovalNeeded, "%q was not set up in MCP Desk, and is not approved yet", e.Name)
}

func (d *Desk) refresh() {
	d.editing.Lock()
	defer d.editing.Unlock()
	d.reload()
}

// followOthers takes in what another MCP Desk process did to this file's secrets and sign-ins.
func (d *Desk) followOthers() {
	d.mu.Lock()
	known := len(d.values) > 0
	for _, s := range d.servers {
		if fault.Is(s.Status().Err, fault.SignInNeeded) && s.account != nil {
			if mark, _ := s.account.Mark(); mark.SignedInAt != s.signedInAt {
				s.Restart()
			}
		}
	}
	d.mu.Unlock()
	if stamp, _ := d.secretsStamp.Read(); known && d.seenStamp.Swap(stamp) != stamp { // without it, the next look finds the change
		d.Secrets(d.ctx)
		d.notify("secrets")
	}
}

// reload reads the file and the approvals, and brings the servers into line.
func (d *Desk) reload() {
	snapshot := d.file.Read()
	files, err := d.approvalFile.Read()
	approvals := files[d.identity]
	if snapshot.Doc != nil {
		for _, e := range snapshot.Doc.Entries {
			d.masker.AddCredentials(e)
		}
		for _, id := range inputsOf(snapshot.Doc) {
			if input, _ := snapshot.Doc.Input(id); input.Password && os.Getenv(secret.Variable(id)) != "" {
				d.masker.AddInput(id, os.Getenv(secret.Variable(id)))
			}
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if !snapshot.Exists && len(d.doc.Entries) > 0 {
		snapshot.Doc = nil
		snapshot.Err = fault.New(fault.FileMissing, "the file was moved or deleted").WithHint("put it back, or open it where it is now")
	}
	same := func(a, b secret.Approval) bool { return a.Fingerprint == b.Fingerprint && a.PlainHTTP == b.PlainHTTP }
	if snapshot.Revision != d.snapshot.Revision || snapshot.Exists != d.snapshot.Exists {
		defer d.notify("file", "servers", "secrets", "guards")
	} else if !maps.EqualFunc(approvals, d.approvals, same) {
		defer d.notify("servers", "secrets")
	}
	d.snapshot, d.approvals, d.approvalsErr = snapshot, approvals, fault.From(err)
	if snapshot.Doc != nil {
		d.doc = snapshot.Doc
	}
	for name, s := range d.servers {
		switch e := d.doc.Lookup(name); {
		case e == nil || e.Disabled:
			d.discard(name)
			d.notify("tools:"+name, "guards")
		// Until a changed entry is whole and approved, the process of the old one stays.
		case d.gate(e) == nil && d.termsOf(e) != s.terms:
			s.terms = d.termsOf(e)
			s.Restart()
		}
	}
}
