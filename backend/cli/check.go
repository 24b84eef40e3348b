package cli

import (
	"context"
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
	cmd.AddCommand(
		c.saveCheckCommand(),
		&cobra.Command{Use: "list", Short: "List the saved checks", Args: arguments(0, 0), RunE: c.listChecks},
		&cobra.Command{Use: "rm NAME", Short: "Delete a check", Args: arguments(1, 1), RunE: c.removeCheck},
	)
	return cmd
}

func (c *cli) listChecks(*cobra.Command, []string) error {
	if err := c.open(opening{}); err != nil {
		return err
	}
	saved, err := c.desk.Checks.List()
	if err != nil {
		return err
	}
	list := shown(c, saved.Checks)
	rows := [][]string{{"NAME", "SERVER", "TOOL"}}
	for _, check := range list {
		rows = append(rows, []string{check.Name, check.Server, check.Tool})
	}
	err = c.printList(list, rows, saved.Path+" has no checks. To save the last call: mcpdesk check save NAME")
	for _, check := range list {
		c.remarkOn(check.Name, check.Error, nil)
	}
	return err
}

func (c *cli) removeCheck(_ *cobra.Command, args []string) error {
	if err := c.open(opening{}); err != nil {
		return err
	}
	name := args[0]
	ids, err := c.checksNamed(name)
	if err != nil {
		return err
	}
	if len(ids) > 1 {
		return fault.New(fault.Usage, "%d checks are named %q", len(ids), name).
			WithHint(hint("delete the right one in %s", c.checksPath()))
	}
	if err := c.desk.Checks.Remove(ids[0]); err != nil {
		return err
	}
	return c.done(map[string]any{"removed": name}, "Removed the check %q.", name)
}

func (c *cli) checksPath() string {
	saved, _ := c.desk.Checks.List() // the path is known also if the file is broken
	return saved.Path
}

func (c *cli) checksNamed(name string) (ids []string, err error) {
	saved, err := c.desk.Checks.List()
	for _, check := range saved.Checks {
		if check.Name == name {
			ids = append(ids, check.ID)
		}
	}
	if err == nil && ids == nil {
		err = fault.New(fault.Usage, "no check is named %q", name).WithHint(hint("%s shows them", c.command("check", "list")))
	}
	return ids, err
}

func (c *cli) saveCheckCommand() *cobra.Command {
	var expect checks.Expect
	var values []string
	var id int64
	var yes bool
	cmd := &cobra.Command{
		Use: "save NAME", Short: "Save the last call, or another from the history, as a check", Args: arguments(1, 1),
		Example: `  mcpdesk call demo echo message=hello
  mcpdesk check save 'echo answers' --contains hello --within 1s`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := c.open(opening{}); err != nil {
				return err
			}
			if expect.Values, err = expectedValues(values); err != nil {
				return err
			}
			return c.saveCheck(cmd.Context(), args[0], id, expect, yes)
		},
	}
	flags := cmd.Flags()
	flags.Int64Var(&id, "id", 0, "the call's `id` in mcpdesk --json history")
	flags.BoolVarP(&yes, "yes", "y", false, "save an argument that looks like a credential without asking")
	flags.BoolVar(&expect.Error, "error", false, "expect an error in place of success")
	flags.StringArrayVar(&expect.Contains, "contains", nil, "expect this `text` in the result")
	flags.StringArrayVar(&expect.Matches, "matches", nil, "expect a match of this regular `expression`")
	flags.StringArrayVar(&values, "value", nil, "expect `PATH=VALUE`, where a VALUE that is not JSON is text")
	flags.StringVar(&expect.Within, "within", "", "expect the answer within a `duration` such as 2s")
	return cmd
}

// expectedValues reads the words of --value.
func expectedValues(words []string) (values []checks.Value, _ error) {
	for _, word := range words {
		path, value, found := strings.Cut(word, "=")
		if !found {
			return nil, fault.New(fault.Usage, "--value takes PATH=VALUE").WithHint(hint("as in '$.structuredContent.total=12'"))
		}
		if !gjson.Valid(value) {
			value = jsonc.Quote(value)
		}
		values = append(values, checks.Value{Path: path, JSON: value})
	}
	return values, nil
}

func (c *cli) saveCheck(ctx context.Context, name string, id int64, expect checks.Expect, yes bool) error {
	past, err := c.pastCall(id)
	if err != nil {
		return err
	}
	check := checks.Check{
		Name: name, Server: past.ServerName, Tool: past.Name, Expect: expect,
		ArgumentsJSON: c.desk.Gate.HandOut(past.ServerName, past.Name, past.Body.Arguments),
	}
	if err := c.saveOrAsk(ctx, check, yes); err != nil {
		return err
	}
	tool := shown(c, check.Tool)
	return c.done(map[string]any{"saved": name, "server": check.Server, "tool": tool},
		"Saved the call of %s on %s as %q in %s", tool, check.Server, name, c.checksPath())
}

// saveOrAsk saves a check, and leaves it to a person whether what looks like a credential is one.
func (c *cli) saveOrAsk(ctx context.Context, check checks.Check, yes bool) error {
	err := c.desk.Checks.Save(ctx, check, yes)
	if !fault.Is(err, fault.ConfirmationNeeded) {
		return err
	}
	guess := fault.From(err)
	if !c.interactive {
		return guess.WithHint(hint("%s; otherwise add --yes", guess.Hint))
	}
	c.remark("%s.", shown(c, guess).Message)
	if !c.agrees(ctx, "Save it all the same?") {
		return declined()
	}
	return c.desk.Checks.Save(ctx, check, true)
}

// pastCall returns a call from the history, or with 0 the last that was made by hand.
func (c *cli) pastCall(id int64) (history.Request, error) {
	if id == 0 {
		page, err := c.desk.History.Page(history.Filter{Method: "tools/call", Origins: []string{"cli", "window"}}, 0, 1)
		if err != nil {
			return history.Request{}, err
		}
		if len(page.Requests) == 0 {
			return history.Request{}, fault.New(fault.Usage, "no call is stored yet").WithHint(hint("make one with mcpdesk call"))
		}
		id = page.Requests[0].ID
	}
	past, err := c.desk.History.Get(id)
	if err == nil && (past.Method != "tools/call" || past.Body == nil || past.Body.JSON == "") {
		err = fault.New(fault.Usage, "the arguments of request %d (%s, %s) were not kept", id, past.Name, past.Outcome).
			WithHint(hint("make the call again, or choose another with --id"))
	}
	return past, err
}
