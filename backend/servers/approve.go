package servers

import (
	"cmp"
	"context"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

// permit is all that is decided about a launch. When it changes, the server is restarted.
type permit struct {
	fingerprint string
	approved    bool
	plainHTTP   string
	// anyPlainHTTP is for a test, which is agreed to without knowing the origin.
	anyPlainHTTP bool
}

// permitOf needs the mutex.
func (s *Set) permitOf(e *config.Entry) permit {
	return permit{fingerprint: e.Launch, approved: s.userLevel || s.approvals.Cover(e), plainHTTP: s.approvals[e.Name].PlainHTTP}
}

// refusal says why a server may not run as it is defined now. It needs the mutex.
func (s *Set) refusal(e *config.Entry) *fault.Error {
	switch {
	case e.Disabled:
		return fault.New(fault.Disabled, "%q is disabled", e.Name)
	case e.Err != nil:
		return e.Err
	case s.permitOf(e).approved, s.opts.Consents != nil && s.opts.Consents(e.Name):
		return nil
	}
	return s.unapproved(e)
}

// unapproved needs the mutex.
func (s *Set) unapproved(e *config.Entry) *fault.Error {
	if s.approvalsErr != nil {
		return s.approvalsErr
	}
	if _, seen := s.approvals[e.Name]; seen {
		return fault.New(fault.ApprovalNeeded, "%q was changed outside MCP Desk since it was approved", e.Name)
	}
	return fault.New(fault.ApprovalNeeded, "%q was not set up in MCP Desk, and is not approved yet", e.Name)
}

// Standing says whether an entry is approved, and why it may not run with its secrets, if it may not.
func (s *Set) Standing(e *config.Entry) (approved bool, refusal *fault.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	approved, refusal = s.permitOf(e).approved, s.refusal(e)
	if refusal == nil && !approved {
		refusal = s.unapproved(e)
	}
	return approved, refusal
}

// updateApprovals changes this file's approvals on disk.
func (s *Set) updateApprovals(change func(secret.Approvals)) error {
	return s.approvalFile.Update(func(files *map[string]secret.Approvals) {
		if *files == nil {
			*files = map[string]secret.Approvals{}
		}
		approvals := (*files)[s.identity]
		if approvals == nil {
			approvals = secret.Approvals{}
		}
		change(approvals)
		(*files)[s.identity] = approvals
		if len(approvals) == 0 {
			delete(*files, s.identity)
		}
	})
}

// Review is what the user agrees to when approving a server.
type Review struct {
	Name        string `json:"name" mask:"-"`
	Fingerprint string `json:"fingerprint" mask:"-"`
	// Changed is true if an earlier version was approved, and false for a server never seen.
	Changed  bool             `json:"changed"`
	Settings []secret.Setting `json:"settings"`
	// Inputs are the ids of the values that the server will receive.
	Inputs []string `json:"inputs" mask:"-"`
	// PlainHTTP is the origin that would get a secret unencrypted, if any.
	PlainHTTP string `json:"plainHttp,omitempty"`
}

// Review shows what approving a server agrees to.
func (s *Set) Review(ctx context.Context, name string) (Review, error) {
	s.mu.Lock()
	e, err := s.doc.Entry(name)
	approvals := s.approvals
	s.mu.Unlock()
	if err == nil && e.Err != nil {
		err = e.Err
	}
	if err != nil {
		return Review{}, err
	}
	if s.userLevel {
		approvals = nil
	}
	_, seen := approvals[name]
	return Review{
		Name: name, Fingerprint: e.Fingerprint, Changed: seen && !approvals.Cover(e), Inputs: secret.Inputs(e),
		PlainHTTP: s.wouldExpose(ctx, e), Settings: approvals.Compare(e, s.masker),
	}, nil
}

// wouldExpose returns the origin that would get a secret unencrypted.
func (s *Set) wouldExpose(ctx context.Context, e *config.Entry) string {
	if e.Transport == config.Stdio || strings.HasPrefix(e.URL, "https://") {
		return ""
	}
	return s.plainHTTP(e, s.address(ctx, e))
}

// address returns a remote entry with its URL and OAuth client filled in as far as they can be.
// It is to be looked at, and never connected to.
func (s *Set) address(ctx context.Context, e *config.Entry) *config.Entry {
	values := map[string]string{}
	for _, id := range secret.Inputs(e) {
		values[id] = "0"
		if strings.Contains(e.URL+e.Options.OAuth.ClientID, secret.Reference(id)) {
			value, _, _ := s.vault.Find(ctx, id) // without the value, connecting asks again
			values[id] = cmp.Or(value, "0")
		}
	}
	// Whatever else is missing stops the server before it sends anything.
	expanded, _ := secret.Expand(e, s.Workspace(), values)
	return expanded
}

// Approve agrees to a review, its plain HTTP included.
func (s *Set) Approve(ctx context.Context, name, fingerprint string) error {
	s.refresh()
	e, err := s.Document().Entry(name)
	if err != nil {
		return err
	}
	if e.Fingerprint != fingerprint {
		return fault.New(fault.FileChanged, "%q was changed again while you read it", name).WithHint(hintReviewAgain())
	}
	origin := s.wouldExpose(ctx, e)
	defer s.refresh()
	return s.updateApprovals(func(a secret.Approvals) {
		a[name] = secret.Approval{PlainHTTP: origin}
		a.Grant(e, s.masker)
	})
}

// Grant approves entries that the user has seen in another way, and returns them.
func (s *Set) Grant(entries []*config.Entry) ([]Use, error) {
	uses := []Use{}
	if len(entries) == 0 {
		return uses, nil
	}
	defer s.refresh()
	err := s.updateApprovals(func(a secret.Approvals) {
		for _, e := range entries {
			a.Grant(e, s.masker)
			uses = append(uses, Use{e.Name, s.masker.Target(e), true})
		}
	})
	return uses, err
}
