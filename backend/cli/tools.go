package cli

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/display"
)

func (c *cli) toolsCommand() *cobra.Command {
	var words string
	var example bool
	cmd := &cobra.Command{
		Use: "tools (NAME [TOOL] | --search WORDS [NAME…])", Short: "List a server's tools, show one, or search all servers",
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("search") {
				return c.search(cmd.Context(), words, args)
			}
			if err := arguments(map[bool]int{true: 2, false: 1}[example], 2)(cmd, args); err != nil {
				return err
			}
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
			if example {
				text, _ := c.desk.Example(name, args[1]) // the tool was found just now
				return c.write(text + "\n")
			}
			return c.printTool(tool)
		},
	}
	cmd.Flags().StringVar(&words, "search", "", "rank tools by these `words` in their name, description and arguments")
	cmd.Flags().BoolVar(&example, "example", false, "print arguments that fit the tool")
	return cmd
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
	return c.printList(raw, rows, name+" has no tools.")
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > 100 {
		return string(runes[:99]) + "…"
	}
	return text
}

func note(p catalog.Parameter) string {
	if p.Required {
		return "required"
	} else if p.Default != "" {
		return "default " + shorten(p.Default)
	}
	return ""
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
	text = display.Printable(strings.TrimSpace(text+"\n"+t.Description)) + "\n"
	for _, schema := range [][2]string{{"ARGUMENT", t.InputSchemaJSON}, {"OUTPUT", t.OutputSchemaJSON}} {
		rows := [][]string{{schema[0], "TYPE", "NOTE", "DESCRIPTION"}}
		for _, p := range catalog.Outline(schema[1]) {
			rows = append(rows, []string{p.Path, p.Type, note(p), p.Description})
		}
		if len(rows) > 1 {
			text += "\n" + table(rows)
		}
	}
	return c.write(text)
}
