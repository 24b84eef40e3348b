package cli

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

const searchResults = 20

// search looks through the servers among args, or all. The other args are more words.
func (c *cli) search(ctx context.Context, query string, args []string) error {
	if err := c.open(opening{runs: true, names: args}); err != nil {
		return err
	}
	names := slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
		_, unknown := c.desk.Server(arg)
		if unknown != nil {
			query += " " + arg
		}
		return unknown != nil
	})
	failures, err := eachServer(c, names, func(name string) (*fault.Error, error) {
		defer func() { _ = c.desk.Disconnect(name) }() // its tools stay known
		failure := fault.From(c.desk.Connect(ctx, name))
		if failure != nil && failure.Code != fault.Disabled {
			c.warn(name + " was not searched: " + failure.Message)
		}
		return failure, ctx.Err()
	})
	if err != nil {
		return err
	}
	raw := []json.RawMessage{}
	rows := [][]string{{"SERVER", "TOOL", "DESCRIPTION"}}
	for _, m := range c.desk.Search(query, searchResults) {
		tool, err := c.desk.Tool(m.Server, m.Tool.Name)
		if err != nil {
			return err
		}
		raw = append(raw, json.RawMessage(strings.TrimSuffix(tool.JSON, "}")+`,"server":`+jsonc.Quote(m.Server)+"}"))
		rows = append(rows, []string{m.Server, m.Tool.Name, shorten(m.Tool.Summary)})
	}
	if err := c.printList(raw, rows, "No tool matches."); err != nil || slices.Contains(failures, nil) {
		return err
	}
	return worst(failures)
}
