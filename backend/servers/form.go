package servers

import (
	"context"
	"slices"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
)

// Edit is the state of the server form.
type Edit struct {
	// Original is the name of the entry being edited; it is empty for a new server.
	Original string `json:"original" mask:"-"`
	// Base identifies the version of that entry which the form was filled from.
	Base  string       `json:"base" mask:"-"`
	Draft config.Draft `json:"draft" mask:"-"`
	// InMemory holds the draft's new secrets until exit, in place of the keyring.
	// A value that is in the file now then stays there, so that it is not lost.
	InMemory bool `json:"inMemory"`
	// AllowPlainHTTP answers a plain_http error of a test, for that test alone.
	AllowPlainHTTP bool `json:"allowPlainHttp,omitempty"`
}

// Form fills the form for an existing server.
func (ed Editor) Form(name string) (Edit, error) {
	e, err := ed.set.Document().Entry(name)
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

// preview takes a form's new secrets out of it, and returns the entry that saving it would make.
func (ed Editor) preview(edit *Edit) (*config.Entry, []secret.Extracted, error) {
	now := ed.set.file.Read()
	if now.Err != nil {
		return nil, nil, now.Err
	}
	if old := now.Doc.Lookup(edit.Original); old != nil && edit.InMemory {
		edit.Draft = secret.Keep(edit.Draft, old)
	}
	inUse := secret.InputsOf(now.Doc)
	draft, extracted, err := secret.Extract(edit.Draft, func(id string) bool { return slices.Contains(inUse, id) })
	if err != nil {
		return nil, nil, err
	}
	edit.Draft = draft
	for _, x := range extracted {
		ed.set.masker.AddInput(x.Input.ID, x.Value)
	}
	_, e, err := put(now.Doc, *edit, extracted)
	return e, extracted, err
}

// Save adds, edits or renames a server, with its new secrets.
func (ed Editor) Save(ctx context.Context, edit Edit) error {
	e, extracted, err := ed.preview(&edit)
	if err != nil {
		return err
	}
	status, _, _ := ed.set.status(edit.Original)
	what := "edit " + e.Name
	if edit.Original == "" {
		what = "add " + e.Name
	}
	err = ed.set.Secrets.StoreThen(ctx, extracted, edit.InMemory, func() error {
		return ed.save(what, map[string]string{e.Name: edit.Original}, func(now *config.Document) (*config.Document, error) {
			next, _, err := put(now, edit, extracted)
			return next, err
		})
	})
	if err == nil && e.Name != edit.Original && status.State != session.Idle {
		ed.set.start(e.Name)
	}
	return err
}

// AddDemo adds the built-in demo server, which program serves, and returns its name.
func (ed Editor) AddDemo(ctx context.Context, program string) (string, error) {
	name := ed.set.Document().FreeName("demo")
	draft := config.Draft{Name: name, Transport: config.Stdio, Command: program, Args: []config.Value{{Text: "demo"}}}
	return name, ed.Save(ctx, Edit{Draft: draft})
}
