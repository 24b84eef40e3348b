package desk

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"unicode/utf8"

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
		err = d.carryApprovals(before, after, nil)
	}
	if err != nil {
		return Text{}, d.shown(err)
	}
	return d.Text()
}

// save patches the file as it is now. origins maps the name of each entry that
// the patch renamed or copied to the name that it came from.
func (d *Desk) save(origins map[string]string, patch func(*config.Document) (*config.Document, error)) error {
	d.editing.Lock()
	defer d.editing.Unlock()
	defer d.reload()
	var before, after *config.Document
	err := d.file.Update(func(now *config.Document) (_ *config.Document, err error) {
		before = now
		after, err = patch(now)
		return after, err
	})
	if err == nil {
		err = d.carryApprovals(before, after, origins)
	}
	return d.shown(err)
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

// SaveServer adds, edits or renames a server. New secrets are stored first, so
// a value leaves the file only once it is safe.
func (d *Desk) SaveServer(ctx context.Context, edit Edit) (err error) {
	if !edit.InMemory {
		d.opts.Keyring.Retry()
	}
	e, extracted, err := d.rehearse(&edit)
	if err != nil {
		return d.shown(err)
	}
	for _, x := range extracted {
		if err := d.vault.Set(ctx, x.Input.ID, x.Value, edit.InMemory); err != nil {
			return d.shown(err)
		}
		d.found(x.Input.ID, x.Value)
		defer func() {
			if err != nil && !slices.Contains(inputsOf(d.document()), x.Input.ID) {
				_ = d.vault.Delete(ctx, x.Input.ID) // the failure to save is the one to report
			}
		}()
	}
	status, _, _ := d.status(edit.Original)
	err = d.save(map[string]string{e.Name: edit.Original}, func(now *config.Document) (*config.Document, error) {
		next, _, err := put(now, edit, extracted)
		return next, err
	})
	if err == nil && e.Name != edit.Original && status.State != session.Idle {
		d.start(e.Name)
	}
	return err
}

// DuplicateServer copies an entry and returns the copy's name.
func (d *Desk) DuplicateServer(name string) (copyName string, err error) {
	origins := map[string]string{}
	err = d.save(origins, func(now *config.Document) (next *config.Document, err error) {
		next, copyName, err = now.Duplicate(name)
		origins[copyName] = name
		return next, err
	})
	return copyName, err
}

// RemoveServer deletes an entry. Its secrets stay in the keyring.
func (d *Desk) RemoveServer(name string) error {
	return d.save(nil, func(now *config.Document) (*config.Document, error) { return now.Remove(name) })
}

// SetDisabled disables or enables an entry.
func (d *Desk) SetDisabled(name string, disabled bool) error {
	return d.save(nil, func(now *config.Document) (*config.Document, error) { return now.SetDisabled(name, disabled) })
}

// AddDemo adds the built-in demo server and returns its name.
func (d *Desk) AddDemo(ctx context.Context) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	// The command line beside the app starts faster, as it has no webview to load.
	if beside, err := exec.LookPath(filepath.Join(filepath.Dir(program), "mcpdesk")); err == nil {
		program = beside
	}
	name := d.document().FreeName("demo")
	draft := config.Draft{Name: name, Transport: config.Stdio, Command: program, Args: []config.Value{{Text: "demo"}}}
	return name, d.SaveServer(ctx, Edit{Draft: draft})
}
