package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/config"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

// scope is a client's settings for the user, or for the project in the working folder.
type scope string

func (s *scope) flag(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(s), "scope", "user", "`user`, or project for the one in the current folder")
}

func (s scope) project() (string, error) {
	if s != "user" && s != "project" {
		return "", fault.New(fault.Usage, "the scope is user or project")
	}
	return map[scope]string{"project": store.Absolute(".")}[s], nil
}

func (c *cli) runCommand() *cobra.Command {
	return &cobra.Command{
		Use: "run NAME", Short: "Serve a server on stdio for another client, with its secrets filled in", Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// Stdout is the client's, and naming a server is no consent here.
			c.json, c.interactive = false, false
			client := desk.Client{In: c.in, Out: c.out, Log: c.errOut, Advise: func(err *fault.Error) *fault.Error { return c.advise(args[0], err) }}
			if here, err := os.Getwd(); err == nil {
				_ = os.Setenv("PWD", here) // for an entry that runs where its client does
			}
			if err := c.open(opening{names: args, attended: true}); err != nil {
				return client.Refuse(cmd.Context(), err)
			}
			return c.desk.Relay(cmd.Context(), args[0], client)
		},
	}
}

func (c *cli) hostsCommand() *cobra.Command {
	var where scope
	cmd := &cobra.Command{
		Use: "hosts", Short: "List the AI clients on this machine, with the servers that they have", Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			project, err := where.project()
			if err = cmp.Or(err, c.open(opening{})); err != nil {
				return err
			}
			list := c.desk.Hosts(project)
			rows := [][]string{{"CLIENT", "SERVERS", "FILE"}}
			var remarks []string
			for _, h := range list {
				var servers []string
				for _, s := range h.Servers {
					if servers = append(servers, s.Name+" ("+s.State+")"); s.Why != "" {
						remarks = append(remarks, h.ID+": "+s.Name+": "+s.Why)
					}
				}
				if h.Error != nil {
					remarks = append(remarks, h.Error.Message)
				}
				if h.Plaintext > 0 {
					remarks = append(remarks, fmt.Sprintf("%s holds credentials in plain text; see %s", h.ID, c.command("secret", "sweep", "--host", h.ID, "--scope", string(where))))
				}
				if !h.Found {
					servers = []string{"(not found)"}
				}
				rows = append(rows, []string{h.ID, cmp.Or(strings.Join(servers, ", "), "-"), h.File})
			}
			defer c.warn(remarks...)
			return c.printList(list, rows, "")
		},
	}
	where.flag(cmd)
	return cmd
}

func (c *cli) installCommand(verb, short string) *cobra.Command {
	in := desk.Install{Remove: verb == "uninstall"}
	var where scope
	var dryRun bool
	cmd := &cobra.Command{
		Use: verb + " NAME --host HOST", Short: short, Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			in.Server = args[0]
			if in.Project, err = where.project(); err == nil {
				err = c.open(opening{names: args, creates: in.Remove})
			}
			if err != nil {
				return err
			}
			return c.install(cmd.Context(), in, dryRun)
		},
	}
	where.flag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&in.Host, "host", "", "the `id` of a client, as mcpdesk hosts lists them")
	flags.BoolVar(&dryRun, "dry-run", false, "only show the change")
	flags.BoolVar(&in.Replace, "force", false, "also change an entry that MCP Desk did not install")
	if !in.Remove {
		flags.BoolVar(&in.Plain, "plain", false, "write the server itself in place of a launcher entry, if it has no secret")
	}
	_ = cmd.MarkFlagRequired("host") // the flag exists
	return cmd
}

func (c *cli) install(ctx context.Context, in desk.Install, dryRun bool) error {
	patch, err := c.desk.Install(ctx, in, false)
	if fault.Is(err, fault.NameTaken) {
		return fault.New(fault.Denied, "%w", err).WithHint("add --force to change it all the same, or rename one of the two")
	} else if err != nil {
		return err
	}
	if !c.json && patch.Diff != "" {
		if err := c.write(display.Printable("--- " + patch.File + "\n" + patch.Diff)); err != nil {
			return err
		}
	}
	if c.warn(patch.Notes...); patch.Review != nil {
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
	if patch, err = c.desk.Install(ctx, in, true); err != nil {
		return err
	}
	if patch.Diff == "" {
		return c.done(patch, "It is installed already.")
	}
	return c.done(patch, "Changed %s. A client that is running may need a restart.", patch.File)
}

func (c *cli) undoCommand() *cobra.Command {
	var where scope
	var host string
	cmd := &cobra.Command{
		Use: "undo [--host HOST]", Short: "Take back the last change of the servers file, or of a client's", Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := where.project()
			if err = cmp.Or(err, c.open(opening{creates: host != ""})); err != nil {
				return err
			}
			var what string
			if host == "" {
				what, err = c.desk.Undo(cmd.Context())
			} else {
				what, err = c.desk.UndoHost(cmd.Context(), host, project)
			}
			if err != nil {
				return err
			}
			return c.done(map[string]string{"undone": what}, "Undone: %s.", what)
		},
	}
	where.flag(cmd)
	cmd.Flags().StringVar(&host, "host", "", "the `id` of a client")
	return cmd
}

func (c *cli) exportCommand() *cobra.Command {
	var output string
	var check bool
	cmd := &cobra.Command{
		Use: "export agents-flex", Short: "Write a file of launcher entries that Agents-Flex loads",
		Args: cobra.MatchAll(arguments(1, 1), cobra.OnlyValidArgs), ValidArgs: []string{"agents-flex"},
		RunE: func(*cobra.Command, []string) error {
			if err := c.open(opening{}); err != nil {
				return err
			}
			if check {
				now, _ := c.desk.Text() // it was read just now
				notes, rows := config.FlexNotes(now.Text), [][]string{{"LINE", "SERVER", "NOTE"}}
				for _, n := range notes {
					rows = append(rows, []string{fmt.Sprint(n.Line), n.Server, n.Message})
				}
				return c.printList(notes, rows, "Agents-Flex can load this file as it is.")
			}
			text, notes, err := c.desk.ExportFlex()
			if c.warn(notes...); err != nil {
				return err
			}
			if output == "" {
				return c.write(text)
			}
			return c.desk.Export(output, func(to io.Writer) error {
				_, err := io.WriteString(to, text)
				return err
			})
		},
	}
	cmd.Flags().StringVar(&output, "output", "", "write to this `file` in place of stdout")
	cmd.Flags().BoolVar(&check, "check", false, "say where the servers file itself would not work in Agents-Flex")
	return cmd
}
