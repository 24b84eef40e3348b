package servers

import (
	"cmp"
	"context"
	"hash/maphash"
	"maps"
	"os"
	"slices"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/secret"
)

// Value returns an input's value, from wherever a server would get it, and its source.
func (sec Secrets) Value(ctx context.Context, id string) (value, source string, err error) {
	return sec.set.vault.Find(ctx, id)
}

// Stored is Value without the environment.
func (sec Secrets) Stored(ctx context.Context, id string) (string, error) {
	value, _, err := sec.set.vault.Stored(ctx, id)
	return value, err
}

// read looks for an input's value, which another program may have changed, and returns its source or "".
func (sec Secrets) read(ctx context.Context, id string) (source string, err error) {
	value, source, err := sec.Value(ctx, id)
	if err == nil {
		sec.learn(id, value)
		sec.note(id, value)
	}
	return source, err
}

// follow reads the values again that have been looked for or that a server was to get.
func (sec Secrets) follow(ctx context.Context) (err error) {
	s := sec.set
	s.mu.Lock()
	wanted := maps.Clone(s.stored)
	for _, running := range s.servers {
		for id := range running.values {
			wanted[id] = true
		}
	}
	s.mu.Unlock()
	defer s.opts.Notify("secrets")
	for id := range wanted {
		_, failure := sec.read(ctx, id)
		err = cmp.Or(err, failure)
	}
	return err
}

// learn has an input's value masked from now on, unless the file says that it need not be. servers are those that are given it.
func (sec Secrets) learn(id, value string, servers ...string) {
	if input, _ := sec.set.Document().Input(id); input.Password && value != "" {
		sec.set.masker.AddInput(id, value, servers...)
	}
}

var valueSeed = maphash.MakeSeed()

// hashOf is zero for no value.
func hashOf(value string) uint64 {
	if value == "" {
		return 0
	}
	return maphash.String(valueSeed, value) | 1
}

// note takes in an input's present value, and gives it to the servers that run with another or wait for it.
// One whose value was deleted keeps running.
func (sec Secrets) note(id, value string) {
	s := sec.set
	s.mu.Lock()
	defer s.mu.Unlock()
	if stored, lookedFor := s.stored[id]; !lookedFor || stored != (value != "") {
		s.opts.Notify("servers")
	}
	s.stored[id] = value != ""
	for name, running := range s.servers {
		e := s.doc.Lookup(name)
		getsIt := slices.Contains(secret.Inputs(e), id) && s.refusal(e) == nil && s.permitOf(e).approved
		if getsIt && value != "" && running.values[id] != hashOf(value) {
			running.values[id] = hashOf(value)
			running.Restart()
		}
	}
}

// announce tells this window and other processes that a value changed.
func (sec Secrets) announce() {
	_ = sec.set.secretsStamp.Update(func(stamp *int64) { *stamp = time.Now().UnixMilli() }) // a window finds it at its next look
	sec.set.opts.Notify("secrets")
}

// Set stores a value, or holds it in memory until exit. It returns the servers that this approved.
func (sec Secrets) Set(ctx context.Context, id, value string, inMemory bool) ([]Use, error) {
	if err := secret.CheckID(id); err != nil {
		return nil, err
	}
	if !inMemory {
		sec.set.opts.Keyring.Retry()
	}
	old, _, unknown := sec.set.vault.Stored(ctx, id)
	if unknown != nil && !inMemory {
		return nil, unknown
	}
	var approve []*config.Entry
	if old == "" {
		approve = sec.approvedByFirstValue(ctx, id)
	}
	if err := sec.set.vault.Set(ctx, id, value, inMemory); err != nil {
		return nil, err
	}
	sec.learn(id, value)
	sec.note(id, cmp.Or(os.Getenv(secret.Variable(id)), value))
	defer sec.announce()
	return sec.set.Grant(approve)
}

// approvedByFirstValue returns the unapproved users of an input, less those
// that would gain another stored value by it: a key for one service must not
// hand over the key for another.
func (sec Secrets) approvedByFirstValue(ctx context.Context, id string) []*config.Entry {
	return slices.DeleteFunc(sec.unapprovedUsers(id), func(e *config.Entry) bool { return sec.hasStoredValues(ctx, e) })
}

func (sec Secrets) hasStoredValues(ctx context.Context, e *config.Entry) bool {
	return slices.ContainsFunc(secret.Inputs(e), func(id string) bool {
		value, _, _ := sec.set.vault.Stored(ctx, id) // a keyring that cannot be read hands over nothing
		return value != ""
	})
}

// unapprovedUsers leaves out a server that had the input when it was last
// approved: for that one, deleting the value and storing another is a replacement.
func (sec Secrets) unapprovedUsers(id string) []*config.Entry {
	sec.set.mu.Lock()
	defer sec.set.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(sec.set.doc.Entries), func(e *config.Entry) bool {
		return !slices.Contains(secret.Inputs(e), id) || e.Err != nil ||
			sec.set.permitOf(e).approved || sec.set.approvals[e.Name].Uses(id)
	})
}

// Delete forgets a value, and reports whether there was one. A server that runs with it keeps running.
func (sec Secrets) Delete(ctx context.Context, id string) (bool, error) {
	sec.set.opts.Keyring.Retry()
	value, _, err := sec.set.vault.Stored(ctx, id)
	if err == nil {
		err = sec.set.vault.Delete(ctx, id)
	}
	if err != nil {
		return false, err
	}
	sec.note(id, os.Getenv(secret.Variable(id)))
	sec.announce()
	return value != "", nil
}
