package main

import (
	"io"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"mcpdesk/backend/config"
	"mcpdesk/backend/desk"
)

// MendText returns a text with every fix made that its errors offer (their "fix"). It saves nothing.
func (a *App) MendText(text string) string {
	mended, _ := config.Mend(text)
	return mended
}

// FlexNotes says where a text would silently not work in Agents-Flex.
func (a *App) FlexNotes(text string) []config.Note { return config.FlexNotes(text) }

// LastChange names the change that Undo would take back, such as "remove demo", or is "". It changes with "file".
func (a *App) LastChange() string { return a.desk().LastChange() }

// Undo takes back the last change of the file, and names it.
func (a *App) Undo() (string, error) { return a.desk().Undo(a.ctx) }

// Import adds servers from a text, a file or a client. Unless apply is set, it is a preview.
func (a *App) Import(request desk.Intake, apply bool) ([]desk.Imported, error) {
	return a.desk().Import(a.ctx, request, apply)
}

// ChooseImport shows a file dialog for any client's settings. It returns "" if that was cancelled.
func (a *App) ChooseImport() (string, error) {
	return runtime.OpenFileDialog(*a.page.Load(), runtime.OpenDialogOptions{Title: a.say(importTitle), ShowHiddenFiles: true})
}

// ChooseFolder shows a dialog for a project's folder. It returns "" if that was cancelled.
func (a *App) ChooseFolder() (string, error) {
	return runtime.OpenDirectoryDialog(*a.page.Load(), runtime.OpenDialogOptions{Title: a.say(projectTitle)})
}

// Workspace is the project that the open file belongs to, or "" for the user-level file.
func (a *App) Workspace() string {
	if file := a.desk().File(); !file.UserLevel {
		return config.Workspace(file.Path)
	}
	return ""
}

// Hosts describes every client, for a project's folder or with "" for the user.
// It changes with "hosts" and "file", and whenever a client changes its own file.
func (a *App) Hosts(project string) []desk.Host { return a.desk().Hosts(project) }

// Install installs or uninstalls a server. Unless apply is set, it is a preview.
func (a *App) Install(request desk.Install, apply bool) (desk.Patch, error) {
	return a.desk().Install(a.ctx, request, apply)
}

// UndoHost takes back the last change of a client's file, and names it.
func (a *App) UndoHost(host, project string) (string, error) {
	return a.desk().UndoHost(a.ctx, host, project)
}

// Sweep moves the file's plaintext credentials to the keyring. Unless apply is set, it is a preview.
func (a *App) Sweep(apply bool) (desk.Sweep, error) { return a.desk().Sweep(a.ctx, apply) }

// SweepHost moves a client's servers that hold credentials to the user-level file, and installs the launcher in their place.
func (a *App) SweepHost(host, project string, apply bool) (desk.Sweep, error) {
	return a.desk().SweepHost(a.ctx, host, project, apply)
}

// Exported is a file that was written.
type Exported struct {
	// Path is empty if the dialog was cancelled.
	Path  string   `json:"path"`
	Notes []string `json:"notes"`
}

// ExportFlex asks for a file, and writes launcher entries to it that Agents-Flex loads.
func (a *App) ExportFlex() (Exported, error) {
	text, notes, err := a.desk().ExportFlex()
	if err != nil {
		return Exported{}, err
	}
	path, err := a.saveAs(config.FileName, func(to io.Writer) error {
		_, err := io.WriteString(to, text)
		return err
	})
	return Exported{path, notes}, err
}
