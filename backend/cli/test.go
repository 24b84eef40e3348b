package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
)

func (c *cli) testCommand() *cobra.Command {
	var test desk.Test
	var names []string
	var junit string
	cmd := &cobra.Command{
		Use: "test [NAME…]", Short: "Run the saved checks, and compare servers with their pins",
		Example: "  MCP_INPUT_API_TOKEN=… mcpdesk --config mcp-servers.json test --junit report.xml",
		RunE: func(cmd *cobra.Command, servers []string) error {
			if err := c.open(opening{runs: true, names: servers, listsAll: true}); err != nil {
				return err
			}
			for _, name := range servers {
				if _, err := c.desk.Server(name); err != nil {
					return err
				}
			}
			for _, name := range names {
				ids, err := c.checksNamed(name)
				if test.Only = append(test.Only, ids...); err != nil {
					return err
				}
			}
			test.Servers = servers
			results, err := c.desk.Test(cmd.Context(), test)
			if err != nil {
				return err
			} else if len(results) == 0 {
				return fault.New(fault.FileMissing, "there is nothing to test: no checks in %s, and no pins", c.checksPath()).
					WithHint("save the last call with %s, or run %s", c.command("check", "save", "NAME"), c.command("pin"))
			}
			for i, r := range results {
				results[i].Error = c.advise(r.Server, r.Error)
				if fault.Is(r.Error, fault.ArgumentsInvalid) {
					results[i].Error.Hint = "correct the check's arguments"
				}
			}
			write := func(to io.Writer) error { return checks.WriteJUnit(to, results) }
			if junit == "-" {
				err = write(c.out)
			} else if err = c.printResults(results); err == nil && junit != "" {
				err = c.desk.Export(junit, write)
			}
			if err == nil {
				err = cmd.Context().Err()
			}
			if err == nil && slices.ContainsFunc(results, func(r checks.Result) bool { return r.State == checks.Failed }) {
				return exitStatus(fault.ExitToolError)
			} else if err == nil && !slices.ContainsFunc(results, func(r checks.Result) bool { return r.State == checks.Passed }) {
				c.remark("error: nothing was tested, as each server is disabled")
				return exitStatus(fault.ExitUsage)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&names, "check", nil, "run only the check with this `name`")
	flags.StringVar(&junit, "junit", "", "write JUnit XML to this `file`, or - for stdout")
	flags.BoolVarP(&test.Confirmed, "yes", "y", false, "run the checks that need confirmation")
	return cmd
}

func (c *cli) printResults(results []checks.Result) error {
	if c.json {
		return c.printJSON(results)
	}
	var text strings.Builder
	counts := map[string]int{}
	for _, r := range results {
		counts[r.State]++
		mark := map[string]string{checks.Passed: "ok  ", checks.Failed: "FAIL", checks.Skipped: "skip"}[r.State]
		fmt.Fprintf(&text, "%s  %s", mark, strings.TrimPrefix(r.Server+": "+strings.ReplaceAll(r.Name, "\n", " "), ": "))
		if r.DurationMs > 0 {
			fmt.Fprintf(&text, " (%.1f ms)", r.DurationMs)
		}
		text.WriteString("\n" + indent(r.Details(), "      "))
		if r.Tool == "" && len(r.Findings) > 0 {
			text.WriteString("      hint: accept the changes with " + c.command("pin", r.Server) + "\n")
		}
	}
	fmt.Fprintf(&text, "\n%d passed, %d failed", counts[checks.Passed], counts[checks.Failed])
	if counts[checks.Skipped] > 0 {
		fmt.Fprintf(&text, ", %d skipped", counts[checks.Skipped])
	}
	return c.write(display.Printable(text.String()) + "\n")
}

func indent(text, margin string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(margin + line)
	}
	return out.String()
}
