package desk

import (
	"context"
	"errors"
	"os"
	"slices"
	"unicode/utf8"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
)

// Text returns the file's text as it is on disk now, also when it does not parse.
func (d *Desk) Text() (Text, error) {
	now := d.file.Read()
	if now.Revision == "" {
		return Text{}, now.Err
	}
	// Saving from the editor would replace the bytes that it cannot show.
	if !utf8.Valid(now.Text) {
		return Text{}, now.Err
	}
	return Text{string(now.Text), now.Revision}, nil
}

// SaveText replaces the file's text, if it still has that revision.
func (d *Desk) SaveText(text, revision string) (Text, error) {
	d.editing.Lock()
	defer d.editing.Unlock()
	defer d.reload()
	before, after, err := d.file.Replace([]byte(text), revision)
	if err == nil {
		err = errors.Join(d.carryApprovals(before, after, nil), d.followRename(before, after))
	}
	if err != nil {
		return Text{}, d.shown(err)
	}
	return d.Text()
}

// Mend makes the fixes that the file's errors offer, and returns their labels.
func (d *Desk) Mend() ([]string, error) {
	now, err := d.Text()
	text, labels := config.Mend(now.Text)
	if err == nil && len(labels) > 0 {
		_, err = d.SaveText(text, now.Revision)
	}
	return labels, err
}

// save patches the file as it is now. what names the change for undoing it. origins maps the name of each entry that
// the patch renamed or copied to the name that it came from.
func (d *Desk) save(what string, origins map[string]string, patch func(*config.Document) (*config.Document, error)) error {
	d.editing.Lock()
	defer d.editing.Unlock()
	defer d.reload()
	var before, after *config.Document
	err := d.file.Update(what, func(now *config.Document) (_ *config.Document, err error) {
		before = now
		after, err = patch(now)
		return after, err
	})
	if err == nil {
		err = errors.Join(d.carryApprovals(before, after, origins), d.followRename(before, after))
	}
	return d.shown(err)
}

// followRename takes a server's pins and checks along, if the change from one document to the other gave it a new name.
func (d *Desk) followRename(before, after *config.Document) error {
	if before == nil || len(before.Entries) != len(after.Entries) {
		return nil
	}
	var failures error
	for i, old := range before.Entries {
		if name := after.Entries[i].Name; after.Lookup(old.Name) == nil && before.Lookup(name) == nil {
			failures = errors.Join(failures, d.renamePins(old.Name, name), checks.Beside(d.file).RenameServer(old.Name, name))
		}
	}
	return failures
}

// Edit fills the form for an existing server.
func (d *Desk) Edit(name string) (Edit, error) {
	e, err := d.document().Entry(name)
	if err != nil {
		return Edit{}, err
	}
	draft := e.Draft()
	secret.Flag(&draft)
	return Edit{Original: name, Base: e.Revision, Draft: draft}, nil
}

// put applies a form to a document.
func put(doc *config.Document, edit Edit, extracted []secret.Extracted) (*config.Document, *config.Entry, error) {
	if old := doc.Lookup(edit.Original); edit.Original != "" && (old == nil || old.Revision != edit.Base) {
		return nil, nil, fault.New(fault.FileChanged, "%q was changed in the file while you edited it", edit.Original)
	}
	doc, e, err := doc.Put(edit.Original, edit.Draft)
	if err != nil {
		return nil, nil, err
	}
	var inputs []config.Input
	for _, x := range extracted {
		inputs = append(inputs, x.Input)
	}
	doc, err = doc.Declare(inputs)
	return doc, e, err
}

// rehearse takes a form's new secrets out of it, and returns the entry that saving it would make.
func (d *Desk) rehearse(edit *Edit) (*config.Entry, []secret.Extracted, error) {
	now := d.file.Read()
	if now.Err != nil {
		return nil, nil, now.Err
	}
	if old := now.Doc.Lookup(edit.Original); old != nil && edit.InMemory {
		edit.Draft = secret.Keep(edit.Draft, old)
	}
	inUse := inputsOf(now.Doc)
	draft, extracted, err := secret.Extract(edit.Draft, func(id string) bool { return slices.Contains(inUse, id) })
	if err != nil {
		return nil, nil, err
	}
	edit.Draft = draft
	for _, x := range extracted {
		d.masker.AddInput(x.Input.ID, x.Value)
	}
	_, e, err := put(now.Doc, *edit, extracted)
	return e, extracted, err
}

// SaveServer adds, edits or renames a server, with its new secrets.
func (d *Desk) SaveServer(ctx context.Context, edit Edit) error {
	e, extracted, err := d.rehearse(&edit)
	if err != nil {
		return d.shown(err)
	}
	status, _, _ := d.status(edit.Original)
	what := map[bool]string{true: "add ", false: "edit "}[edit.Original == ""] + e.Name
	err = d.withSecrets(ctx, extracted, edit.InMemory, func() error {
		return d.save(what, map[string]string{e.Name: edit.Original}, func(now *config.Document) (*config.Document, error) {
			next, _, err := put(now, edit, extracted)
			return next, err
		})
	})
	if err == nil && e.Name != edit.Original && status.State != session.Idle {
		d.start(e.Name)
	}
	return err
}

// DuplicateServer copies an entry and returns the copy's name.
func (d *Desk) DuplicateServer(name string) (copyName string, err error) {
	origins := map[string]string{}
	err = d.save("duplicate "+name, origins, func(now *config.Document) (next *config.Document, err error) {
		next, copyName, err = now.Duplicate(name)
		origins[copyName] = name
		return next, err
	})
	return copyName, err
}

// RemoveServer deletes an entry. Its secrets stay in the keyring.
func (d *Desk) RemoveServer(name string) error {
	return d.save("remove "+name, nil, func(now *config.Document) (*config.Document, error) {
		if earlier, created, ok := restored(d.file.File, now.Text(), "add "+name); ok && !created {
			return config.Parse(earlier)
		}
		return now.Remove(name)
	})
}

// SetDisabled disables or enables an entry.
func (d *Desk) SetDisabled(name string, disabled bool) error {
	what := map[bool]string{true: "disable ", false: "enable "}[disabled] + name
	return d.save(what, nil, func(now *config.Document) (*config.Document, error) { return now.SetDisabled(name, disabled) })
}

// AddDemo adds the built-in demo server and returns its name.
func (d *Desk) AddDemo(ctx context.Context) (string, error) {
	// The command line starts faster than the app, as it has no webview to load.
	program, err := d.opts.Launcher()
	if err != nil {
		if program, err = os.Executable(); err != nil {
			return "", err
		}
	}
	name := d.document().FreeName("demo")
	draft := config.Draft{Name: name, Transport: config.Stdio, Command: program, Args: []config.Value{{Text: "demo"}}}
	return name, d.SaveServer(ctx, Edit{Draft: draft})
}
