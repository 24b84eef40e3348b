// Package cli is the command line: each command parses, calls the desk, and prints.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"mcpdesk/backend/config"
	"mcpdesk/backend/demo"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

// cli is one run of the command line.
type cli struct {
	in          *os.File
	out, errOut io.Writer
	// interactive is true if a person can be asked, and toTerminal if stdout is a terminal.
	interactive, toTerminal bool

	configFlag string
	json       bool
	// desk is set by open, and server is the one that hints refer to.
	desk   *desk.Desk
	server string

	startReading sync.Once
	typed        chan []byte
	// answers are those of --answer that are left. answering keeps two questions apart.
	answers   []string
	answering sync.Mutex
	sampler   func(context.Context, desk.Question) (desk.Answer, error)
}

// exitStatus ends a command whose output already says what went wrong.
type exitStatus int

func (exitStatus) Error() string { return "the command failed" }

// Main runs the command line of this process and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A closed pipe must not end us before our servers.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	c := &cli{
		in: os.Stdin, out: os.Stdout, errOut: os.Stderr,
		interactive: isTerminal(os.Stdin) && isTerminal(os.Stderr), toTerminal: isTerminal(os.Stdout),
	}
	root := c.root()
	command, err := root.ExecuteContextC(ctx)
	if c.desk != nil {
		defer func() {
			if err := c.desk.Close(); err != nil {
				c.warn("this was not recorded: " + err.Error())
			}
		}()
	}
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	failure, known := errors.AsType[*fault.Error](err)
	if ctx.Err() != nil || errors.Is(err, context.Canceled) {
		failure = fault.From(err)
	} else if !known {
		// Only cobra's own errors are unclassified, and it may have stopped before it saw --json.
		failure = fault.New(fault.Usage, "%w", err).WithHint("see %s --help", command.CommandPath())
		c.json = c.json || slices.Contains(os.Args[1:], "--json")
	}
	c.report(failure)
	return failure.Code.ExitStatus()
}

func (c *cli) root() *cobra.Command {
	root := &cobra.Command{
		Use:     "mcpdesk",
		Short:   "Set up, check and try MCP servers",
		Version: desk.Version,
		Example: `  mcpdesk add demo -- mcpdesk demo
  mcpdesk tools demo
  mcpdesk call demo echo message=hello`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().StringVar(&c.configFlag, "config", "",
		"the servers `file` (default: $MCPDESK_CONFIG, ./mcp-servers.json, then the user's)")
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print JSON")
	root.AddCommand(
		c.addCommand(), c.removeCommand(), c.switchCommand("enable", false), c.switchCommand("disable", true),
		c.listCommand(), c.statusCommand(), c.toolsCommand(), c.callCommand(), c.secretCommand(), c.trustCommand(),
		c.resourcesCommand(), c.promptsCommand(), c.doctorCommand(), c.loginCommand(), c.logoutCommand(), c.historyCommand(),
		c.importCommand(), c.hostsCommand(), c.runCommand(), c.undoCommand(), c.exportCommand(),
		c.testCommand(), c.checkCommand(), c.pinCommand(), c.unpinCommand(), c.lintCommand(), c.policyCommand(),
		c.chatCommand(), c.modelsCommand(), c.keyCommand(),
		c.installCommand("install", "Make a server available in an AI client"), c.installCommand("uninstall", "Take a server out of an AI client"),
		&cobra.Command{
			Use: "demo", Short: "Serve the demo server on stdio", Args: arguments(0, 0),
			RunE: func(cmd *cobra.Command, _ []string) error {
				if isTerminal(c.in) {
					c.remark("This is a server, waiting for a client. To try it: mcpdesk add demo -- mcpdesk demo")
				}
				return demo.Serve(cmd.Context())
			},
		},
	)
	c.addCompletions(root)
	return root
}

// arguments checks their number. Unlike cobra's checks, it never repeats one, which could be a secret.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		problem := "too many arguments"
		if len(args) < least {
			problem = "an argument is missing"
		} else if most < 0 || len(args) <= most {
			return nil
		}
		return fault.New(fault.Usage, "%s", problem).WithHint("usage: %s", cmd.UseLine())
	}
}

// opening says how a command uses the file.
type opening struct {
	// creates lets the file be missing even if it was named.
	creates bool
	// runs marks a command that starts servers, and names those that the user named.
	runs  bool
	names []string
	// timeout replaces the servers' own, unless it is zero.
	timeout time.Duration
	// attended gives an unlock prompt its time also without a terminal.
	attended bool
	// mends lets the file's own errors be fixed first.
	mends bool
	// listsAll has servers list the tools that they show the window, also without a terminal.
	listsAll bool
	// sample answers servers' sampling requests in place of a person.
	sample func(context.Context, desk.Question) (desk.Answer, error)
	// notify makes the command follow its servers.
	notify func(topic string)
}

func (c *cli) open(how opening) error {
	home, err := desk.FindHome()
	if err != nil {
		return err
	}
	path, named := config.Locate(c.configFlag, home.UserFile())
	// Without a terminal, nobody may be there to answer an unlock prompt.
	patience := 5 * time.Second
	if how.attended || isTerminal(os.Stderr) {
		patience = 30 * time.Second
	}
	if len(how.names) == 1 {
		c.server = how.names[0]
	}
	opts := desk.Options{
		Origin: "cli", Notify: how.notify, Visit: c.visit,
		Path: path, Home: home, Timeout: how.timeout, Keyring: secret.NewKeyring(secret.System{}, patience),
		Consents: func(server string) bool { return how.runs && (named || slices.Contains(how.names, server)) },
	}
	// Some servers list more tools to a client that can be asked.
	if c.interactive || len(c.answers) > 0 || how.listsAll {
		opts.Ask, c.sampler = c.answer, how.sample
	}
	c.desk = desk.Open(opts)
	if how.mends {
		fixes, err := c.desk.Mend()
		if len(fixes) > 0 && err == nil {
			c.remark("Changed %s: %s", path, strings.Join(fixes, "; "))
		}
	}
	file := c.desk.File()
	switch {
	case file.Error != nil && file.Error.Line > 0:
		file.Error.Message = path + ": " + file.Error.Message
		return file.Error
	case file.Error != nil:
		return file.Error
	case !file.Exists && named && !how.creates:
		return fault.New(fault.FileMissing, "%s does not exist", path)
	}
	return nil
}
