package gui

import (
	"io"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/pins"
)

// Checks are the saved calls and the pins.
type Checks struct{ *shell }

// Checks reads the saved calls, with their latest results. It changes with "checks".
func (b Checks) Checks() (checks.Saved, error) {
	d := b.desk()
	view, err := d.Checks.List()
	return shown(d, view), err
}

// SaveCheck adds a check, or changes the one with its id. It fails with file_changed, or with usage or name_taken,
// whose problems have paths such as /name, /argumentsJSON, /expect/contains/0, /expect/values/1/path and /expect/within.
// confirmed answers a confirmation_needed error.
func (b Checks) SaveCheck(check checks.Check, confirmed bool) error {
	return b.desk().Checks.Save(b.ctx, check, confirmed)
}

// RemoveCheck deletes a check.
func (b Checks) RemoveCheck(id string) error { return b.desk().Checks.Remove(id) }

// ExpectAt returns one expectation that holds of a line, counted from 0, of a part of a run: a value at a path, or a text.
func (b Checks) ExpectAt(id string, part, line int) (checks.Expect, error) {
	d := b.desk()
	view, err := d.Runs.ExpectAt(id, part, line)
	return shown(d, view), err
}

// Test connects if need be, runs checks and compares pins, and waits for the end. Checks has each
// result as it comes. Cancel(id) stops it, and the rest are skipped.
func (b Checks) Test(test checks.Test) ([]checks.Result, error) {
	ctx, done := b.window.Cancels.Context(b.ctx, test.ID)
	defer done()
	d := b.desk()
	view, err := d.Checks.Run(ctx, test)
	return shown(d, view), err
}

// Pins compares a server's cached tools with its pins. It never connects, and changes with
// "guards".
func (b Checks) Pins(server string) (pins.Report, error) {
	d := b.desk()
	view, err := d.Pins.Compare(server, pins.DriftsShown)
	return shown(d, view), err
}

// AllPins is Pins for each pinned server.
func (b Checks) AllPins() ([]pins.Report, error) {
	d := b.desk()
	view, err := d.Pins.CompareAll()
	return shown(d, view), err
}

// Pin accepts some tools of a server that has listed them, or without any all. base is that of the Pins that were shown.
func (b Checks) Pin(server string, tools []string, base string) error {
	return b.desk().Pins.Pin(server, tools, base)
}

// Unpin forgets a server's pins.
func (b Checks) Unpin(server string) error { return b.desk().Pins.Unpin(server) }

// ExportJUnit asks for a file and writes results to it. It returns the path, or "" if that was cancelled.
func (b Checks) ExportJUnit(results []checks.Result) (string, error) {
	return b.saveAs("junit.xml", func(to io.Writer) error { return checks.WriteJUnit(to, results) })
}
