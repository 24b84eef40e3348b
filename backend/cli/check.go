package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/history"
	"mcpdesk/backend/jsonc"
)

func (c *cli) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "check", Short: "Save calls as checks for mcpdesk test", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(c.saveCheckCommand(), &cobra.Command{
		Use: "list", Short: "List the saved checks", Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if err := c.open(opening{}); err != nil {
				return err
			}
			saved, err := c.desk.Checks()
			if err != nil {
				return err
			}
			rows := [][]string{{"NAME", "SERVER", "TOOL"}}
			for _, check := range saved.Checks {
				rows = append(rows, []string{check.Name, check.Server, check.Tool})
			}
			err = c.printList(saved.Checks, rows, saved.Path+" has no checks. To save the last call: mcpdesk check save NAME")
			for _, check := range saved.Checks {
				c.remarkOn(check.Name, check.Error, nil)
			}
			return err
		},
	}, &cobra.Command{
		Use: "rm NAME", Short: "Delete a check", Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := c.open(opening{}); err != nil {
				return err
			}
			ids, err := c.checksNamed(args[0])
			if err == nil && len(ids) > 1 {
				err = fault.New(fault.Usage, "%d checks are named %q", len(ids), args[0]).WithHint("delete the right one in %s", c.checksPath())
			}
			if err == nil {
				err = c.desk.RemoveCheck(ids[0])
			}
			if err != nil {
				return err
			}
			return c.done(map[string]any{"removed": args[0]}, "Removed the check %q.", args[0])
		},
	})
	return cmd
}

func (c *cli) checksPath() string {
	saved, _ := c.desk.Checks() // the path is known also if the file is broken
	return saved.Path
}

func (c *cli) checksNamed(name string) (ids []string, err error) {
	saved, err := c.desk.Checks()
	for _, check := range saved.Checks {
		if check.Name == name {
			ids = append(ids, check.ID)
		}
	}
	if err == nil && ids == nil {
		err = fault.New(fault.Usage, "no check is named %q", name).WithHint("%s shows them", c.command("check", "list"))
	}
	return ids, err
}

func (c *cli) saveCheckCommand() *cobra.Command {
	var check checks.Check
	var values []string
	var id int64
	cmd := &cobra.Command{
		Use: "save NAME", Short: "Save the last call, or another from the history, as a check", Args: arguments(1, 1),
		Example: `  mcpdesk call demo echo message=hello
  mcpdesk check save 'echo answers' --contains hello --within 1s`,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := c.open(opening{}); err != nil {
				return err
			}
			for _, word := range values {
				path, value, found := strings.Cut(word, "=")
				if !found {
					return fault.New(fault.Usage, "--value takes PATH=VALUE").WithHint("as in '$.structuredContent.total=12'")
				} else if !gjson.Valid(value) {
					value = jsonc.Quote(value)
				}
				check.Expect.Values = append(check.Expect.Values, checks.Value{Path: path, JSON: value})
			}
			call, err := c.pastCall(id)
			if err != nil {
				return err
			}
			check.Name, check.Server, check.Tool, check.ArgumentsJSON = args[0], call.Server, call.Tool, call.ArgumentsJSON
			if err := c.desk.SaveCheck(check); err != nil {
				return err
			}
			return c.done(map[string]any{"saved": args[0], "server": call.Server, "tool": call.Tool},
				"Saved the call of %s on %s as %q in %s", call.Tool, call.Server, args[0], c.checksPath())
		},
	}
	flags := cmd.Flags()
	flags.Int64Var(&id, "id", 0, "the call's `id` in mcpdesk --json history")
	flags.BoolVar(&check.Expect.Error, "error", false, "expect an error in place of success")
	flags.StringArrayVar(&check.Expect.Contains, "contains", nil, "expect this `text` in the result")
	flags.StringArrayVar(&check.Expect.Matches, "matches", nil, "expect a match of this regular `expression`")
	flags.StringArrayVar(&values, "value", nil, "expect `PATH=VALUE`, where a VALUE that is not JSON is text")
	flags.StringVar(&check.Expect.Within, "within", "", "expect the answer within a `duration` such as 2s")
	return cmd
}

// pastCall returns a call from the history, or with 0 the last that was made by hand.
func (c *cli) pastCall(id int64) (checks.Check, error) {
	if id == 0 {
		page, err := c.desk.History().Page(history.Filter{Method: "tools/call", Origins: []string{"cli", "window"}}, 0, 1)
		if err != nil {
			return checks.Check{}, err
		} else if len(page.Requests) == 0 {
			return checks.Check{}, fault.New(fault.Usage, "no call is stored yet").WithHint("make one with mcpdesk call")
		}
		id = page.Requests[0].ID
	}
	past, err := c.desk.Past(id)
	if err == nil && (past.Request.Method != "tools/call" || past.ArgumentsJSON == "") {
		err = fault.New(fault.Usage, "the arguments of request %d (%s, %s) were not kept", id, past.Request.Name, past.Request.Outcome).
			WithHint("make the call again, or choose another with --id")
	}
	return checks.Check{Server: past.Request.ServerName, Tool: past.Request.Name, ArgumentsJSON: past.ArgumentsJSON}, err
}
