package cli

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/transport"
)

func (c *cli) toolsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "tools NAME [TOOL]", Short: "List a server's tools, or show one with its arguments", Args: arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := args[0]
			if err := c.open(opening{runs: true, names: args[:1]}); err != nil {
				return err
			}
			if err := c.connect(cmd.Context(), name); err != nil {
				return err
			}
			defer c.warnOf(name)
			if len(args) == 1 {
				return c.printTools(name)
			}
			tool, err := c.desk.Tool(name, args[1])
			if err != nil {
				return err
			}
			return c.printTool(tool)
		},
	}
}

func (c *cli) warn(warnings ...string) {
	for _, warning := range warnings {
		c.remark("warning: %s", warning)
	}
}

func (c *cli) warnOf(name string) {
	if s, err := c.desk.Server(name); err == nil {
		c.warn(s.Warnings...)
	}
}

func (c *cli) warnOfTool(t desk.ToolSummary) {
	for _, warning := range t.Warnings {
		c.warn(t.Name + ": " + warning)
	}
}

func effect(t desk.ToolSummary) string {
	switch {
	case t.Destructive:
		return "destructive"
	case t.ReadOnly:
		return "read-only"
	}
	return ""
}

func (c *cli) printTools(name string) error {
	tools, err := c.desk.AllTools(name)
	if err != nil {
		return err
	}
	raw := []json.RawMessage{}
	rows := [][]string{{"TOOL", "EFFECT", "DESCRIPTION"}}
	for _, t := range tools {
		raw = append(raw, json.RawMessage(t.JSON))
		rows = append(rows, []string{t.Summary.Name, effect(t.Summary), shorten(t.Summary.Summary)})
		c.warnOfTool(t.Summary)
	}
	switch {
	case c.json:
		return c.printJSON(raw)
	case len(tools) == 0:
		c.remark("%q has no tools.", name)
		return nil
	}
	return c.write(table(rows))
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > 100 {
		return string(runes[:99]) + "…"
	}
	return text
}

func (c *cli) printTool(t desk.Tool) error {
	c.warnOfTool(t.Summary)
	if c.json {
		return c.printJSON(json.RawMessage(t.JSON))
	}
	text := t.Summary.Name
	if e := effect(t.Summary); e != "" {
		text += " (" + e + ")"
	}
	text = transport.Printable(strings.TrimSpace(text+"\n"+t.Description)) + "\n"
	for _, schema := range [][2]string{{"ARGUMENT", t.InputSchemaJSON}, {"OUTPUT", t.OutputSchemaJSON}} {
		rows := [][]string{{schema[0], "TYPE", "NOTE", "DESCRIPTION"}}
		for _, p := range catalog.Outline(schema[1]) {
			note := ""
			if p.Required {
				note = "required"
			} else if p.Default != "" {
				note = "default " + shorten(p.Default)
			}
			rows = append(rows, []string{p.Path, p.Type, note, p.Description})
		}
		if len(rows) > 1 {
			text += "\n" + table(rows)
		}
	}
	return c.write(text)
}
