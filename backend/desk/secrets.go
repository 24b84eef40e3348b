package desk

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

// inputsOf returns the ids that a file declares or uses.
func inputsOf(doc *config.Document) []string {
	var ids []string
	seen := map[string]bool{}
	add := func(id string) {
		if !seen[id] {
			seen[id], ids = true, append(ids, id)
		}
	}
	for _, input := range doc.Inputs {
		add(input.ID)
	}
	for _, e := range doc.Entries {
		for _, id := range secret.Inputs(e) {
			add(id)
		}
	}
	return ids
}

// inputs describes the file's inputs without looking for their values.
func (d *Desk) inputs() []Input {
	d.mu.Lock()
	defer d.mu.Unlock()
	users := map[string][]Use{}
	for _, e := range d.doc.Entries {
		for _, id := range secret.Inputs(e) {
			users[id] = append(users[id], Use{e.Name, d.target(e), d.termsOf(e).approved})
		}
	}
	list := []Input{}
	for _, id := range inputsOf(d.doc) {
		input, declared := d.doc.Input(id)
		list = append(list, Input{
			ID: id, Description: input.Description, Password: input.Password, Declared: declared,
			Variable: secret.Variable(id), UsedBy: append([]Use{}, users[id]...),
		})
	}
	return list
}

// Input describes one input, without looking for its value. The file need not have it.
func (d *Desk) Input(id string) (Input, error) {
	if err := secret.CheckID(id); err != nil {
		return Input{}, err
	}
	for _, input := range d.inputs() {
		if input.ID == id {
			return input, nil
		}
	}
	return undeclared(id), nil
}

// Secrets lists the inputs, and tells which have a value.
func (d *Desk) Secrets(ctx context.Context) Secrets {
	list := Secrets{Inputs: d.inputs(), MovedFiles: []string{}}
	for i := range list.Inputs {
		input := &list.Inputs[i]
		value, source, err := d.vault.Find(ctx, input.ID)
		if err != nil {
			list.KeyringError = fault.From(err)
			continue
		}
		input.Stored, input.Source = value != "", source
		d.learn(input.ID, value)
		// Another program may have stored it.
		if d.found(input.ID, value) && input.Stored {
			d.restartUsers(input.ID)
		}
	}
	if list.KeyringError == nil && len(list.Inputs) > 0 {
		d.restart(func(e *config.Entry, s *server) bool {
			return len(secret.Inputs(e)) > 0 && fault.Is(s.Status().Err, fault.KeyringUnavailable)
		})
	}
	files, _ := d.approvalFile.Read() // these are only suggestions
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && path != d.identity {
			list.MovedFiles = append(list.MovedFiles, path)
		}
	}
	return list
}

// Leftovers lists the stored values whose input the file does not have.
func (d *Desk) Leftovers(ctx context.Context) ([]Input, error) {
	ids, err := d.vault.IDs(ctx)
	known := inputsOf(d.document())
	list := []Input{}
	for _, id := range ids {
		if !slices.Contains(known, id) {
			input := undeclared(id)
			input.Stored, input.Source = true, secret.FromKeyring
			list = append(list, input)
		}
	}
	return list, err
}

func undeclared(id string) Input {
	return Input{ID: id, Password: true, Variable: secret.Variable(id), UsedBy: []Use{}}
}

var valueSeed = maphash.MakeSeed()

// found notes an input's value, and reports whether it differs from the last one noted.
func (d *Desk) found(id, value string) bool {
	var hash uint64
	if value != "" {
		hash = maphash.String(valueSeed, value) | 1
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	last, read := d.values[id]
	if d.values[id] = hash; last != hash || !read {
		d.notify("servers")
	}
	return read && last != hash
}

// announce tells this window and others that a value changed.
func (d *Desk) announce() {
	now := time.Now().UnixMilli()
	d.seenStamp.Store(now)
	_ = d.secretsStamp.Update(func(stamp *int64) { *stamp = now }) // the others find it at their next look
	d.notify("secrets")
}

// RetryKeyring is Secrets, but asks a keyring that has failed again, which can bring up its unlock prompt.
func (d *Desk) RetryKeyring(ctx context.Context) Secrets {
	d.opts.Keyring.Retry()
	defer d.notify("secrets")
	return d.Secrets(ctx)
}

// restartUsers gives an input's new value to the servers that run with the old one or wait for it.
func (d *Desk) restartUsers(id string) {
	d.restart(func(e *config.Entry, _ *server) bool { return slices.Contains(secret.Inputs(e), id) })
}

func (d *Desk) restart(which func(*config.Entry, *server) bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for name, s := range d.servers {
		if e := d.doc.Lookup(name); d.gate(e) == nil && which(e, s) {
			s.Restart()
		}
	}
}

// SetSecret stores a value, or holds it in memory until exit. It returns the servers that this approved.
func (d *Desk) SetSecret(ctx context.Context, id, value string, inMemory bool) ([]Use, error) {
	if err := secret.CheckID(id); err != nil {
		return nil, err
	}
	if !inMemory {
		d.opts.Keyring.Retry()
	}
	old, _, unknown := d.vault.Stored(ctx, id)
	if unknown != nil && !inMemory {
		return nil, unknown
	}
	var approve []*config.Entry
	if old == "" {
		approve = d.approvedByFirstValue(ctx, id)
	}
	if err := d.vault.Set(ctx, id, value, inMemory); err != nil {
		return nil, err
	}
	d.learn(id, value)
	d.found(id, cmp.Or(os.Getenv(secret.Variable(id)), value))
	d.restartUsers(id)
	defer d.announce()
	return d.grant(approve)
}

// approvedByFirstValue returns the unapproved users of an input, less those
// that would gain another stored value by it: a key for one service must not
// hand over the key for another.
func (d *Desk) approvedByFirstValue(ctx context.Context, id string) []*config.Entry {
	return slices.DeleteFunc(d.unapprovedUsers(id), func(e *config.Entry) bool { return d.hasStoredValues(ctx, e) })
}

func (d *Desk) hasStoredValues(ctx context.Context, e *config.Entry) bool {
	return slices.ContainsFunc(secret.Inputs(e), func(id string) bool {
		value, _, _ := d.vault.Stored(ctx, id) // a keyring that cannot be read hands over nothing
		return value != ""
	})
}

// unapprovedUsers leaves out a server that had the input when it was last
// approved: for that one, deleting the value and storing another is a replacement.
func (d *Desk) unapprovedUsers(id string) []*config.Entry {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(d.doc.Entries), func(e *config.Entry) bool {
		return !slices.Contains(secret.Inputs(e), id) || e.Err != nil || d.termsOf(e).approved || d.approvals[e.Name].Uses(id)
	})
}

func (d *Desk) grant(entries []*config.Entry) ([]Use, error) {
	uses := []Use{}
	if len(entries) == 0 {
		return uses, nil
	}
	defer d.refresh()
	err := d.updateApprovals(func(a secret.Approvals) {
		for _, e := range entries {
			a.Grant(e, d.masker)
			uses = append(uses, Use{e.Name, d.target(e), true})
		}
	})
	return uses, err
}

// DeleteSecret forgets a value, and reports whether there was one. A server that runs with it keeps running.
func (d *Desk) DeleteSecret(ctx context.Context, id string) (bool, error) {
	d.opts.Keyring.Retry()
	value, _, err := d.vault.Stored(ctx, id)
	if err == nil {
		err = d.vault.Delete(ctx, id)
	}
	if err != nil {
		return false, err
	}
	d.found(id, os.Getenv(secret.Variable(id)))
	d.announce()
	return value != "", nil
}
