package clients

import (
	"os"
	"os/exec"
	"slices"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

// Client is an AI client, with what it has of this file's servers.
type Client struct {
	ID   string `json:"id" mask:"-"`
	Name string `json:"name" mask:"-"`
	// Found is true if the client seems to be on this machine.
	Found bool `json:"found"`
	// File is empty for a client that has no settings for a project.
	File  string       `json:"file" mask:"-"`
	Error *fault.Error `json:"error,omitempty"`
	// Servers has an item for each server that the client has under its name, and for each broken launcher entry.
	Servers []Installed `json:"servers"`
	// Others counts the client's own servers, and Plaintext those of them that hold a credential.
	Others    int `json:"others"`
	Plaintext int `json:"plaintext"`
	// LastChange names what Undo would take back.
	LastChange string `json:"lastChange,omitempty"`
}

// Installed is a client's entry for a server.
type Installed struct {
	Name string `json:"name" mask:"-"`
	// State is launcher, plain, stale (installing again mends it), broken, or foreign (someone else's entry).
	State string `json:"state" mask:"-"`
	// Why explains stale and broken.
	Why string `json:"why,omitempty"`
}

// plainEntries remembers the plain entries that were written, by client's file and key, to tell them from someone else's.
func (m *Manager) plainEntries() store.State[map[string]map[string]string] {
	return store.State[map[string]map[string]string]{Path: m.Home.Path("installs.json"), Version: 1}
}

// List describes every client, for a project's folder or with "" for the user.
func (m *Manager) List(project string) []Client {
	var list []Client
	for _, client := range clientfile.All {
		view := Client{ID: client.ID, Name: client.Name, Found: client.Present(), Servers: []Installed{}}
		view.File, _ = client.File(project)
		if view.File != "" {
			view.Error = m.inspect(client, &view)
		}
		list = append(list, view)
	}
	return list
}

func (m *Manager) inspect(client clientfile.Client, view *Client) *fault.Error {
	file := m.clientFile(view.File)
	now := file.Read()
	if now.Err != nil {
		return now.Err
	}
	settings, err := client.Parse(now.Text)
	if err != nil {
		return inClientFile(view.File, err)
	}
	last, _ := file.LastChange(now.Text, "")
	view.Found = view.Found || now.Exists
	view.LastChange = last.What
	for _, entry := range settings.Entries() {
		installed, ours := m.judge(client, view.File, entry)
		if !ours {
			view.Others++
		}
		if installed.State != "" {
			view.Servers = append(view.Servers, installed)
		}
	}
	view.Plaintext = len(m.plaintextServers(client, view.File, now.Text))
	if flaw := client.Flaw(now.Text, now.BOM); flaw != "" {
		for i := range view.Servers {
			if view.Servers[i].State != "foreign" {
				view.Servers[i].State, view.Servers[i].Why = "broken", flaw
			}
		}
	}
	return nil
}

// judge says what a client's entry is to this file. Its state is empty if it is nothing.
func (m *Manager) judge(client clientfile.Client, clientFile string, entry clientfile.Entry) (_ Installed, ours bool) {
	doc := m.Servers.Document()
	key := entry.Path[len(entry.Path)-1]
	file, name, launches := clientfile.Launches(entry.Command, entry.Args)
	if launches && store.Resolve(file) == m.Servers.Identity() {
		return m.judgeLauncher(client, entry, name), true
	}
	if _, err := os.Stat(file); launches && err != nil {
		return Installed{name, "broken", "its servers file is gone: " + file}, true
	}
	i := slices.IndexFunc(doc.Entries, func(e *config.Entry) bool { return client.Key(e.Name) == key })
	written, _ := m.plainEntries().Read() // without it, a plain entry that is out of date counts as someone else's
	wasPlain := written[clientFile][key] == store.Digest([]byte(m.Servers.Identity()+entry.JSON))
	switch {
	case i < 0 && wasPlain:
		return Installed{key, "broken", "the server is no longer in the file"}, true
	case i < 0:
		return Installed{}, false
	}
	e := doc.Entries[i]
	plain, err := client.Plain(e, m.Servers.Workspace())
	if err == nil && clientfile.Canonical(plain) == entry.JSON && wasPlain {
		return Installed{Name: e.Name, State: "plain"}, true
	}
	if wasPlain {
		return Installed{e.Name, "stale", "the server was changed since"}, true
	}
	return Installed{Name: e.Name, State: "foreign"}, false
}

func (m *Manager) judgeLauncher(client clientfile.Client, entry clientfile.Entry, name string) Installed {
	e := m.Servers.Document().Lookup(name)
	if e == nil {
		return Installed{name, "broken", "the server is no longer in the file"}
	}
	_, refused := m.Servers.Standing(e)
	_, gone := exec.LookPath(entry.Command)
	switch {
	case gone != nil:
		return Installed{name, "stale", "the launcher is no longer at " + entry.Command}
	case refused != nil:
		return Installed{name, "broken", refused.Message}
	}
	if _, _, err := m.launcherEntry(client, e); err != nil {
		return Installed{name, "broken", err.Error()}
	}
	if lacking := client.Lacks(entry, clientfile.Launch{Entry: e}); lacking != "" {
		return Installed{name, "stale", "it does not pass on " + lacking + " as the launcher needs"}
	}
	return Installed{Name: name, State: "launcher"}
}
