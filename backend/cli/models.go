package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/desk"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

func (c *cli) modelsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "models URL", Short: "List the models of an endpoint, or of a preset such as ollama", Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.open(opening{}); err != nil {
				return err
			}
			names, err := c.desk.Models(cmd.Context(), args[0])
			switch {
			case err != nil:
				return c.adviseOnKey(args[0], fault.From(err))
			case c.json:
				return c.printJSON(names)
			case len(names) == 0:
				c.remark("The endpoint has no models.")
				return nil
			}
			return c.write(display.Printable(strings.Join(names, "\n")) + "\n")
		},
	}
}

func (c *cli) keyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "key", Short: "Keep a model endpoint's key in the keyring", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	var key desk.ModelKey
	// act runs a subcommand on the endpoint that it names.
	act := func(do func(*cobra.Command, desk.Endpoint) error) func(*cobra.Command, []string) error {
		return func(cmd *cobra.Command, args []string) error {
			if err := c.open(opening{attended: true}); err != nil {
				return err
			}
			view, err := c.desk.Endpoint(args[0])
			if key.BaseURL = view.Endpoint.URL; err == nil {
				err = do(cmd, view)
			}
			if err != nil {
				return c.adviseOnKey(args[0], fault.From(err))
			}
			return nil
		}
	}
	set := &cobra.Command{
		Use: "set URL", Short: "Store the key from stdin, or from a hidden prompt", Args: arguments(1, 1),
		RunE: act(func(cmd *cobra.Command, _ desk.Endpoint) (err error) {
			if isTerminal(c.in) {
				key.Key, err = c.askHidden(cmd.Context(), "The key for "+key.BaseURL)
			} else {
				key.Key, err = c.readStdin(cmd.Context(), secret.MaxValue)
			}
			if err == nil {
				err = c.desk.SetModelKey(cmd.Context(), key)
			}
			if err != nil {
				return err
			}
			return c.done(map[string]any{"baseUrl": key.BaseURL}, "Stored the key for %s in the keyring.", key.BaseURL)
		}),
	}
	set.Flags().BoolVar(&key.AllowPlainHTTP, "allow-plain-http", false, "agree that it goes unencrypted to another computer")
	cmd.AddCommand(set, &cobra.Command{
		Use: "rm URL", Short: "Delete the key", Args: arguments(1, 1),
		RunE: act(func(cmd *cobra.Command, view desk.Endpoint) error {
			if err := c.desk.DeleteModelKey(cmd.Context(), key.BaseURL); err != nil {
				return err
			}
			message := map[bool]string{true: "No key was stored for %s.", false: "Deleted the key for %s."}[view.Key == ""]
			return c.done(map[string]any{"baseUrl": key.BaseURL, "deleted": view.Key != ""}, message, key.BaseURL)
		}),
	})
	return cmd
}

// adviseOnKey is advise for an endpoint, which is no server.
func (c *cli) adviseOnKey(baseURL string, err *fault.Error) *fault.Error {
	advised := *err
	switch err.Code { //nolint:exhaustive // the other hints fit
	case fault.ModelKey:
		advised.Hint = "store the right one with " + c.command("key", "set", baseURL) + ", or set " + secret.ModelKeyVariable
	case fault.KeyringUnavailable:
		advised.Hint += ", or give the key in " + secret.ModelKeyVariable
	case fault.PlainHTTP:
		advised.Hint = "use an https URL, or store the key with " + c.command("key", "set", baseURL, "--allow-plain-http")
	}
	return &advised
}
