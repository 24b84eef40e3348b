package cli

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/clients"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

func (c *cli) importCommand() *cobra.Command {
	var request clients.Intake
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
				request.Client = args[0]
			case missing != nil && isPasted(args[0]):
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

// isPasted reports whether an argument is a URL or a command line, and no misspelt file.
func isPasted(argument string) bool {
	return strings.Contains(argument, "://") || strings.Contains(argument, " ") && !strings.HasSuffix(argument, ".json")
}

func (c *cli) importServers(ctx context.Context, request clients.Intake, clash string, dryRun bool) error {
	list, err := c.desk.Clients.Import(ctx, request, false)
	for _, item := range list {
		var choice clients.Choice
		if item.Clash == "different" && clash != "rename" {
			choice.Action = clash
		}
		request.Choices = append(request.Choices, choice)
	}
	if err == nil {
		list, err = c.desk.Clients.Import(ctx, request, !dryRun && !c.interactive)
	}
	if fault.Is(err, fault.KeyringUnavailable) {
		return fault.New(fault.KeyringUnavailable, "nothing was imported, as there are credentials to store: %w", err).
			WithHint(hint("unlock or start the keyring, or add --plaintext to copy them into the file"))
	}
	if err != nil {
		return err
	}
	list = shown(c, list)
	rows := [][]string{{"SERVER", "ACTION", "TARGET"}}
	for _, item := range list {
		rows = append(rows, []string{item.Name, describeAction(item), item.Target})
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
		if !c.agrees(ctx, "Import into "+c.path()+"?") {
			return declined()
		}
		if _, err := c.desk.Clients.Import(ctx, request, true); err != nil {
			return err
		}
	}
	return worst(failures)
}

func describeAction(item clients.Imported) string {
	switch item.Clash {
	case "same":
		return item.Action + " (already here)"
	case "different":
		return item.Action + " (" + item.Found + " is taken)"
	}
	return item.Action
}

func (c *cli) showMoved(list []clients.Moved) {
	for _, m := range list {
		if m.Empty {
			c.remark("%s: %s needs your key: %s", m.Server, m.Label, c.command("secret", "set", m.Input))
		} else {
			c.remark("%s: %s goes to the keyring as ${input:%s}", m.Server, m.Label, m.Input)
		}
	}
}
