package servers

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

// Editor changes the file.
type Editor struct{ set *Set }

// Text is the file as its editor shows it.
type Text struct {
	Text string `json:"text" mask:"-"`
	// Revision identifies the bytes on disk.
	Revision string `json:"revision" mask:"-"`
}

// Text returns the file's text as it is on disk now, also when it does not parse.
func (ed Editor) Text() (Text, error) {
	now := ed.set.file.Read()
	// Saving from the editor would replace the bytes that it cannot show.
	if now.Revision == "" || !utf8.Valid(now.Text) {
		return Text{}, now.Err
	}
	return Text{string(now.Text), now.Revision}, nil
}

// SaveText replaces the file's text, if it still has that revision.
func (ed Editor) SaveText(text, revision string) (Text, error) {
	ed.set.editing.Lock()
	defer ed.set.editing.Unlock()
	defer ed.set.reload()
	before, after, err := ed.set.file.Replace([]byte(text), revision)
	if err == nil {
		err = errors.Join(ed.carryApprovals(before, after, nil), ed.followRename(before, after))
	}
	if err != nil {
		return Text{}, err
	}
	return ed.Text()
}

// Mend makes the fixes that the file's errors offer, and returns their labels.
func (ed Editor) Mend() ([]string, error) {
	now, err := ed.Text()
	text, labels := config.Mend(now.Text)
	if err == nil && len(labels) > 0 {
		_, err = ed.SaveText(text, now.Revision)
	}
	return labels, err
}

// save patches the file as it is now. what names the change for undoing it. origins maps the name of each entry that
// the patch renamed or copied to the name that it came from.
func (ed Editor) save(what string, origins map[string]string, patch func(*config.Document) (*config.Document, error)) error {
	ed.set.editing.Lock()
	defer ed.set.editing.Unlock()
	defer ed.set.reload()
	var before, after *config.Document
	err := ed.set.file.Update(what, func(now *config.Document) (_ *config.Document, err error) {
		before = now
		after, err = patch(now)
		return after, err
	})
	if err == nil {
		err = errors.Join(ed.carryApprovals(before, after, origins), ed.followRename(before, after))
	}
	return err
}

// followRename takes a server's pins and checks along, if the change from one document to the other gave it a new name.
func (ed Editor) followRename(before, after *config.Document) error {
	if before == nil || len(before.Entries) != len(after.Entries) {
		return nil
	}
	var failures error
	for i, old := range before.Entries {
		if name := after.Entries[i].Name; after.Lookup(old.Name) == nil && before.Lookup(name) == nil {
			failures = errors.Join(failures, ed.set.opts.Renamed(old.Name, name))
		}
	}
	return failures
}

// Duplicate copies an entry and returns the copy's name.
func (ed Editor) Duplicate(name string) (copyName string, err error) {
	origins := map[string]string{}
	err = ed.save("duplicate "+name, origins, func(now *config.Document) (next *config.Document, err error) {
		next, copyName, err = now.Duplicate(name)
		origins[copyName] = name
		return next, err
	})
	return copyName, err
}

// Remove deletes an entry. Its secrets stay in the keyring.
func (ed Editor) Remove(name string) error {
	return ed.save("remove "+name, nil, func(now *config.Document) (*config.Document, error) {
		if earlier, created, ok := ed.set.file.TextBefore(now.Text(), "add "+name); ok && !created {
			return config.Parse(earlier)
		}
		return now.Remove(name)
	})
}

// SetDisabled disables or enables an entry.
func (ed Editor) SetDisabled(name string, disabled bool) error {
	what := "enable " + name
	if disabled {
		what = "disable " + name
	}
	return ed.save(what, nil, func(now *config.Document) (*config.Document, error) {
		return now.SetDisabled(name, disabled)
	})
}

func (ed Editor) carryApprovals(before, after *config.Document, origins map[string]string) error {
	if ed.set.userLevel {
		return nil
	}
	return ed.set.updateApprovals(func(a secret.Approvals) { a.Carry(before, after, origins, ed.set.masker) })
}

// SaveOver saves a document that was made from a snapshot, if the file is still that.
func (ed Editor) SaveOver(base config.Snapshot, what string, origins map[string]string, next *config.Document) error {
	return ed.save(what, origins, func(now *config.Document) (*config.Document, error) {
		if !bytes.Equal(now.Text(), base.Text) {
			return nil, fault.New(fault.FileChanged, "the file was changed by another program meanwhile")
		}
		return next, nil
	})
}
