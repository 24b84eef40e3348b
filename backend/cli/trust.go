package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/servers"
)

func (c *cli) trustCommand() *cobra.Command {
	return &cobra.Command{
		Use: "trust NAME", Short: "Show what a server will run, and approve it", Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, name := cmd.Context(), args[0]
			if err := c.open(opening{names: args}); err != nil {
				return err
			}
			review, err := c.desk.Servers.Review(ctx, name)
			if err != nil {
				return err
			}
			review = shown(c, review)
			c.showReview(review)
			if c.interactive && !c.agrees(ctx, "Approve it?") {
				return declined()
			}
			if err := c.desk.Servers.Approve(ctx, name, review.Fingerprint); err != nil {
				return err
			}
			return c.done(review, "Approved %q.", name)
		},
	}
}

func (c *cli) showReview(review servers.Review) {
	var rows [][]string
	for _, s := range review.Settings {
		row := []string{"  " + s.Name, cmp.Or(s.After, "(none)")}
		if s.Changed {
			row = []string{"* " + s.Name, row[1] + "   (was " + cmp.Or(s.Before, "not set") + ")"}
		}
		rows = append(rows, row)
	}
	c.remark("%s", strings.TrimSuffix(table(rows), "\n"))
	if len(review.Inputs) > 0 {
		c.remark("It gets the values of: %s.", strings.Join(review.Inputs, ", "))
	}
	if review.PlainHTTP != "" {
		c.warn("its secrets will cross the network unencrypted, to " + review.PlainHTTP)
	}
}
