package clients

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/paste"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// plaintextServers returns the servers of a client's file that hold a credential.
func (m *Manager) plaintextServers(client clientfile.Client, path string, text []byte) []paste.Server {
	source := paste.Source{Text: string(text), Client: client.ID, Target: string(m.Home)}
	if _, userLevel := clientfile.Owner(path); !userLevel {
		source.Workspace = config.Workspace(path)
	}
	found, _ := paste.Read(source) // a file without servers has none with a credential
	return slices.DeleteFunc(found.Servers, func(s paste.Server) bool {
		_, moved := (&extractor{}).extract(s.Draft)
		return len(moved) == 0 || s.Path == nil
	})
}

// SweepClient moves each server of a client that holds a credential into the
// user-level file, with the credential in the keyring, and leaves a launcher
// entry in its place. Unless apply is set, it only tells what it would do.
func (m *Manager) SweepClient(ctx context.Context, id, project string, apply bool) (Sweep, error) {
	client, path, err := locate(id, project)
	if err != nil {
		return Sweep{}, err
	}
	defer m.Notify("clients")
	if m.Servers.File().UserLevel {
		return m.sweepClient(ctx, client, m.clientFile(path), apply)
	}
	user, closeUser := m.OpenUserLevel()
	sweep, err := user.sweepClient(ctx, client, m.clientFile(path), apply)
	// Only the other file's masker has met these credentials.
	return secret.Masked(user.Masker, sweep), errors.Join(fault.From(err).Masked(user.Masker.Text).OrNil(), closeUser())
}

func (m *Manager) sweepClient(ctx context.Context, client clientfile.Client, file store.File, apply bool) (Sweep, error) {
	sweep := Sweep{File: file.Path, Moved: []Moved{}, Notes: []string{}}
	now := file.Read()
	if now.Err != nil {
		return sweep, now.Err
	}
	if _, err := client.Parse(now.Text); err != nil {
		return sweep, inClientFile(file.Path, err)
	}
	im, err := m.importer()
	if err != nil {
		return sweep, err
	}
	text := now.Text
	for _, server := range m.plaintextServers(client, file.Path, now.Text) {
		attempt := *im
		attempt.origins = map[string]string{}
		patched, moved, err := attempt.move(ctx, client, text, server)
		if err != nil {
			for name := range attempt.origins {
				im.next.Drop(name)
			}
			sweep.Notes = append(sweep.Notes, fmt.Sprintf("%s keeps its credential: %v", server.Draft.Name, err))
			continue
		}
		for name := range im.origins {
			attempt.origins[name] = ""
		}
		*im, text = attempt, patched
		sweep.Moved = append(sweep.Moved, moved...)
	}
	values := slices.Concat(im.moved, im.shared)
	sweep.Notes = append(sweep.Notes, leftBehind(text, values)...)
	if !apply || len(sweep.Moved) == 0 {
		err = m.sweepBackups(&sweep, file, values, apply, nil)
		return sweep, err
	}
	if err := im.save(ctx, "move servers from "+client.Name); err != nil {
		return sweep, err
	}
	err = file.Rewrite("move credentials to the keyring", func(latest store.Snapshot) ([]byte, error) {
		if !bytes.Equal(latest.Text, now.Text) {
			return nil, fault.New(fault.FileChanged, "%s changed its file meanwhile", client.Name).WithHint(hintQuitClient())
		}
		return text, nil
	})
	if err != nil {
		return sweep, err
	}
	err = m.sweepBackups(&sweep, file, values, apply, m.Servers.Secrets.Scrub(values))
	return sweep, err
}

// move imports one server, and returns the client's text with a launcher entry in its place.
func (im *importer) move(
	ctx context.Context, client clientfile.Client, text []byte, server paste.Server,
) ([]byte, []Moved, error) {
	if server.Err != nil {
		return nil, nil, server.Err
	}
	for _, note := range server.Notes {
		if strings.HasPrefix(note, "${") || strings.HasPrefix(note, "{") {
			return nil, nil, errors.New("it uses a placeholder that only " + client.Name + " can fill in")
		}
	}
	// The client keeps its own switch, and goes on choosing the folder.
	server.Draft.Disabled = false
	if draft := &server.Draft; draft.Transport == config.Stdio && draft.Cwd == "" && draft.HasRelativePath() {
		draft.Cwd = "${PWD}"
	}
	item := im.add(ctx, server, nil, Choice{}, false)
	if item.Error != nil {
		return nil, nil, item.Error
	}
	e := im.next.Lookup(item.Name)
	if len(secret.Inputs(e)) > len(item.Moved) && item.Clash != "same" {
		return nil, nil, errors.New("it has inputs whose values only " + client.Name + " has")
	}
	if item.Clash == "same" {
		// Another client had the same server, so this one shares it.
		for _, id := range secret.Inputs(e) {
			value, _ := im.Servers.Secrets.Stored(ctx, id) // it was read just now
			im.shared = append(slices.Clip(im.shared), secret.Extracted{Input: config.Input{ID: id}, Value: value})
			item.Moved = append(item.Moved, Moved{e.Name, "a credential", id, false})
		}
	}
	entry, _, err := im.launcherEntry(client, e)
	if err != nil {
		return nil, nil, err
	}
	settings, err := client.Parse(text)
	if err == nil {
		text, err = settings.Put(server.Path, entry)
	}
	return text, item.Moved, err
}
