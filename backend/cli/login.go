package cli

import (
	"github.com/spf13/cobra"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/process"
)

// visit also prints the address, for a machine where no browser opens.
func (c *cli) visit(address string) error {
	c.remark("Opening this page in your browser:\n%s", address)
	return process.OpenBrowser(address)
}

func (c *cli) loginCommand() *cobra.Command {
	return &cobra.Command{
		Use: "login NAME", Short: "Sign in to a remote server with OAuth", Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.open(opening{runs: true, names: args}); err != nil {
				return err
			}
			if err := c.connect(cmd.Context(), args[0]); fault.Is(err, fault.SecretMissing, fault.Denied) {
				return err
			}
			if err := c.desk.Servers.SignIns.SignIn(cmd.Context(), args[0]); err != nil {
				return err
			}
			return c.done(map[string]any{"name": args[0], "signedIn": true}, "Signed in to %q.", args[0])
		},
	}
}

func (c *cli) logoutCommand() *cobra.Command {
	return &cobra.Command{
		Use: "logout NAME", Short: "Delete a server's OAuth tokens", Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.open(opening{names: args}); err != nil {
				return err
			}
			was, err := c.desk.Servers.SignIns.SignOut(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			message := "%q was not signed in."
			if was {
				message = "Signed out of %q."
			}
			return c.done(map[string]any{"name": args[0], "signedIn": false}, message, args[0])
		},
	}
}
