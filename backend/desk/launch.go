package desk

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/traffic"
	"mcpdesk/backend/transport"
)

// resolve is asked before each connection of a server.
func (d *Desk) resolve(ctx context.Context, name string, s *server) (transport.Spec, error) {
	d.mu.Lock()
	e, err := d.doc.Entry(name)
	var t terms
	if err == nil {
		t = d.termsOf(e)
		s.terms = t
		if refused := d.gate(e); refused != nil {
			s.terms, err = terms{}, refused
		}
	}
	d.mu.Unlock()
	if err != nil {
		return transport.Spec{}, err
	}
	spec, err := d.launch(ctx, e, t, map[string]string{})
	if err == nil {
		d.noteSignIn(s, spec)
	}
	return spec, err
}

// launch fills in an entry. values holds the inputs that are not to be looked up.
func (d *Desk) launch(ctx context.Context, e *config.Entry, t terms, values map[string]string) (transport.Spec, error) {
	if err := d.findInputs(ctx, e, t.approved, values); err != nil {
		return transport.Spec{}, err
	}
	workspace := config.Workspace(d.opts.Path)
	expanded, err := secret.Expand(e, workspace, values)
	if err != nil {
		return transport.Spec{}, err
	}
	d.masker.AddCredentials(expanded)
	if origin := d.plainHTTP(e, expanded); origin != "" && origin != t.plainHTTP && !t.anyPlainHTTP {
		return transport.Spec{}, fault.New(fault.PlainHTTP, "%q would send a secret unencrypted to %s", e.Name, origin)
	}
	expanded.Options.Timeout = cmp.Or(d.opts.Timeout, expanded.Options.Timeout)
	spec := transport.Spec{Entry: expanded, Workspace: workspace}
	if e.Transport == config.Stdio {
		spec.Environ = d.opts.Environ()
	} else if !slices.ContainsFunc(e.Headers, func(h config.Pair) bool { return strings.EqualFold(h.Key, "Authorization") }) {
		spec.Auth = d.account(expanded).Tokens(t.approved)
	}
	spec.Observe = func(event transport.Event) {
		if d.traffic.Add(e.Name, event); traffic.IsProbe(event) {
			d.notifyOfProbe("traffic")
		} else {
			d.notify("traffic")
		}
	}
	return spec, nil
}

func (d *Desk) plainHTTP(e, expanded *config.Entry) string {
	doc := d.document()
	if secret.PlainHTTPOrigin(expanded, true) == "" {
		return ""
	}
	_, usesOAuth := d.account(expanded).Mark()
	return secret.PlainHTTPOrigin(expanded, usesOAuth || slices.ContainsFunc(secret.Inputs(e), func(id string) bool {
		input, _ := doc.Input(id)
		return input.Password
	}))
}

const keyringIsSlow = 500 * time.Millisecond

// findInputs adds the entry's inputs to values. A server that is not approved gets only those from the environment.
func (d *Desk) findInputs(ctx context.Context, e *config.Entry, approved bool, values map[string]string) error {
	var lacking []string
	var keyringErr error
	// By then it shows as waiting for the keyring.
	defer time.AfterFunc(keyringIsSlow, func() { d.notify("servers") }).Stop()
	for _, id := range secret.Inputs(e) {
		value := values[id]
		if value == "" && approved {
			var err error
			if value, _, err = d.vault.Find(ctx, id); err != nil {
				keyringErr = err
			}
		} else if value == "" {
			value = os.Getenv(secret.Variable(id))
		}
		if values[id] = value; value == "" {
			lacking = append(lacking, id)
		}
		d.learn(id, value)
	}
	if len(lacking) == 0 {
		return nil
	}
	err := missingSecret(e.Name, lacking)
	switch {
	case keyringErr != nil:
		cause := fault.From(keyringErr)
		err.Code, err.Hint = cause.Code, cause.Hint
		err.Message = fmt.Sprintf("%q cannot get %s: %s", e.Name, references(lacking), cause.Message)
	case !approved:
		d.mu.Lock()
		cause := d.unapproved(e)
		if _, seen := d.approvals[e.Name]; seen {
			err.Inputs = nil // storing a value is not the way on
		}
		d.mu.Unlock()
		err.Code, err.Hint = cause.Code, cause.Hint
		err.Message = cause.Message + ", so it gets no stored value for " + references(lacking)
	}
	return err
}

// learn has an input's value masked from now on, unless the file says that it need not be.
func (d *Desk) learn(id, value string) {
	if input, _ := d.document().Input(id); input.Password && value != "" {
		d.masker.AddInput(id, value)
	}
}

func missingSecret(server string, ids []string) *fault.Error {
	err := fault.New(fault.SecretMissing, "%q needs a value for %s", server, references(ids))
	err.Inputs = ids
	return err
}

func references(ids []string) string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = secret.Reference(id)
	}
	return strings.Join(texts, " and ")
}
