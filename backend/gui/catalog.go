package gui

import (
	"encoding/json"

	"mcpdesk/backend/lint"
	"mcpdesk/backend/servers"
)

// Catalog is what the servers offer.
type Catalog struct{ *shell }

// Tools returns part of the cached tool list, which outlasts a dropped connection. It never connects.
func (b Catalog) Tools(server, filter string, offset, limit int) (servers.ToolPage, error) {
	d := b.desk()
	view, err := d.Servers.Catalog.Tools(server, filter, offset, limit)
	return shown(d, view), err
}

// Tool returns one cached tool.
func (b Catalog) Tool(server, name string) (servers.Tool, error) {
	d := b.desk()
	view, err := d.Servers.Catalog.Tool(server, name)
	return shown(d, view), err
}

// RefreshTools lists the tools again.
func (b Catalog) RefreshTools(server string) error {
	return b.desk().Servers.Catalog.RefreshTools(b.ctx, server)
}

// Search ranks the cached tools of all servers by name, description and arguments. It never connects.
func (b Catalog) Search(query string, limit int) []servers.Match {
	d := b.desk()
	return shown(d, d.Servers.Catalog.Search(query, limit))
}

// Items connects if need be, and returns part of a server's resources, resourceTemplates or prompts.
func (b Catalog) Items(server, kind, filter string, offset, limit int) (servers.ItemPage, error) {
	d := b.desk()
	view, err := d.Servers.Catalog.Items(b.ctx, server, kind, filter, offset, limit)
	return shown(d, view), err
}

// RefreshItems reads such a list again.
func (b Catalog) RefreshItems(server, kind string) error {
	return b.desk().Servers.Catalog.RefreshItems(b.ctx, server, kind)
}

// Complete returns suggestions for one argument of a prompt or a template, from a server that offers completions.
func (b Catalog) Complete(ref servers.Ref, argument string) ([]string, error) {
	d := b.desk()
	view, err := d.Servers.Catalog.Complete(b.ctx, ref, argument)
	return shown(d, view), err
}

// Subscribe starts or stops following a resource, on a server that offers subscribe.
func (b Catalog) Subscribe(server, uri string, on bool) error {
	return b.desk().Servers.Catalog.Subscribe(b.ctx, server, uri, on)
}

// Costs estimates the tokens of all listed tools. The first count takes a moment.
func (b Catalog) Costs() lint.Costs {
	d := b.desk()
	return shown(d, d.Lint.Costs())
}

// Marks returns the badges of the named tools. It is slower than Tools, so a list should not wait for it.
func (b Catalog) Marks(server string, tools []string) []lint.Marks {
	d := b.desk()
	return shown(d, d.Lint.Marks(server, tools))
}

// Findings returns part of what lint finds in a server's tools and policy.
func (b Catalog) Findings(server string, offset, limit int) lint.FindingPage {
	d := b.desk()
	return shown(d, d.Lint.Findings(server, offset, limit))
}

// Example returns JSON arguments that fit a tool's schema.
func (b Catalog) Example(server, tool string) (string, error) {
	d := b.desk()
	example, err := d.Servers.Catalog.Example(server, tool)
	return string(shown(d, json.RawMessage(example))), err
}
