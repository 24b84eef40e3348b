package cli

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

func (c *cli) importCommand() *cobra.Command {
	var request desk.Intake
	var clash string
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "import FILE|HOST|-",
		Short: "Add servers from a client's settings, a README's snippet, a command line or a URL",
		Example: `  mcpdesk import claude-desktop
  mcpdesk import .vscode/mcp.json
  echo 'claude mcp add memory -- npx -y @modelcontextprotocol/server-memory' | mcpdesk import -`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx := cmd.Context()
			_, unknown := clientfile.Find(args[0])
			info, missing := os.Stat(args[0])
			switch {
			case !slices.Contains([]string{"rename", "skip", "replace"}, clash):
				return fault.New(fault.Usage, "--on-clash takes rename, skip or replace")
			case args[0] == "-":
				request.Text, err = c.readStdin(ctx, store.MaxSize)
			case unknown == nil && (missing != nil || info.IsDir()):
				request.Host = args[0]
			case missing != nil && (strings.Contains(args[0], "://") || strings.Contains(args[0], " ") && !strings.HasSuffix(args[0], ".json")):
				request.Text = args[0]
			default:
				request.File = args[0]
			}
			if err = cmp.Or(err, c.open(opening{creates: true})); err != nil {
				return err
			}
			return c.importServers(ctx, request, clash, dryRun)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&clash, "on-clash", "rename", "for a name that is taken: `rename`, skip or replace")
	flags.BoolVar(&request.Plaintext, "plaintext", false, "leave credentials in the file, in place of moving them to the keyring")
	flags.BoolVar(&dryRun, "dry-run", false, "only show what would be imported")
	return cmd
}

func (c *cli) importServers(ctx context.Context, request desk.Intake, clash string, dryRun bool) error {
	list, err := c.desk.Import(ctx, request, false)
	for _, item := range list {
		var choice desk.Choice
		if item.Clash == "different" && clash != "rename" {
			choice.Action = clash
		}
		request.Choices = append(request.Choices, choice)
	}
	if err == nil {
		list, err = c.desk.Import(ctx, request, !dryRun && !c.interactive)
	}
	if fault.Is(err, fault.KeyringUnavailable) {
		return fault.New(fault.KeyringUnavailable, "nothing was imported, as there are credentials to store: %w", err).
			WithHint("unlock or start the keyring, or add --plaintext to copy them into the file")
	} else if err != nil {
		return err
	}
	rows := [][]string{{"SERVER", "ACTION", "TARGET"}}
	for _, item := range list {
		action := item.Action + map[string]string{"same": " (already here)", "different": " (" + item.Found + " is taken)"}[item.Clash]
		rows = append(rows, []string{item.Name, action, item.Target})
	}
	if err := c.printList(list, rows, ""); err != nil {
		return err
	}
	var failures []*fault.Error
	for _, item := range list {
		c.remarkOn(item.Name, item.Error, item.Notes)
		c.showMoved(item.Moved)
		if item.Error != nil {
			failures = append(failures, item.Error)
		}
	}
	if c.interactive && !dryRun && len(failures) < len(list) {
		if !c.agrees(ctx, "Import into "+c.desk.File().Path+"?") {
			return declined()
		}
		if _, err := c.desk.Import(ctx, request, true); err != nil {
			return err
		}
	}
	return worst(failures)
}

func (c *cli) showMoved(list []desk.Moved) {
	for _, m := range list {
		if m.Empty {
			c.remark("%s: %s needs your key: %s", m.Server, m.Label, c.command("secret", "set", m.Input))
		} else {
			c.remark("%s: %s goes to the keyring as ${input:%s}", m.Server, m.Label, m.Input)
		}
	}
}

func (c *cli) sweepCommand() *cobra.Command {
	var where scope
	var host string
	var yes bool
	cmd := &cobra.Command{
		Use: "sweep [--host HOST] [--yes]", Short: "Move plaintext credentials to the keyring", Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			project, err := where.project()
			if err = cmp.Or(err, c.open(opening{creates: host != ""})); err != nil {
				return err
			}
			sweep := func(apply bool) (desk.Sweep, error) {
				if host == "" {
					return c.desk.Sweep(ctx, apply)
				}
				return c.desk.SweepHost(ctx, host, project, apply)
			}
			found, err := sweep(false)
			if err != nil {
				return err
			}
			c.showMoved(found.Moved)
			if found.Backups > 0 {
				c.remark("Backups that hold a credential from earlier, and will be deleted: %d", found.Backups)
			}
			if c.warn(found.Notes...); len(found.Moved)+found.Backups == 0 {
				return c.done(found, "There is no credential to move in %s.", found.File)
			}
			if host != "" && len(found.Moved) > 0 {
				c.remark("These servers move to the user-level file, and %s gets the launcher in their place.", found.File)
			}
			if !yes && (!c.interactive || !c.agrees(ctx, "Move them?")) {
				if c.remark("Nothing was changed; add --yes to move them."); c.json {
					_ = c.printJSON(found) // the exit status says the rest
				}
				return exitStatus(fault.ExitRefused)
			}
			if found, err = sweep(true); err != nil {
				return err
			}
			return c.done(found, "Moved to the keyring: %d. Copies that others have, such as in git, remain; replace a key that was shared.", len(found.Moved))
		},
	}
	where.flag(cmd)
	cmd.Flags().StringVar(&host, "host", "", "sweep this `client`, in place of the servers file")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "move them without asking")
	return cmd
}
