package main

import (
	"io"

	"mcpdesk/backend/desk"
)

// Search ranks the cached tools of all servers by name, description and arguments. It never connects.
func (a *App) Search(query string, limit int) []desk.Match { return a.desk().Search(query, limit) }

// Example returns JSON arguments that fit a tool's schema.
func (a *App) Example(server, tool string) (string, error) { return a.desk().Example(server, tool) }

// SaveArguments keeps what is typed for a tool, valid or not, for the next launch. An empty text forgets it.
func (a *App) SaveArguments(server, tool, text string) error {
	return a.desk().SaveArguments(server, tool, text)
}

// SavedArguments returns what was kept, or "". Secrets in it are masked, and get their values back when
// it is sent; CallTool fails with usage for a mask that cannot.
func (a *App) SavedArguments(server, tool string) (string, error) {
	return a.desk().SavedArguments(server, tool)
}

// CopyAs returns a call as a "command", a JSON-RPC "message" or, for a remote server, a "curl" script.
func (a *App) CopyAs(form string, call desk.Call) (string, error) {
	return a.desk().CopyAs(a.ctx, form, call)
}

// RunFind returns the lines of a large part that hold a text, at most 10,000.
func (a *App) RunFind(id string, part int, text string) ([]int, error) {
	return a.desk().RunFind(id, part, text)
}

// SaveRunPart asks for a file and writes a part to it. It returns the path, or "" if that was cancelled.
func (a *App) SaveRunPart(id string, part int) (string, error) {
	name, content, err := a.desk().RunFile(id, part)
	if err != nil {
		return "", err
	}
	return a.saveAs(name, func(to io.Writer) error {
		_, err := to.Write(content)
		return err
	})
}

// Items connects if need be, and returns part of a server's resources, resourceTemplates or prompts.
func (a *App) Items(server, kind, filter string, offset, limit int) (desk.ItemPage, error) {
	return a.desk().Items(a.ctx, server, kind, filter, offset, limit)
}

// RefreshItems reads such a list again.
func (a *App) RefreshItems(server, kind string) error {
	return a.desk().RefreshItems(a.ctx, server, kind)
}

// Open reads a resource or gets a prompt, as a run like CallTool's.
func (a *App) Open(id string, ref desk.Ref) (desk.Run, error) { return a.desk().Open(a.ctx, id, ref) }

// Complete returns suggestions for one argument of a prompt or a template, from a server that offers completions.
func (a *App) Complete(ref desk.Ref, argument string) ([]string, error) {
	return a.desk().Complete(a.ctx, ref, argument)
}

// Subscribe starts or stops following a resource, on a server that offers subscribe.
func (a *App) Subscribe(server, uri string, on bool) error {
	return a.desk().Subscribe(a.ctx, server, uri, on)
}

// SetLogLevel takes debug, info, notice, warning, error, critical, alert or emergency, on a server that offers logging.
func (a *App) SetLogLevel(server, level string) error {
	return a.desk().SetLogLevel(a.ctx, server, level)
}

// Questions lists what servers are waiting for the user to answer.
func (a *App) Questions() []desk.Question { return a.desk().Questions() }

// Answer replies to a question. A form that does not fit fails with arguments_invalid and its problems.
func (a *App) Answer(id string, answer desk.Answer) error { return a.desk().Answer(id, answer) }
