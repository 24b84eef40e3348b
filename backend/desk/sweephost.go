package desk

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
func (d *Desk) plaintextServers(host clientfile.Client, path string, text []byte) []paste.Server {
	source := paste.Source{Text: string(text), Client: host.ID, Target: string(d.opts.Home)}
	if _, userLevel := clientfile.Owner(path); !userLevel {
		source.Workspace = config.Workspace(path)
	}
	found, _ := paste.Read(source) // a file without servers has none with a credential
	return slices.DeleteFunc(found.Servers, func(s paste.Server) bool {
		_, moved := (&extractor{}).extract(s.Draft)
		return len(moved) == 0 || s.Path == nil
	})
}

// SweepHost moves each server of a client that holds a credential into the
// user-level file, with the credential in the keyring, and leaves a launcher
// entry in its place. Unless apply is set, it only tells what it would do.
func (d *Desk) SweepHost(ctx context.Context, id, project string, apply bool) (_ Sweep, err error) {
	host, err := clientfile.Find(id)
	var path string
	if err == nil {
		path, err = host.File(project)
	}
	if err != nil {
		return Sweep{}, err
	}
	if !d.userLevel {
		opts := d.opts
		opts.Path, opts.Notify = opts.Home.UserFile(), nil
		user := Open(opts)
		defer func() { err = errors.Join(err, user.Close()) }()
		defer d.notify("hosts")
		return user.SweepHost(ctx, id, project, apply)
	}
	defer d.notify("hosts")
	sweep, err := d.sweepHost(ctx, host, d.clientFile(path), apply)
	sweep.Notes = d.masker.Lines(sweep.Notes)
	return sweep, d.shown(err)
}

func (d *Desk) sweepHost(ctx context.Context, host clientfile.Client, file store.File, apply bool) (Sweep, error) {
	sweep, now := Sweep{File: file.Path, Moved: []Moved{}}, file.Read()
	if now.Revision == "" {
		return sweep, now.Err
	}
	if _, err := host.Parse(now.Text); err != nil {
		return sweep, inClientFile(file.Path, err)
	}
	im, err := d.importer()
	if err != nil {
		return sweep, err
	}
	text := now.Text
	for _, server := range d.plaintextServers(host, file.Path, now.Text) {
		attempt := *im
		attempt.origins = map[string]string{}
		patched, moved, err := attempt.move(ctx, host, text, server)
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
		*im, text, sweep.Moved = attempt, patched, append(sweep.Moved, moved...)
	}
	values := slices.Concat(im.moved, im.shared)
	if sweep.Notes = append(sweep.Notes, leftBehind(text, values)...); !apply || len(sweep.Moved) == 0 {
		err = d.sweepBackups(&sweep, file, values, apply, nil)
		return sweep, err
	}
	if err := im.save(ctx, "move servers from "+host.Name); err != nil {
		return sweep, err
	}
	err = file.Rewrite("move credentials to the keyring", func(latest store.Snapshot) ([]byte, error) {
		if !bytes.Equal(latest.Text, now.Text) {
			return nil, fault.New(fault.FileChanged, "%s changed its file meanwhile", host.Name).WithHint("quit it, and sweep again")
		}
		return text, nil
	})
	if err != nil {
		return sweep, err
	}
	err = d.sweepBackups(&sweep, file, values, apply, d.scrub(values))
	return sweep, err
}

// move imports one server, and returns the client's text with a launcher entry in its place.
func (im *importer) move(ctx context.Context, host clientfile.Client, text []byte, server paste.Server) ([]byte, []Moved, error) {
	if server.Err != nil {
		return nil, nil, server.Err
	}
	for _, note := range server.Notes {
		if strings.HasPrefix(note, "${") || strings.HasPrefix(note, "{") {
			return nil, nil, errors.New("it uses a placeholder that only " + host.Name + " can fill in")
		}
	}
	// The client keeps its own switch, and goes on choosing the folder.
	server.Draft.Disabled = false
	if d := &server.Draft; d.Transport == config.Stdio && d.Cwd == "" && d.HasRelativePath() {
		d.Cwd = "${PWD}"
	}
	item := im.add(ctx, server, nil, Choice{}, false)
	if item.Error != nil {
		return nil, nil, item.Error
	}
	e := im.next.Lookup(item.Name)
	if len(secret.Inputs(e)) > len(item.Moved) && item.Clash != "same" {
		return nil, nil, errors.New("it has inputs whose values only " + host.Name + " has")
	}
	if item.Clash == "same" {
		// Another client had the same server, so this one shares it.
		for _, id := range secret.Inputs(e) {
			value, _, _ := im.vault.Stored(ctx, id) // it was read just now
			im.shared = append(slices.Clip(im.shared), secret.Extracted{Input: config.Input{ID: id}, Value: value})
			item.Moved = append(item.Moved, Moved{e.Name, "a credential", id, false})
		}
	}
	entry, _, err := im.launcherEntry(host, e)
	if err != nil {
		return nil, nil, err
	}
	settings, err := host.Parse(text)
	if err == nil {
		text, err = settings.Put(server.Path, entry)
	}
	return text, item.Moved, err
}
