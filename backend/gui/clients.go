package gui

import (
	"mcpdesk/backend/clients"
	"mcpdesk/backend/config"
)

// Clients are the AI clients on this machine.
type Clients struct{ *shell }

// Clients describes every client, for a project's folder or with "" for the user.
// It changes with "clients" and "file", and whenever a client changes its own file.
func (b Clients) Clients(project string) []clients.Client {
	d := b.desk()
	return shown(d, d.Clients.List(project))
}

// Import adds servers from a text, a file or a client. Unless apply is set, it is a preview.
func (b Clients) Import(request clients.Intake, apply bool) ([]clients.Imported, error) {
	d := b.desk()
	view, err := d.Clients.Import(b.ctx, request, apply)
	return shown(d, view), err
}

// Install installs or uninstalls a server. Unless apply is set, it is a preview.
func (b Clients) Install(request clients.Install, apply bool) (clients.Patch, error) {
	d := b.desk()
	view, err := d.Clients.Install(b.ctx, request, apply)
	return shown(d, view), err
}

// UndoClient takes back the last change of a client's file, and names it.
func (b Clients) UndoClient(client, project string) (string, error) {
	d := b.desk()
	view, err := d.Clients.Undo(b.ctx, client, project)
	return shown(d, view), err
}

// SweepClient moves a client's servers that hold credentials to the user-level file, and installs the launcher in their
// place.
func (b Clients) SweepClient(client, project string, apply bool) (clients.Sweep, error) {
	d := b.desk()
	view, err := d.Clients.SweepClient(b.ctx, client, project, apply)
	return shown(d, view), err
}

// Exported is a file that was written.
type Exported struct {
	// Path is empty if the dialog was cancelled.
	Path  string   `json:"path"`
	Notes []string `json:"notes"`
}

// ExportFlex asks for a file, and writes launcher entries to it that Agents-Flex loads.
func (b Clients) ExportFlex() (Exported, error) {
	d := b.desk()
	text, notes, err := d.Clients.ExportFlex()
	if err != nil {
		return Exported{}, err
	}
	path, err := b.saveAs(config.FileName, writing([]byte(text)))
	return Exported{path, shown(d, notes)}, err
}
