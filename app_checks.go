package main

import (
	"io"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/desk"
)

// Checks reads the saved calls, with their latest results. It changes with "checks".
func (a *App) Checks() (desk.Checks, error) { return a.desk().Checks() }

// SaveCheck adds a check, or changes the one with its id. It fails with file_changed, or with usage or name_taken,
// whose problems have paths such as /name, /argumentsJSON, /expect/contains/0, /expect/values/1/path and /expect/within.
func (a *App) SaveCheck(check checks.Check) error { return a.desk().SaveCheck(check) }

// RemoveCheck deletes a check.
func (a *App) RemoveCheck(id string) error { return a.desk().RemoveCheck(id) }

// ExpectAt returns one expectation that holds of a line, counted from 0, of a part of a run: a value at a path, or a text.
func (a *App) ExpectAt(id string, part, line int) (checks.Expect, error) {
	return a.desk().ExpectAt(id, part, line)
}

// Test connects if need be, runs checks and compares pins, and waits for the end. Checks has each
// result as it comes. Cancel(id) stops it, and the rest are skipped.
func (a *App) Test(test desk.Test) ([]checks.Result, error) { return a.desk().Test(a.ctx, test) }

// ExportJUnit asks for a file and writes results to it. It returns the path, or "" if that was cancelled.
func (a *App) ExportJUnit(results []checks.Result) (string, error) {
	return a.saveAs("junit.xml", func(to io.Writer) error { return checks.WriteJUnit(to, results) })
}

// Pins compares a server's cached tools with its pins. Like all below that read, it never connects, and changes with "guards".
func (a *App) Pins(server string) (desk.Pins, error) { return a.desk().Pins(server, desk.DriftsShown) }

// AllPins is Pins for each pinned server.
func (a *App) AllPins() ([]desk.Pins, error) { return a.desk().AllPins() }

// Pin accepts some tools of a server that has listed them, or without any all. base is that of the Pins that were shown.
func (a *App) Pin(server string, tools []string, base string) error {
	return a.desk().Pin(server, tools, base)
}

// Unpin forgets a server's pins.
func (a *App) Unpin(server string) error { return a.desk().Unpin(server) }

// Costs estimates the tokens of all listed tools. The first count takes a moment.
func (a *App) Costs() desk.Costs { return a.desk().Costs() }

// Marks returns the badges of the named tools. It is slower than Tools, so a list should not wait for it.
func (a *App) Marks(server string, tools []string) []desk.Marks { return a.desk().Marks(server, tools) }

// Findings returns part of what lint finds in a server's tools and policy.
func (a *App) Findings(server string, offset, limit int) desk.FindingPage {
	return a.desk().Findings(server, offset, limit)
}

// SetAccess saves allow, confirm or deny for one tool. The server is not restarted.
func (a *App) SetAccess(server, tool, access string) error {
	return a.desk().SetAccess(a.ctx, server, tool, access)
}
