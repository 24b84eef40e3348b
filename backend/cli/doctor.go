package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/display"
	"mcpdesk/backend/doctor"
	"mcpdesk/backend/fault"
)

func (c *cli) doctorCommand() *cobra.Command {
	var fix, public bool
	cmd := &cobra.Command{
		Use: "doctor [NAME…]", Short: "Say at which stage a server fails, why, and how to fix it",
		RunE: func(cmd *cobra.Command, names []string) error {
			if err := c.open(opening{runs: true, names: names, mends: fix}); err != nil {
				return err
			}
			reports, err := eachServer(c, names, func(name string) (doctor.Report, error) {
				defer func() { _ = c.desk.Disconnect(name) }() // the name is known
				return c.diagnose(cmd.Context(), name, fix)
			})
			if err != nil {
				return err
			}
			var texts []string
			var failures []*fault.Error
			for i, r := range reports {
				if r.Fix == nil {
					reports[i].Error = c.advise(r.Name, r.Error)
				}
				if r.Error != nil && (r.Error.Code != fault.Disabled || len(names) > 0) {
					failures = append(failures, r.Error)
				}
				text := r.Name + "\n  " + strings.Join(reports[i].Lines(), "\n  ") + "\n"
				if r.Fix != nil {
					text += "  " + c.command("doctor", r.Name, "--fix") + " will do this: " + r.Fix.Label + "\n"
				}
				texts = append(texts, map[bool]string{true: r.Text, false: strings.ReplaceAll(text, "\n  \n", "\n\n")}[public])
			}
			if c.json {
				err = c.printJSON(reports)
			} else if err = c.write(display.Printable(strings.Join(texts, "\n"))); len(reports) == 0 {
				c.remark("%s", c.noServers())
			}
			if err != nil {
				return err
			}
			return worst(failures)
		},
	}
	cmd.Flags().BoolVar(&fix, "fix", false, "make the change that is offered, and check again")
	cmd.Flags().BoolVar(&public, "report", false, "print a report that is safe to post in public")
	return cmd
}

func (c *cli) diagnose(ctx context.Context, name string, fix bool) (doctor.Report, error) {
	report, err := c.desk.Diagnose(ctx, name)
	if err != nil || !fix || report.Fix == nil {
		return report, err
	}
	if err := c.desk.ApplyFix(ctx, name, report.Fix.Label); err != nil {
		return report, err
	}
	c.remark("Changed %s: %s", name, report.Fix.Label)
	if _, err := c.desk.Check(ctx, name); err != nil {
		return report, err
	}
	return c.desk.Diagnose(ctx, name)
}
