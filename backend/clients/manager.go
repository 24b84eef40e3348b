// Package clients imports servers from AI clients, installs them there, and sweeps credentials
// into the keyring. Each change can be previewed before it is applied.
package clients

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/pins"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/servers"
	"mcpdesk/backend/store"
)

// Manager does that for one servers file.
type Manager struct {
	Servers *servers.Set
	Pins    *pins.Keeper
	Masker  *secret.Masker
	Home    store.Home
	// Launcher returns the absolute path of mcpdesk.
	Launcher func() (string, error)
	// OpenUserLevel opens the user-level servers file, if that is another.
	OpenUserLevel func() (_ *Manager, closeIt func() error)
	Notify        func(topics ...string)
}

// FindLauncher returns the command line's absolute path.
// One on PATH is preferred if it is this very file, as it outlasts upgrades.
func FindLauncher() (string, error) {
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
		return "", fault.New(fault.CommandNotFound, "the program mcpdesk is neither beside this one nor on PATH").
			WithHint(hintInstallBoth())
	}
	return beside, nil
}

func (m *Manager) launcherEntry(client clientfile.Client, e *config.Entry) (jsonc.Object, []string, error) {
	program, err := m.Launcher()
	if err != nil {
		return nil, nil, err
	}
	return client.Launcher(clientfile.Launch{Program: program, File: m.Servers.Disk().Path, Entry: e})
}

func (m *Manager) clientFile(path string) store.File {
	return store.File{Path: path, Dir: string(m.Home)}
}

// inClientFile names the file in an error that is about its text.
func inClientFile(path string, err error) *fault.Error {
	failure := *fault.From(err)
	failure.Message, failure.Fix = path+": "+failure.Message, ""
	return &failure
}

// locate returns a client with its file, for a project's folder or with "" for the user.
func locate(id, project string) (client clientfile.Client, path string, err error) {
	if client, err = clientfile.Find(id); err == nil {
		path, err = client.File(project)
	}
	return client, path, err
}

// Undo takes back MCP Desk's last change of a client's file, and names it.
func (m *Manager) Undo(ctx context.Context, id, project string) (string, error) {
	_, path, err := locate(id, project)
	if err != nil {
		return "", err
	}
	defer m.Notify("clients")
	undone, err := m.clientFile(path).Undo(m.Servers.Secrets.ForBackups(ctx))
	return undone.What, err
}
