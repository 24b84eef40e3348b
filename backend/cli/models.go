package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/chat"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/secret"
)

func (c *cli) modelsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "models URL", Short: "List the models of an endpoint, or of a preset such as ollama", Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.open(opening{}); err != nil {
				return err
			}
			names, err := c.desk.Playground.Models(cmd.Context(), args[0])
			names = shown(c, names)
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
	var allowPlainHTTP bool
	set := c.endpointCommand("set URL", "Store the key from stdin, or from a hidden prompt",
		func(ctx context.Context, at chat.KeyedEndpoint) error {
			return c.setKey(ctx, chat.ModelKey{BaseURL: at.Endpoint.URL, AllowPlainHTTP: allowPlainHTTP})
		})
	set.Flags().BoolVar(&allowPlainHTTP, "allow-plain-http", false, "agree that it goes unencrypted to another computer")
	cmd.AddCommand(set, c.endpointCommand("rm URL", "Delete the key", c.deleteKey))
	return cmd
}

// endpointCommand returns a command that acts on the endpoint which its argument names.
func (c *cli) endpointCommand(use, short string, act func(context.Context, chat.KeyedEndpoint) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.open(opening{attended: true}); err != nil {
				return err
			}
			at, err := c.desk.Playground.Endpoint(args[0])
			if err == nil {
				err = act(cmd.Context(), at)
			}
			if err != nil {
				return c.adviseOnKey(args[0], fault.From(err))
			}
			return nil
		},
	}
}

func (c *cli) setKey(ctx context.Context, key chat.ModelKey) (err error) {
	if isTerminal(c.in) {
		key.Key, err = c.askHidden(ctx, "The key for "+key.BaseURL)
	} else {
		key.Key, err = c.readStdin(ctx, secret.MaxValue)
	}
	if err != nil {
		return err
	}
	if err := c.desk.Playground.SetKey(ctx, key); err != nil {
		return err
	}
	return c.done(map[string]any{"baseUrl": key.BaseURL}, "Stored the key for %s in the keyring.", key.BaseURL)
}

func (c *cli) deleteKey(ctx context.Context, at chat.KeyedEndpoint) error {
	if err := c.desk.Playground.DeleteKey(ctx, at.Endpoint.URL); err != nil {
		return err
	}
	message := "Deleted the key for %s."
	if at.Key == "" {
		message = "No key was stored for %s."
	}
	return c.done(map[string]any{"baseUrl": at.Endpoint.URL, "deleted": at.Key != ""}, message, at.Endpoint.URL)
}

// adviseOnKey is advise for an endpoint, which is no server.
func (c *cli) adviseOnKey(baseURL string, err *fault.Error) *fault.Error {
	advised := *err
	switch err.Code { //nolint:exhaustive // the other hints fit
	case fault.ModelKey:
		advised.SetHint(hint("store the right one with %s, or set %s", c.command("key", "set", baseURL), secret.ModelKeyVariable))
	case fault.KeyringUnavailable:
		advised.SetHint(phrase.Plain(advised.Hint + ", or give the key in " + secret.ModelKeyVariable))
	case fault.PlainHTTP:
		setKey := c.command("key", "set", baseURL, "--allow-plain-http")
		advised.SetHint(hint("use an https URL, or store the key with %s", setKey))
	}
	return &advised
}
