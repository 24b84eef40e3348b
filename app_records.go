package main

import (
	"io"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"mcpdesk/backend/desk"
	"mcpdesk/backend/doctor"
	"mcpdesk/backend/history"
	"mcpdesk/backend/traffic"
)

// Diagnose explains a server's present state. It connects an idle one, never restarts one that has
// failed, and can take a few seconds for a remote one.
func (a *App) Diagnose(name string) (doctor.Report, error) { return a.desk().Diagnose(a.ctx, name) }

// ApplyFix makes the change that Diagnose offered. A fix can add an input, which Connect then asks for.
func (a *App) ApplyFix(name, label string) error { return a.desk().ApplyFix(a.ctx, name, label) }

// SignIn answers sign_in_needed: it opens the browser, waits for the user, and connects. Cancel(id) stops it.
func (a *App) SignIn(id, name string) error { return a.desk().SignIn(a.ctx, id, name) }

// SignInPage is the address at which a sign-in waits, to copy if no browser opened. It changes with "servers".
func (a *App) SignInPage(name string) string { return a.desk().SignInPage(name) }

// SignOut deletes a server's tokens and disconnects it.
func (a *App) SignOut(name string) error {
	_, err := a.desk().SignOut(a.ctx, name)
	return err
}

// Traffic returns part of the last 50,000 events, oldest first.
func (a *App) Traffic(filter traffic.Filter, offset, limit int) traffic.Page {
	return a.desk().Traffic().Page(filter, offset, limit)
}

// TrafficDetail returns one event with its message or its HTTP headers.
func (a *App) TrafficDetail(seq int) (traffic.Detail, error) { return a.desk().Traffic().Shown(seq) }

// CopyTraffic puts the whole text of an event on the clipboard.
func (a *App) CopyTraffic(seq int) error {
	detail, err := a.desk().Traffic().Whole(seq)
	if err != nil {
		return err
	}
	return runtime.ClipboardSetText(*a.page.Load(), detail.Text)
}

// Timeline returns the steps of a run, finished or not. It changes with "traffic".
func (a *App) Timeline(traceID string) []traffic.Row { return a.desk().Traffic().Timeline(traceID) }

// ClearTraffic drops the events of one server, or with "" all.
func (a *App) ClearTraffic(server string) { a.desk().ClearTraffic(server) }

// ExportTraffic asks for a file and writes JSON Lines to it. It returns the path, or "" if that was cancelled.
func (a *App) ExportTraffic(filter traffic.Filter) (string, error) {
	return a.saveAs("traffic.jsonl", func(to io.Writer) error { return a.desk().Traffic().Export(to, filter) })
}

// History returns part of this file's stored requests, newest first. Other processes add to it without an event.
func (a *App) History(filter history.Filter, offset, limit int) (history.Page, error) {
	return a.desk().History().Page(filter, offset, limit)
}

// Past loads one stored request. The steps of its timeline have a seq of 0 once their messages are gone.
func (a *App) Past(id int64) (desk.Past, error) { return a.desk().Past(id) }

// Compare tells what changed from one stored request to another.
func (a *App) Compare(from, to int64) (desk.Comparison, error) { return a.desk().Compare(from, to) }

// ClearHistory deletes the requests and the kept arguments of one server, or with "" of all.
func (a *App) ClearHistory(server string) error { return a.desk().ClearHistory(server) }

// ExportHistory is ExportTraffic for the history, with arguments and results.
func (a *App) ExportHistory(filter history.Filter) (string, error) {
	return a.saveAs("history.jsonl", func(to io.Writer) error { return a.desk().History().Export(to, filter, -1) })
}

func (a *App) saveAs(suggested string, write func(io.Writer) error) (string, error) {
	path, err := runtime.SaveFileDialog(*a.page.Load(), runtime.SaveDialogOptions{DefaultFilename: suggested, CanCreateDirectories: true})
	if path == "" || err != nil {
		return "", err
	}
	return path, a.desk().Export(path, write)
}
