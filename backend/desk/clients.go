package desk

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/store"
)

// Host is a client, with what it has of this file's servers.
type Host struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Found is true if the client seems to be on this machine.
	Found bool `json:"found"`
	// File is empty for a client that has no settings for a project.
	File  string       `json:"file"`
	Error *fault.Error `json:"error,omitempty"`
	// Servers has an item for each server that the client has under its name, and for each broken launcher entry.
	Servers []Installed `json:"servers"`
	// Others counts the client's own servers, and Plaintext those of them that hold a credential.
	Others    int `json:"others"`
	Plaintext int `json:"plaintext"`
	// LastChange names what UndoHost would take back.
	LastChange string `json:"lastChange,omitempty"`
}

// Installed is a client's entry for a server.
type Installed struct {
	Name string `json:"name"`
	// State is launcher, plain, stale (installing again mends it), broken, or foreign (someone else's entry).
	State string `json:"state"`
	// Why explains stale and broken.
	Why string `json:"why,omitempty"`
}

// plainEntries remembers the plain entries that were written, by client's file and key, to tell them from someone else's.
func (d *Desk) plainEntries() store.State[map[string]map[string]string] {
	return store.State[map[string]map[string]string]{Path: filepath.Join(string(d.opts.Home), "installs.json"), Version: 1}
}

// launcherProgram returns the command line's absolute path. One on PATH is preferred if it is this very file, as it outlasts upgrades.
func launcherProgram() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	beside, err := exec.LookPath(filepath.Join(filepath.Dir(self), "mcpdesk"))
	onPath, notOnPath := exec.LookPath("mcpdesk")
	switch {
	case notOnPath == nil && (err != nil || store.Resolve(onPath) == store.Resolve(beside)):
		return onPath, nil
	case err != nil:
		return "", fault.New(fault.CommandNotFound, "the program mcpdesk is neither beside this one nor on PATH").WithHint("install both programs")
	}
	return beside, nil
}

func (d *Desk) launcherEntry(host clientfile.Client, e *config.Entry) (jsonc.Object, []string, error) {
	program, err := d.opts.Launcher()
	if err != nil {
		return nil, nil, err
	}
	return host.Launcher(clientfile.Launch{Program: program, File: d.opts.Path, Entry: e})
}

func (d *Desk) clientFile(path string) store.File {
	return store.File{Path: path, Dir: string(d.opts.Home)}
}

// inClientFile names the file in an error that is about its text.
func inClientFile(path string, err error) *fault.Error {
	failure := *fault.From(err)
	failure.Message, failure.Fix = path+": "+failure.Message, ""
	return &failure
}

// Hosts describes every client, for a project's folder or with "" for the user.
func (d *Desk) Hosts(project string) []Host {
	var list []Host
	for _, host := range clientfile.All {
		view := Host{ID: host.ID, Name: host.Name, Found: host.Present(), Servers: []Installed{}}
		if view.File, _ = host.File(project); view.File != "" {
			view.Error = d.inspect(host, &view).Masked(d.Mask)
		}
		list = append(list, view)
	}
	return list
}

func (d *Desk) inspect(host clientfile.Client, view *Host) *fault.Error {
	file := d.clientFile(view.File)
	now := file.Read()
	if now.Revision == "" {
		return now.Err
	}
	settings, err := host.Parse(now.Text)
	if err != nil {
		return inClientFile(view.File, err)
	}
	last, _ := file.LastChange(now.Text, "")
	view.Found, view.LastChange = view.Found || now.Exists, last.What
	for _, entry := range settings.Entries() {
		installed, ours := d.judge(host, view.File, entry)
		if !ours {
			view.Others++
		}
		if installed.State != "" {
			view.Servers = append(view.Servers, installed)
		}
	}
	view.Plaintext = len(d.plaintextServers(host, view.File, now.Text))
	if flaw := host.Flaw(now.Text, now.BOM); flaw != "" {
		for i := range view.Servers {
			if view.Servers[i].State != "foreign" {
				view.Servers[i].State, view.Servers[i].Why = "broken", flaw
			}
		}
	}
	return nil
}

// judge says what a client's entry is to this file. Its state is empty if it is nothing.
func (d *Desk) judge(host clientfile.Client, clientFile string, entry clientfile.Entry) (_ Installed, ours bool) {
	doc, key := d.document(), entry.Path[len(entry.Path)-1]
	file, name, launches := clientfile.Launches(entry.Command, entry.Args)
	if launches && store.Resolve(file) == d.identity {
		return d.judgeLauncher(host, entry, name), true
	}
	if _, err := os.Stat(file); launches && err != nil {
		return Installed{name, "broken", "its servers file is gone: " + file}, true
	}
	i := slices.IndexFunc(doc.Entries, func(e *config.Entry) bool { return host.Key(e.Name) == key })
	written, _ := d.plainEntries().Read() // without it, a plain entry that is out of date counts as someone else's
	wasPlain := written[clientFile][key] == store.Digest([]byte(d.identity+entry.JSON))
	switch {
	case i < 0 && wasPlain:
		return Installed{key, "broken", "the server is no longer in the file"}, true
	case i < 0:
		return Installed{}, false
	}
	e := doc.Entries[i]
	if plain, err := host.Plain(e, config.Workspace(d.opts.Path)); err == nil && clientfile.Canonical(plain) == entry.JSON && wasPlain {
		return Installed{Name: e.Name, State: "plain"}, true
	}
	if wasPlain {
		return Installed{e.Name, "stale", "the server was changed since"}, true
	}
	return Installed{Name: e.Name, State: "foreign"}, false
}

func (d *Desk) judgeLauncher(host clientfile.Client, entry clientfile.Entry, name string) Installed {
	d.mu.Lock()
	e := d.doc.Lookup(name)
	var refused *fault.Error
	if e != nil {
		if refused = d.gate(e); refused == nil && !d.termsOf(e).approved {
			refused = d.unapproved(e)
		}
	}
	d.mu.Unlock()
	_, gone := exec.LookPath(entry.Command)
	switch {
	case e == nil:
		return Installed{name, "broken", "the server is no longer in the file"}
	case gone != nil:
		return Installed{name, "stale", "the launcher is no longer at " + entry.Command}
	case refused != nil:
		return Installed{name, "broken", d.Mask(refused.Message)}
	}
	if _, _, err := d.launcherEntry(host, e); err != nil {
		return Installed{name, "broken", err.Error()}
	}
	if lacking := host.Lacks(entry, clientfile.Launch{Entry: e}); lacking != "" {
		return Installed{name, "stale", "it does not pass on " + lacking + " as the launcher needs"}
	}
	return Installed{Name: name, State: "launcher"}
}

// ExportFlex returns a file that Agents-Flex loads, with a launcher entry for each server, and remarks. It approves nothing.
func (d *Desk) ExportFlex() (text string, notes []string, err error) {
	var servers jsonc.Object
	notes = []string{}
	for _, e := range d.document().Entries {
		d.mu.Lock()
		refused := d.gate(e)
		d.mu.Unlock()
		entry, remarks, err := d.launcherEntry(clientfile.Flex, e)
		switch {
		case fault.Is(err, fault.CommandNotFound):
			return "", nil, err
		case refused != nil && refused.Code != fault.ApprovalNeeded:
			notes = append(notes, "left out: "+e.Name+": "+refused.Message)
			continue
		case err != nil:
			notes = append(notes, "left out: "+err.Error())
			continue
		case refused != nil:
			remarks = append(remarks, refused.Message+", so the launcher will refuse it until then")
		}
		servers, notes = append(servers, jsonc.Member{Key: e.Name, Value: entry}), append(notes, remarks...)
	}
	slices.Sort(notes)
	return jsonc.Indented(jsonc.Object{{Key: "mcpServers", Value: servers}}), d.masker.Lines(slices.Compact(notes)), nil
}
