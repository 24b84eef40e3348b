package desk

import (
	"context"
	"strings"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/result"
)

const summaryLength = 300

// Tools returns part of the cached list. It never connects.
func (d *Desk) Tools(server, filter string, offset, limit int) (ToolPage, error) {
	status, _, err := d.status(server)
	matched := status.Tools.Filter(filter)
	page := ToolPage{Total: status.Tools.Len(), Matched: len(matched), Items: []ToolSummary{}}
	for _, tool := range window(matched, offset, limit) {
		page.Items = append(page.Items, d.summary(tool))
	}
	return page, err
}

func window[T any](list []T, offset, limit int) []T {
	list = list[min(max(offset, 0), len(list)):]
	return list[:min(max(limit, 0), len(list))]
}

func (d *Desk) summary(t *catalog.Tool) ToolSummary {
	line, _, _ := strings.Cut(strings.TrimSpace(d.Mask(t.Description)), "\n")
	return ToolSummary{
		Name: d.Mask(t.Name), Title: d.Mask(t.Title), Summary: display.Head(line, summaryLength),
		ReadOnly: t.ReadOnly, Destructive: t.Destructive, TaskOnly: t.TaskOnly, Warnings: t.Warnings,
	}
}

// findTool takes a name as it is shown, which may be masked.
func (d *Desk) findTool(server, name string) (*catalog.Tool, error) {
	status, _, err := d.status(server)
	if err != nil {
		return nil, err
	}
	tool, err := status.Tools.Find(name)
	if err != nil {
		for _, other := range status.Tools.Filter("") {
			if d.Mask(other.Name) == name {
				return other, nil
			}
		}
	}
	return tool, d.shown(err)
}

// Tool returns one cached tool.
func (d *Desk) Tool(server, name string) (Tool, error) {
	t, err := d.findTool(server, name)
	if err != nil {
		return Tool{}, err
	}
	return d.describe(t), nil
}

// AllTools returns the whole cached list.
func (d *Desk) AllTools(server string) ([]Tool, error) {
	status, _, err := d.status(server)
	var all []Tool
	for _, t := range status.Tools.Filter("") {
		all = append(all, d.describe(t))
	}
	return all, err
}

func (d *Desk) describe(t *catalog.Tool) Tool {
	return Tool{
		Summary: d.summary(t), Description: d.Mask(t.Description), JSON: d.maskJSON(t.JSON),
		InputSchemaJSON: d.maskJSON(t.InputSchema), OutputSchemaJSON: d.maskJSON(t.OutputSchema),
	}
}

// Match is a tool that a search found.
type Match struct {
	Server string      `json:"server"`
	Tool   ToolSummary `json:"tool"`
}

func (d *Desk) rank(query string) []catalog.Found {
	var sources []catalog.Source
	for _, e := range d.document().Entries {
		status, _, _ := d.status(e.Name) // one that was removed just now has no tools
		sources = append(sources, catalog.Source{Server: e.Name, Tools: status.Tools})
	}
	return catalog.Search(query, sources)
}

// Search ranks the cached tools of all servers. It never connects.
func (d *Desk) Search(query string, limit int) []Match {
	matches := []Match{}
	for _, found := range window(d.rank(query), 0, limit) {
		matches = append(matches, Match{found.Server, d.summary(found.Tool)})
	}
	return matches
}

// Example returns arguments that fit a cached tool's schema.
func (d *Desk) Example(server, tool string) (string, error) {
	t, err := d.findTool(server, tool)
	if err != nil {
		return "", err
	}
	text, _ := result.Indent(d.maskJSON(t.Example()))
	return text, nil
}

// RefreshTools lists a server's tools again.
func (d *Desk) RefreshTools(ctx context.Context, server string) error {
	s, _, err := d.usable(server)
	if err == nil {
		err = s.RefreshTools(ctx)
	}
	return d.shown(err)
}

// Validate checks arguments against a cached tool's schema.
func (d *Desk) Validate(server, tool, argumentsJSON string) ([]fault.Problem, error) {
	t, err := d.findTool(server, tool)
	if err != nil {
		return nil, err
	}
	arguments, err := d.arguments(t, argumentsJSON, nil)
	if err != nil {
		return nil, err
	}
	arguments, _ = d.unmask(server, t.Name, arguments) // a mask that is left is reported with the call
	problems, _ := t.Validate(arguments)               // a schema that cannot be used is reported with the call
	return append([]fault.Problem{}, (&fault.Error{Problems: problems}).Masked(d.Mask).Problems...), nil
}

// arguments are sent as they were typed, except that a default or a choice
// which was masked in the schema gets its real value back.
func (d *Desk) arguments(t *catalog.Tool, text string, words []string) ([]byte, error) {
	arguments, err := catalog.Arguments(text)
	if err == nil && len(words) > 0 {
		arguments, err = t.Assign(arguments, words)
	}
	if err != nil {
		return nil, d.shown(err)
	}
	return d.masker.Restore(arguments, []byte(t.InputSchema)), nil
}
