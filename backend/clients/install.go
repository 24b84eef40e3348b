package clients

import (
	"context"
	"errors"
	"strings"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/servers"
	"mcpdesk/backend/store"
)

// Install says which entry of which client to change.
type Install struct {
	Server string `json:"server"`
	Client string `json:"client"`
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
	File string `json:"file" mask:"-"`
	// Diff is unified, and empty if nothing changes.
	Diff  string   `json:"diff"`
	Notes []string `json:"notes"`
	// Review is set if installing also approves the server.
	Review *servers.Review `json:"review,omitempty"`
	Base   string          `json:"base" mask:"-"`
}

// Install changes one entry of a client's file. Unless apply is set, it only tells what it would do.
func (m *Manager) Install(ctx context.Context, in Install, apply bool) (Patch, error) {
	client, path, err := locate(in.Client, in.Project)
	patch := Patch{File: path, Notes: []string{}}
	if err != nil {
		return patch, err
	}
	if store.Resolve(path) == m.Servers.Identity() {
		return patch, fault.New(fault.Usage, "%s is the servers file itself", path).WithHint(hintImportFirst())
	}
	e := m.Servers.Document().Lookup(in.Server)
	var entry jsonc.Object
	what := "uninstall " + in.Server
	if !in.Remove {
		what = "install " + in.Server
		if entry, err = m.prepare(ctx, client, in, &patch); err != nil {
			return patch, err
		}
	}
	file := m.clientFile(path)
	produce := func(now store.Snapshot) ([]byte, error) {
		text, err := m.patchClient(client, file, now, in, entry)
		if err != nil && !errors.Is(err, store.ErrDelete) {
			return nil, err
		}
		if flaw := client.Flaw(now.Text, now.BOM); flaw != "" && !in.Remove {
			patch.Notes = append(patch.Notes, flaw)
		}
		patch.Diff = m.diff(now.Text, text)
		// Some clients rewrite their file all the time, so only the change itself has to be the same.
		patch.Base = baseOf(patch)
		if in.Base != "" && in.Base != patch.Base {
			return nil, fault.New(fault.FileChanged, "the change is no longer the one that was shown").
				WithHint(hintPreviewAgain())
		}
		return text, err
	}
	if !apply {
		if _, err = produce(file.Read()); errors.Is(err, store.ErrDelete) {
			err = nil
		}
		return patch, err
	}

	defer m.Notify("clients")
	err = file.Rewrite(what, produce)
	if err == nil && patch.Review != nil {
		_, err = m.Servers.Grant([]*config.Entry{e})
	}
	if err == nil && in.Plain && !in.Remove {
		err = m.notePlain(path, client.Key(in.Server), entry)
	}
	return patch, err
}

// notePlain remembers a plain entry that was written.
func (m *Manager) notePlain(path, key string, entry jsonc.Object) error {
	return m.plainEntries().Update(func(all *map[string]map[string]string) {
		if *all == nil {
			*all = map[string]map[string]string{}
		}
		if (*all)[path] == nil {
			(*all)[path] = map[string]string{}
		}
		(*all)[path][key] = store.Digest([]byte(m.Servers.Identity() + clientfile.Canonical(entry)))
	})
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

// diff compares two texts of a client's file. The credentials of the client's own entries stand
// around the change, so they are masked from now on.
func (m *Manager) diff(before, after []byte) string {
	diff, _ := display.Diff(string(before), string(after))
	for line := range strings.Lines(diff) {
		m.Masker.AddLine(line[1:])
	}
	return diff
}

// prepare returns the entry to install, and fills in what the user has to know of it.
func (m *Manager) prepare(ctx context.Context, client clientfile.Client, in Install, patch *Patch) (jsonc.Object, error) {
	review, err := m.Servers.Review(ctx, in.Server)
	if err != nil {
		return nil, err
	}
	e, err := m.Servers.Document().Entry(in.Server)
	if err != nil {
		return nil, err
	}
	approved, _ := m.Servers.Standing(e)
	if e.Disabled {
		return nil, fault.New(fault.Disabled, "%q is disabled", e.Name)
	}
	if !approved {
		patch.Review = &review
	}
	var entry jsonc.Object
	var notes []string
	if pinned, unreadable := m.Pins.IsPinned(e.Name); in.Plain && (pinned || unreadable != nil) {
		return nil, fault.New(fault.Usage, "with a plain entry, %s would ignore the pins of %q", client.Name, e.Name).
			WithHint(hintLauncherOrUnpin())
	}
	if in.Plain {
		entry, err = client.Plain(e, m.Servers.Workspace())
	} else {
		entry, notes, err = m.launcherEntry(client, e)
	}
	if key := client.Key(e.Name); key != e.Name {
		notes = append(notes, client.Name+" does not allow its name, and gets it as "+key)
	}
	if !client.Present() {
		notes = append(notes, client.Name+" was not found on this machine")
	}
	if in.Project != "" && !in.Plain {
		notes = append(notes, "the entry has paths of this computer, so it will not work for others who get the project")
	}
	if client.ID == "claude-desktop" {
		notes = append(notes, "quit Claude Desktop first, as it can overwrite changes that are made while it runs")
	}
	for _, id := range secret.Inputs(e) {
		if _, source, err := m.Servers.Secrets.Value(ctx, id); err == nil && source != secret.FromKeyring {
			notes = append(notes, "the keyring has no value for "+secret.Reference(id)+" yet, which the launcher needs")
		}
	}
	patch.Notes = append(patch.Notes, notes...)
	return entry, err
}

// patchClient returns a client's text with entry put in, or without the server if that is nil.
func (m *Manager) patchClient(
	client clientfile.Client, file store.File, now store.Snapshot, in Install, entry jsonc.Object,
) ([]byte, error) {
	if now.Err != nil {
		return nil, now.Err
	}
	settings, err := client.Parse(now.Text)
	if err != nil {
		return nil, inClientFile(file.Path, err)
	}
	path := settings.Path(client.Key(in.Server))
	for _, other := range settings.Entries() {
		if installed, ours := m.judge(client, file.Path, other); ours && installed.Name == in.Server {
			path = other.Path
		}
	}
	old, exists := settings.Entry(path)
	if exists {
		if installed, ours := m.judge(client, file.Path, old); (!ours || installed.Name != in.Server) && !in.Replace {
			return nil, fault.New(fault.NameTaken,
				"%s has a server named %q that MCP Desk did not install for this one", client.Name, path[len(path)-1]).
				WithHint(hintAgreeOrRename())
		}
	}
	switch {
	case entry != nil && exists && old.JSON == clientfile.Canonical(entry):
		return now.Text, nil
	case entry != nil:
		return settings.Put(path, entry)
	case !exists:
		return nil, fault.New(fault.UnknownServer, "%s has no server named %q in %s", client.Name, in.Server, file.Path).
			WithHint(hintCheckClient())
	}
	if earlier, created, ok := file.TextBefore(now.Text, "install "+in.Server); ok && created {
		return nil, store.ErrDelete
	} else if previous, err := client.Parse(earlier); ok && err == nil {
		// Someone else's entry that was replaced comes back.
		if replaced, had := previous.Entry(path); !had {
			return earlier, nil
		} else if _, ours := m.judge(client, file.Path, replaced); !ours {
			return earlier, nil
		}
	}
	return settings.Remove(path)
}
