package desk

import (
	"context"
	"slices"
	"strings"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// Install says which entry of which client to change.
type Install struct {
	Server string `json:"server"`
	Host   string `json:"host"`
	// Project is a project's folder, or empty for the user's own settings.
	Project string `json:"project"`
	// Remove uninstalls.
	Remove bool `json:"remove"`
	// Plain writes the server itself in place of a launcher entry.
	Plain bool `json:"plain"`
	// Replace agrees to changing someone else's entry, which otherwise fails with name_taken.
	Replace bool `json:"replace"`
	// Base is that of the preview that was agreed to. If it is set, the change fails with file_changed once that no longer holds.
	Base string `json:"base"`
}

// Patch is a change of a client's file.
type Patch struct {
	File string `json:"file"`
	// Diff is unified, masked, and empty if nothing changes.
	Diff  string   `json:"diff"`
	Notes []string `json:"notes"`
	// Review is set if installing also approves the server.
	Review *Review `json:"review,omitempty"`
	Base   string  `json:"base"`
}

// Install changes one entry of a client's file. Unless apply is set, it only tells what it would do.
func (d *Desk) Install(ctx context.Context, in Install, apply bool) (Patch, error) {
	host, err := clientfile.Find(in.Host)
	patch := Patch{Notes: []string{}}
	if err == nil {
		patch.File, err = host.File(in.Project)
	}
	if err != nil {
		return patch, err
	}
	if store.Resolve(patch.File) == d.identity {
		return patch, fault.New(fault.Usage, "%s is the servers file itself", patch.File).WithHint("import its servers into another file first")
	}
	e := d.document().Lookup(in.Server)
	var entry jsonc.Object
	if !in.Remove {
		if entry, err = d.prepare(ctx, host, in, &patch); err != nil {
			return patch, d.shown(err)
		}
	}
	file, key := d.clientFile(patch.File), host.Key(in.Server)
	what := map[bool]string{false: "install ", true: "uninstall "}[in.Remove] + in.Server
	produce := func(now store.Snapshot) ([]byte, error) {
		text, err := d.patchClient(host, file, now, in, entry)
		if err == nil || err == store.ErrDelete { //nolint:errorlint // it is never wrapped
			if flaw := host.Flaw(now.Text, now.BOM); flaw != "" && !in.Remove && !slices.Contains(patch.Notes, flaw) {
				patch.Notes = append(patch.Notes, flaw)
			}
			patch.Diff, _ = unifiedDiff(now.Text, text)
			patch.Diff = d.maskDiff(patch.Diff)
			// Some clients rewrite their file all the time, so only the change itself has to be the same.
			if patch.Base = baseOf(patch); in.Base != "" && in.Base != patch.Base {
				return nil, fault.New(fault.FileChanged, "the change is no longer the one that was shown").WithHint("look at it again")
			}
		}
		return text, err
	}
	if !apply {
		if _, err = produce(file.Read()); err == store.ErrDelete { //nolint:errorlint // as above
			err = nil
		}
		return patch, d.shown(err)
	}
	if err = file.Rewrite(what, produce); err == nil && patch.Review != nil {
		_, err = d.grant([]*config.Entry{e})
	}
	if err == nil && in.Plain && !in.Remove {
		err = d.plainEntries().Update(func(all *map[string]map[string]string) {
			if *all == nil {
				*all = map[string]map[string]string{}
			}
			if (*all)[patch.File] == nil {
				(*all)[patch.File] = map[string]string{}
			}
			(*all)[patch.File][key] = store.Digest([]byte(d.identity + clientfile.Canonical(entry)))
		})
	}
	d.notify("hosts")
	return patch, d.shown(err)
}

func baseOf(p Patch) string {
	var changed []string
	for line := range strings.Lines(p.Diff) {
		if line[0] == '+' || line[0] == '-' {
			changed = append(changed, line)
		}
	}
	if p.Review != nil {
		changed = append(changed, p.Review.Fingerprint)
	}
	return store.Digest([]byte(strings.Join(changed, "")))
}

// maskDiff also hides the credentials of a client's own entries, which stand around the change.
func (d *Desk) maskDiff(diff string) string {
	for line := range strings.Lines(diff) {
		d.masker.AddLine(line[1:])
	}
	return d.Mask(diff)
}

// prepare returns the entry to install, and fills in what the user has to know of it.
func (d *Desk) prepare(ctx context.Context, host clientfile.Client, in Install, patch *Patch) (entry jsonc.Object, err error) {
	review, err := d.Review(ctx, in.Server)
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	e := d.doc.Lookup(in.Server)
	approved := d.termsOf(e).approved
	d.mu.Unlock()
	if e.Disabled {
		return nil, fault.New(fault.Disabled, "%q is disabled", e.Name)
	}
	if !approved {
		patch.Review = &review
	}
	var notes []string
	if lock, unreadable := d.lock(); in.Plain && (lock[e.Name] != nil || unreadable != nil) {
		return nil, fault.New(fault.Usage, "with a plain entry, %s would ignore the pins of %q", host.Name, e.Name).WithHint("install it with the launcher, or unpin it")
	}
	if in.Plain {
		entry, err = host.Plain(e, config.Workspace(d.opts.Path))
	} else {
		entry, notes, err = d.launcherEntry(host, e)
	}
	if key := host.Key(e.Name); key != e.Name {
		notes = append(notes, host.Name+" does not allow its name, and gets it as "+key)
	}
	if !host.Present() {
		notes = append(notes, host.Name+" was not found on this machine")
	}
	if in.Project != "" && !in.Plain {
		notes = append(notes, "the entry has paths of this computer, so it will not work for others who get the project")
	}
	if host.ID == "claude-desktop" {
		notes = append(notes, "quit Claude Desktop first, as it can overwrite changes that are made while it runs")
	}
	for _, id := range secret.Inputs(e) {
		if _, source, err := d.vault.Find(ctx, id); err == nil && source != secret.FromKeyring {
			notes = append(notes, "the keyring has no value for "+secret.Reference(id)+" yet, which the launcher needs")
		}
	}
	patch.Notes = append(patch.Notes, notes...)
	return entry, err
}

// patchClient returns a client's text with entry put in, or without the server if that is nil.
func (d *Desk) patchClient(host clientfile.Client, file store.File, now store.Snapshot, in Install, entry jsonc.Object) ([]byte, error) {
	if now.Revision == "" {
		return nil, now.Err
	}
	settings, err := host.Parse(now.Text)
	if err != nil {
		return nil, inClientFile(file.Path, err)
	}
	path := settings.Path(host.Key(in.Server))
	for _, other := range settings.Entries() {
		if installed, ours := d.judge(host, file.Path, other); ours && installed.Name == in.Server {
			path = other.Path
		}
	}
	old, exists := settings.Entry(path)
	if exists {
		if installed, ours := d.judge(host, file.Path, old); (!ours || installed.Name != in.Server) && !in.Replace {
			return nil, fault.New(fault.NameTaken, "%s has a server named %q that MCP Desk did not install for this one", host.Name, path[len(path)-1]).
				WithHint("agree to changing it, or rename one of the two")
		}
	}
	switch {
	case entry != nil && exists && old.JSON == clientfile.Canonical(entry):
		return now.Text, nil
	case entry != nil:
		return settings.Put(path, entry)
	case !exists:
		return nil, fault.New(fault.UnknownServer, "%s has no server named %q in %s", host.Name, in.Server, file.Path).WithHint("check the client and the scope")
	}
	if earlier, created, ok := restored(file, now.Text, "install "+in.Server); ok && created {
		return nil, store.ErrDelete
	} else if previous, err := host.Parse(earlier); ok && err == nil {
		// Someone else's entry that was replaced comes back.
		if replaced, had := previous.Entry(path); !had {
			return earlier, nil
		} else if _, ours := d.judge(host, file.Path, replaced); !ours {
			return earlier, nil
		}
	}
	return settings.Remove(path)
}

// UndoHost takes back MCP Desk's last change of a client's file, and names it.
func (d *Desk) UndoHost(ctx context.Context, id, project string) (string, error) {
	host, err := clientfile.Find(id)
	var path string
	if err == nil {
		path, err = host.File(project)
	}
	if err != nil {
		return "", err
	}
	d.opts.Keyring.Retry()
	defer d.notify("hosts")
	undone, err := d.clientFile(path).Undo(d.spell(ctx))
	return undone.What, d.shown(err)
}
