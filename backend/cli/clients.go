package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/clients"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

// scope is a client's settings for the user, or for the project in the working folder.
type scope string

func (s *scope) flag(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(s), "scope", "user", "`user`, or project for the one in the current folder")
}

// openScope opens the desk, and returns the project's folder, which is empty for the user's settings.
func (c *cli) openScope(where scope, how opening) (project string, _ error) {
	switch where {
	case "project":
		project = store.Absolute(".")
	case "user":
	default:
		return "", fault.New(fault.Usage, "the scope is user or project")
	}
	return project, c.open(how)
}

// clientsCommand is named hosts, which is the protocol's word for them.
func (c *cli) clientsCommand() *cobra.Command {
	var where scope
	cmd := &cobra.Command{
		Use: "hosts", Short: "List the AI clients on this machine, with the servers that they have", Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			project, err := c.openScope(where, opening{})
			if err != nil {
				return err
			}
			list := shown(c, c.desk.Clients.List(project))
			rows := [][]string{{"CLIENT", "SERVERS", "FILE"}}
			for _, client := range list {
				rows = append(rows, []string{client.ID, installedIn(client), client.File})
			}
			err = c.printList(list, rows, "")
			for _, client := range list {
				c.warnOfClient(client, where)
			}
			return err
		},
	}
	where.flag(cmd)
	return cmd
}

func installedIn(client clients.Client) string {
	if !client.Found {
		return "(not found)"
	}
	var states []string
	for _, server := range client.Servers {
		states = append(states, server.Name+" ("+server.State+")")
	}
	return cmp.Or(strings.Join(states, ", "), "-")
}

func (c *cli) warnOfClient(client clients.Client, where scope) {
	for _, server := range client.Servers {
		if server.Why != "" {
			c.remark("warning: %s: %s: %s", client.ID, server.Name, server.Why)
		}
	}
	if client.Error != nil {
		c.warn(client.Error.Message)
	}
	if client.Plaintext > 0 {
		sweep := c.command("secret", "sweep", "--host", client.ID, "--scope", string(where))
		c.remark("warning: %s holds credentials in plain text; see %s", client.ID, sweep)
	}
}

func (c *cli) installCommand(verb, short string) *cobra.Command {
	in := clients.Install{Remove: verb == "uninstall"}
	var where scope
	var dryRun bool
	cmd := &cobra.Command{
		Use: verb + " NAME --host HOST", Short: short, Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			in.Server = args[0]
			if in.Project, err = c.openScope(where, opening{names: args, creates: in.Remove}); err != nil {
				return err
			}
			return c.install(cmd.Context(), in, dryRun)
		},
	}
	where.flag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&in.Client, "host", "", "the `id` of a client, as mcpdesk hosts lists them")
	flags.BoolVar(&dryRun, "dry-run", false, "only show the change")
	flags.BoolVar(&in.Replace, "force", false, "also change an entry that MCP Desk did not install")
	if !in.Remove {
		flags.BoolVar(&in.Plain, "plain", false, "write the server itself in place of a launcher entry, if it has no secret")
	}
	_ = cmd.MarkFlagRequired("host") // the flag exists
	return cmd
}

func (c *cli) install(ctx context.Context, in clients.Install, dryRun bool) error {
	patch, err := c.desk.Clients.Install(ctx, in, false)
	if fault.Is(err, fault.NameTaken) {
		return fault.New(fault.Denied, "%w", err).
			WithHint(hint("add --force to change it all the same, or rename one of the two"))
	}
	if err != nil {
		return err
	}
	patch = shown(c, patch)
	if !c.json && patch.Diff != "" {
		if err := c.write(display.Printable("--- " + patch.File + "\n" + patch.Diff)); err != nil {
			return err
		}
	}
	c.warn(patch.Notes...)
	if patch.Review != nil {
		c.remark("This also approves %q:", in.Server)
		c.showReview(*patch.Review)
	}
	if dryRun {
		return c.done(patch, "Nothing was changed.")
	}
	if c.interactive && patch.Diff != "" && !c.agrees(ctx, "Make this change?") {
		return declined()
	}
	in.Base = patch.Base
	if patch, err = c.desk.Clients.Install(ctx, in, true); err != nil {
		return err
	}
	patch = shown(c, patch)
	if patch.Diff == "" {
		return c.done(patch, "It is installed already.")
	}
	return c.done(patch, "Changed %s. A client that is running may need a restart.", patch.File)
}

func (c *cli) undoCommand() *cobra.Command {
	var where scope
	var client string
	cmd := &cobra.Command{
		Use: "undo [--host HOST]", Short: "Take back the last change of the servers file, or of a client's",
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := c.openScope(where, opening{creates: client != ""})
			if err != nil {
				return err
			}
			var what string
			if client == "" {
				what, err = c.desk.Servers.Editor.Undo(cmd.Context())
			} else {
				what, err = c.desk.Clients.Undo(cmd.Context(), client, project)
			}
			if err != nil {
				return err
			}
			what = shown(c, what)
			return c.done(map[string]string{"undone": what}, "Undone: %s.", what)
		},
	}
	where.flag(cmd)
	cmd.Flags().StringVar(&client, "host", "", "the `id` of a client")
	return cmd
}
