package main

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"mcpdesk/backend/config"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

// App is what the page can call. Every error reaches it as the JSON text of a [fault.Error].
// The event "change" carries a [desk.Change].
type App struct {
	ctx    context.Context
	window *desk.Window
	// page is Wails' context, once the window exists.
	page    atomic.Pointer[context.Context]
	unsaved atomic.Bool

	notifications, findLanguage sync.Once
	language                    string
}

func (a *App) started(ctx context.Context) { a.page.Store(&ctx) }

func (a *App) emit(change desk.Change) {
	if page := a.page.Load(); page != nil {
		runtime.EventsEmit(*page, "change", change)
	}
}

func (a *App) desk() *desk.Desk { return a.window.Desk() }

// File describes the open file.
func (a *App) File() desk.File { return a.desk().File() }

// Text returns the file's text, also when it does not parse.
func (a *App) Text() (desk.Text, error) { return a.desk().Text() }

// SaveText fails with file_syntax if text does not parse, and with file_changed unless revision is on disk.
func (a *App) SaveText(text, revision string) (desk.Text, error) {
	return a.desk().SaveText(text, revision)
}

// CheckText lists the syntax error or the broken entries of text, each with its line and column.
func (a *App) CheckText(text string) []*fault.Error { return config.Check(text) }

// FileSchema returns the JSON Schema of a servers file.
func (a *App) FileSchema() string { return config.Schema }

// Servers lists the entries in the file's order.
func (a *App) Servers() []desk.Server { return a.desk().Servers() }

// About returns what a server said of itself.
func (a *App) About(name string) (desk.About, error) { return a.desk().About(name) }

// Edit fills the form for an existing server.
func (a *App) Edit(name string) (desk.Edit, error) { return a.desk().Edit(name) }

// SaveServer adds, edits or renames a server. It fails with entry_invalid or name_taken (whose problems
// have paths such as /name, /args/0, /env/1, /rules/0/dates/1/latest and /limits/memory), file_changed or keyring_unavailable.
func (a *App) SaveServer(edit desk.Edit) error { return a.desk().SaveServer(a.ctx, edit) }

// TestServer connects to a draft and disconnects again. Cancel(id) stops it.
func (a *App) TestServer(id string, edit desk.Edit) desk.Trial {
	return a.desk().TestServer(a.ctx, id, edit)
}

// DuplicateServer copies an entry and returns the copy's name.
func (a *App) DuplicateServer(name string) (string, error) { return a.desk().DuplicateServer(name) }

// RemoveServer deletes an entry. Its secrets stay in the keyring.
func (a *App) RemoveServer(name string) error { return a.desk().RemoveServer(name) }

// SetDisabled disables or enables an entry.
func (a *App) SetDisabled(name string, disabled bool) error {
	return a.desk().SetDisabled(name, disabled)
}

// AddDemo adds the built-in demo server and returns its name.
func (a *App) AddDemo() (string, error) { return a.desk().AddDemo(a.ctx) }

// Connect waits until the server is online. A failure is also the server's error from then on.
// After secret_missing, keyring_unavailable, approval_needed or plain_http, the server
// connects by itself once the user has supplied what it lacks.
func (a *App) Connect(name string) error { return a.desk().Connect(a.ctx, name) }

// ConnectAll starts connecting every server that can, and returns at once.
func (a *App) ConnectAll() { a.desk().ConnectAll() }

// Disconnect cancels a server's calls, or its connecting, and makes it idle.
func (a *App) Disconnect(name string) error { return a.desk().Disconnect(name) }

// Reconnect is Disconnect, then Connect.
func (a *App) Reconnect(name string) error { return a.desk().Reconnect(a.ctx, name) }

// Review shows what approving a server agrees to.
func (a *App) Review(name string) (desk.Review, error) { return a.desk().Review(a.ctx, name) }

// Approve agrees to a review, its plain HTTP included. It fails with file_changed if the entry changed since.
func (a *App) Approve(name, fingerprint string) error {
	return a.desk().Approve(a.ctx, name, fingerprint)
}

// Secrets lists the inputs. It can wait for the keyring to be unlocked.
func (a *App) Secrets() desk.Secrets { return a.desk().Secrets(a.ctx) }

// RetryKeyring asks a keyring that has failed again. Until then, or a user's action that needs it, it is left alone.
func (a *App) RetryKeyring() desk.Secrets { return a.desk().RetryKeyring(a.ctx) }

// Leftovers lists the stored values whose input the file does not have. It is slow on macOS.
func (a *App) Leftovers() ([]desk.Input, error) { return a.desk().Leftovers(a.ctx) }

// FlagDraft marks the values of a draft that look like credentials.
func (a *App) FlagDraft(draft config.Draft) config.Draft {
	secret.Flag(&draft)
	return draft
}

// SetSecret stores a value, or holds it in memory until exit. It returns the servers that this approved.
func (a *App) SetSecret(id, value string, inMemory bool) ([]desk.Use, error) {
	return a.desk().SetSecret(a.ctx, id, value, inMemory)
}

// DeleteSecret forgets a value.
func (a *App) DeleteSecret(id string) error {
	_, err := a.desk().DeleteSecret(a.ctx, id)
	return err
}

// Adoptable lists the inputs that Adopt would give a value, with where each will go.
func (a *App) Adoptable(oldFile string) ([]desk.Input, error) {
	return a.desk().Adoptable(a.ctx, oldFile)
}

// Adopt takes over the values of a file that was moved here.
func (a *App) Adopt(oldFile string) ([]desk.Input, error) { return a.desk().Adopt(a.ctx, oldFile) }

// Tools returns part of the cached tool list, which outlasts a dropped connection. It never connects.
func (a *App) Tools(server, filter string, offset, limit int) (desk.ToolPage, error) {
	return a.desk().Tools(server, filter, offset, limit)
}

// Tool returns one cached tool.
func (a *App) Tool(server, name string) (desk.Tool, error) { return a.desk().Tool(server, name) }

// RefreshTools lists the tools again.
func (a *App) RefreshTools(server string) error { return a.desk().RefreshTools(a.ctx, server) }

// Validate checks arguments against a tool's schema. A missing property has its own path.
func (a *App) Validate(server, tool, argumentsJSON string) ([]fault.Problem, error) {
	return a.desk().Validate(server, tool, argumentsJSON)
}

// CallTool connects if need be, runs a tool and waits for the end. An error means that nothing was sent:
// arguments_invalid, confirmation_needed, denied, or whatever Connect fails with.
func (a *App) CallTool(call desk.Call) (desk.Run, error) { return a.desk().CallTool(a.ctx, call) }

// Run returns a run, finished or not. The last 100 are kept.
func (a *App) Run(id string) (desk.Run, error) { return a.desk().Run(id) }

// RunLines returns lines of a large part. A line is at most 1,000 bytes; longer ones are split.
func (a *App) RunLines(id string, part, offset, limit int) ([]string, error) {
	return a.desk().RunLines(id, part, offset, limit)
}

// RunMedia returns the base64 data of a media part.
func (a *App) RunMedia(id string, part int) (string, error) { return a.desk().RunMedia(id, part) }

// CopyRunPart puts the whole text of a part on the clipboard.
func (a *App) CopyRunPart(id string, part int) error {
	text, err := a.desk().RunText(id, part)
	if err != nil {
		return err
	}
	return runtime.ClipboardSetText(*a.page.Load(), text)
}

// Cancel stops a call or a test.
func (a *App) Cancel(id string) { a.desk().Cancel(id) }
