package clients

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/paste"
	"mcpdesk/backend/secret"
)

// importer builds the document that an import leaves.
type importer struct {
	*Manager
	extractor
	base     config.Snapshot
	next     *config.Batch
	declared []config.Input
	// renamed maps the ids of the source's inputs to theirs here.
	renamed map[string]string
	origins map[string]string
	// shared are the values that were in the keyring already.
	shared []secret.Extracted
}

func (m *Manager) importer() (*importer, error) {
	base := m.Servers.Disk().Read()
	if base.Err != nil {
		return nil, base.Err
	}
	return &importer{
		Manager: m, extractor: extractor{taken: secret.InputsOf(base.Doc)}, base: base, next: base.Doc.Batch(),
		renamed: map[string]string{}, origins: map[string]string{},
	}, nil
}

func (im *importer) save(ctx context.Context, what string) error {
	if len(im.origins) == 0 {
		return nil
	}
	next, err := im.next.Document(slices.Concat(im.declared, im.inputs()))
	if err != nil {
		return err
	}
	return im.Servers.Secrets.StoreThen(ctx, im.moved, false, func() error {
		return im.Servers.Editor.SaveOver(im.base, what, im.origins, next)
	})
}

func (im *importer) add(ctx context.Context, server paste.Server, inputs []config.Input, choice Choice, plaintext bool) Imported {
	draft := server.Draft
	item := Imported{Found: draft.Name, Name: draft.Name, Transport: draft.Transport, Action: "skip"}
	item.Moved, item.Notes = []Moved{}, []string{}
	empty, _ := config.Parse(nil)
	_, alone, err := empty.Put("", draft)
	if server.Err != nil {
		err = server.Err
	}
	if err != nil {
		item.Error = fault.From(err)
		return item
	}
	if _, _, launches := clientfile.Launches(draft.Command, draft.Args); launches {
		item.Notes = []string{"it already runs through MCP Desk"}
		return item
	}
	im.Masker.AddCredentials(alone)
	item.Target = im.Masker.Target(alone)
	item.Notes = append(item.Notes, slices.Concat(server.Notes, paste.StandIns(server.Draft))...)
	if old := im.next.Lookup(draft.Name); old != nil {
		item.Clash = "different"
		if im.same(ctx, old, alone) {
			item.Clash = "same"
		}
	}
	if choice.Action == "skip" || choice.Action == "" && item.Clash == "same" {
		return item
	}
	item.Action = choice.Action
	draft.Name = strings.TrimSpace(cmp.Or(choice.Name, draft.Name))
	if item.Action != "replace" || im.next.Lookup(draft.Name) == nil {
		item.Action = "add"
		if choice.Name == "" {
			draft.Name = im.next.FreeName(draft.Name)
		}
	}
	item.Name = draft.Name
	draft = im.ownInputs(draft.Clone(), alone, inputs, &item)
	attempt := im.extractor
	if !plaintext {
		draft, item.Moved = attempt.extract(draft)
	}
	if _, err = im.next.Add(draft, item.Action == "replace"); err != nil {
		item.Action, item.Error = "skip", fault.From(err)
		return item
	}
	im.extractor = attempt
	im.origins[draft.Name] = ""
	return item
}

// same compares two entries with their secrets filled in, as an earlier import may have moved those.
func (im *importer) same(ctx context.Context, old, found *config.Entry) bool {
	if old.Fingerprint == found.Fingerprint {
		return true
	}
	values := map[string]string{}
	for _, id := range secret.Inputs(old) {
		values[id], _ = im.Servers.Secrets.Stored(ctx, id) // without its value, the two differ
	}
	a, errA := secret.Expand(old, "/", values)
	b, errB := secret.Expand(found, "/", nil)
	return errA == nil && errB == nil && slices.Equal(a.Settings(), b.Settings())
}

// ownInputs gives a server inputs of its own, so that importing never hands it a value that is stored for another.
func (im *importer) ownInputs(draft config.Draft, e *config.Entry, inputs []config.Input, item *Imported) config.Draft {
	for _, id := range secret.Inputs(e) {
		if im.renamed[id] == "" {
			input := config.Input{ID: id, Description: id, Password: true}
			if i := slices.IndexFunc(inputs, func(in config.Input) bool { return in.ID == id }); i >= 0 {
				input = inputs[i]
			}
			if taken := func(id string) bool { return slices.Contains(im.taken, id) }; taken(id) {
				input.ID = secret.NewInput(draft.Name, id, taken).ID
			}
			im.renamed[id] = input.ID
			im.taken = append(im.taken, input.ID)
			im.declared = append(im.declared, input)
		}
		if own := im.renamed[id]; own != id {
			item.Notes = append(item.Notes, secret.Reference(id)+" is in use here, so it gets "+secret.Reference(own))
		}
	}
	rename := func(text string) string {
		for _, id := range secret.Inputs(e) {
			text = strings.ReplaceAll(text, secret.Reference(id), secret.Reference(im.renamed[id]))
		}
		return text
	}
	draft.EachText(rename)
	draft.More = slices.Clone(draft.More)
	for i := range draft.More {
		draft.More[i].Value = rename(draft.More[i].Value)
	}
	return draft
}
