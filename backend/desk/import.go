package desk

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
	"mcpdesk/backend/store"
)

// Intake says what to import, and how. One of Text, File and Host is set.
type Intake struct {
	Text string `json:"text"`
	File string `json:"file"`
	// Host is the id of a client, whose user-level file is read.
	Host string `json:"host"`
	// Choices settle the servers that were found, by their position. One without a choice is added,
	// under a free name if its own is taken, unless the file has the same server already.
	Choices []Choice `json:"choices"`
	// Plaintext leaves credentials in the file, in place of moving them to the keyring.
	Plaintext bool `json:"plaintext"`
}

// Choice is what becomes of one server.
type Choice struct {
	// Action is add, replace (the server of that name) or skip. Empty leaves it to the default.
	Action string `json:"action"`
	// Name is empty to keep the default.
	Name string `json:"name"`
}

// Imported is one server that was found, with what becomes of it.
type Imported struct {
	// Found is its name where it came from, and Name the one here.
	Found     string `json:"found"`
	Name      string `json:"name"`
	Transport string `json:"transport"`
	Target    string `json:"target"`
	// Action is add, replace or skip.
	Action string `json:"action"`
	// Clash is "same" or "different" if the file has a server of the name that was found.
	Clash string  `json:"clash,omitempty"`
	Moved []Moved `json:"moved"`
	// Notes say what could not be carried over.
	Notes []string `json:"notes"`
	// Error says why it is skipped whatever is chosen.
	Error *fault.Error `json:"error,omitempty"`
}

func (d *Desk) source(request Intake) (paste.Source, error) {
	source := paste.Source{Text: request.Text, Target: config.Workspace(d.opts.Path)}
	path := request.File
	if request.Host != "" {
		host, err := clientfile.Find(request.Host)
		if err != nil {
			return source, err
		}
		path, _ = host.File("") // every client has a user-level file
	}
	if path == "" {
		return source, nil
	}
	path = store.Absolute(path)
	file := store.File{Path: path}.Read()
	if file.Revision == "" {
		return source, file.Err
	} else if !file.Exists {
		return source, fault.New(fault.FileMissing, "%s does not exist", path).WithHint("give a file, or the id of a client that is installed")
	}
	var userLevel bool
	if source.Client, userLevel = clientfile.Owner(path); !userLevel {
		source.Workspace = config.Workspace(path)
	}
	source.Text = string(file.Text)
	return source, nil
}

// importer builds the document that an import leaves.
type importer struct {
	*Desk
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

func (d *Desk) importer() (*importer, error) {
	base := d.file.Read()
	if base.Err != nil {
		return nil, base.Err
	}
	return &importer{
		Desk: d, extractor: extractor{taken: inputsOf(base.Doc)}, base: base, next: base.Doc.Batch(), renamed: map[string]string{}, origins: map[string]string{},
	}, nil
}

// Import adds servers from elsewhere. Unless apply is set, it only tells what it would do.
func (d *Desk) Import(ctx context.Context, request Intake, apply bool) ([]Imported, error) {
	source, err := d.source(request)
	var found paste.Found
	if err == nil {
		found, err = paste.Read(source)
	}
	var im *importer
	if err == nil {
		im, err = d.importer()
	}
	if err != nil {
		return nil, d.shown(err)
	}
	list := []Imported{}
	im.dummies = true
	for i, server := range found.Servers {
		var choice Choice
		if i < len(request.Choices) {
			choice = request.Choices[i]
		}
		list = append(list, im.add(ctx, server, found.Inputs, choice, request.Plaintext))
	}
	if apply {
		err = im.save(ctx, "import servers")
	}
	return list, err
}

func (im *importer) save(ctx context.Context, what string) error {
	if len(im.origins) == 0 {
		return nil
	}
	next, err := im.next.Document(slices.Concat(im.declared, im.extractor.inputs()))
	if err != nil {
		return im.shown(err)
	}
	return im.withSecrets(ctx, im.moved, false, func() error { return im.saveOver(im.base, what, im.origins, next) })
}

func (im *importer) add(ctx context.Context, server paste.Server, inputs []config.Input, choice Choice, plaintext bool) Imported {
	draft := server.Draft
	item := Imported{Found: draft.Name, Name: draft.Name, Transport: draft.Transport, Action: "skip", Moved: []Moved{}}
	empty, _ := config.Parse(nil)
	_, alone, err := empty.Put("", draft)
	if server.Err != nil {
		err = server.Err
	}
	if err != nil {
		item.Error, item.Notes = fault.From(err).Masked(im.Mask), []string{}
		return item
	}
	if _, _, launches := clientfile.Launches(draft.Command, draft.Args); launches {
		item.Notes = []string{"it already runs through MCP Desk"}
		return item
	}
	im.masker.AddCredentials(alone)
	item.Target, item.Notes = im.target(alone), im.masker.Lines(slices.Concat(server.Notes, paste.StandIns(server.Draft)))
	if old := im.next.Lookup(draft.Name); old != nil {
		item.Clash = map[bool]string{true: "same", false: "different"}[im.same(ctx, old, alone)]
	}
	item.Action = cmp.Or(choice.Action, map[bool]string{true: "skip", false: "add"}[item.Clash == "same"])
	if item.Action == "skip" {
		return item
	}
	if draft.Name = strings.TrimSpace(cmp.Or(choice.Name, draft.Name)); item.Action != "replace" || im.next.Lookup(draft.Name) == nil {
		if item.Action = "add"; choice.Name == "" {
			draft.Name = im.next.FreeName(draft.Name)
		}
	}
	item.Name, draft = draft.Name, im.ownInputs(draft.Clone(), alone, inputs, &item)
	attempt := im.extractor
	if !plaintext {
		draft, item.Moved = attempt.extract(draft)
	}
	if _, err = im.next.Add(draft, item.Action == "replace"); err != nil {
		item.Action, item.Error = "skip", fault.From(err).Masked(im.Mask)
		return item
	}
	im.extractor, im.origins[draft.Name] = attempt, ""
	return item
}

// same compares two entries with their secrets filled in, as an earlier import may have moved those.
func (im *importer) same(ctx context.Context, old, found *config.Entry) bool {
	if old.Fingerprint == found.Fingerprint {
		return true
	}
	values := map[string]string{}
	for _, id := range secret.Inputs(old) {
		values[id], _, _ = im.vault.Stored(ctx, id) // without its value, the two differ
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
			im.renamed[id], im.taken, im.declared = input.ID, append(im.taken, input.ID), append(im.declared, input)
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
