package cli

import (
	"context"

	"github.com/spf13/cobra"

	"mcpdesk/backend/clients"
	"mcpdesk/backend/fault"
)

func (c *cli) sweepCommand() *cobra.Command {
	var where scope
	var client string
	var yes bool
	cmd := &cobra.Command{
		Use: "sweep [--host HOST] [--yes]", Short: "Move plaintext credentials to the keyring", Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := c.openScope(where, opening{creates: client != ""})
			if err != nil {
				return err
			}
			return c.sweepIfAgreed(cmd.Context(), client, project, yes)
		},
	}
	where.flag(cmd)
	cmd.Flags().StringVar(&client, "host", "", "sweep this `client`, in place of the servers file")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "move them without asking")
	return cmd
}

func (c *cli) sweepIfAgreed(ctx context.Context, client, project string, yes bool) error {
	found, err := c.sweep(ctx, client, project, false)
	if err != nil {
		return err
	}
	c.showMoved(found.Moved)
	if found.Backups > 0 {
		c.remark("Backups that hold a credential from earlier, and will be deleted: %d", found.Backups)
	}
	c.warn(found.Notes...)
	if len(found.Moved)+found.Backups == 0 {
		return c.done(found, "There is no credential to move in %s.", found.File)
	}
	if client != "" && len(found.Moved) > 0 {
		c.remark("These servers move to the user-level file, and %s gets the launcher in their place.", found.File)
	}
	if !yes && (!c.interactive || !c.agrees(ctx, "Move them?")) {
		c.remark("Nothing was changed; add --yes to move them.")
		if c.json {
			_ = c.printJSON(found) // the exit status says the rest
		}
		return exitStatus(fault.ExitRefused)
	}
	if found, err = c.sweep(ctx, client, project, true); err != nil {
		return err
	}
	const warning = "Copies that others have, such as in git, remain; replace a key that was shared."
	return c.done(found, "Moved to the keyring: %d. %s", len(found.Moved), warning)
}

// sweep goes through a client's settings, or without a client through the servers file.
func (c *cli) sweep(ctx context.Context, client, project string, apply bool) (found clients.Sweep, err error) {
	if client == "" {
		found, err = c.desk.Clients.Sweep(ctx, apply)
	} else {
		found, err = c.desk.Clients.SweepClient(ctx, client, project, apply)
	}
	return shown(c, found), err
}
