package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/call"
	"mcpdesk/backend/config"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
	"mcpdesk/backend/traffic"
	"mcpdesk/backend/transport"
)

// callOptions are the arguments and the flags of the call command.
type callOptions struct {
	call.Request
	source, timeout, logLevel string
}

func (c *cli) callCommand() *cobra.Command {
	var o callOptions
	cmd := &cobra.Command{
		Use:   "call NAME TOOL [KEY=VALUE…]",
		Short: "Call a tool",
		Long: `Call a tool.

The tool's schema says how a VALUE is read: 0042 stays text for a string, and
is JSON for anything else. A KEY with dots reaches into an object.`,
		Example: `  mcpdesk call demo echo message=hello
  mcpdesk call demo place_order customer=Ada 'lines=[{"tea":"assam","quantity":2}]'
  mcpdesk call demo place_order --args @order.json delivery.method=pickup`,
		Args: arguments(2, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Server, o.Tool, o.Words = args[0], args[1], args[2:]
			return c.call(cmd.Context(), o)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.source, "args", "", "the arguments as `JSON`, @FILE, or - for stdin")
	flags.StringVar(&o.timeout, "timeout", "", "how long to wait for an answer or for progress, as a `duration` such as 30s")
	flags.BoolVarP(&o.Confirmed, "yes", "y", false, "run a destructive tool without asking")
	flags.BoolVar(&o.SkipValidation, "no-validate", false, "send arguments that do not fit the schema")
	flags.StringVar(&o.logLevel, "log-level", "",
		"print the server's stderr, and its log messages from this `level` (such as debug)")
	c.answerFlag(cmd)
	return cmd
}

func (c *cli) call(ctx context.Context, o callOptions) (err error) {
	how := opening{runs: true, names: []string{o.Server}}
	if o.timeout != "" {
		if how.timeout, err = config.ParseTimeout(o.timeout); err != nil {
			return err
		}
	}
	if o.ArgumentsJSON, err = c.readArguments(ctx, o.source); err != nil {
		return err
	}
	if err := c.open(how); err != nil {
		return err
	}
	if o.logLevel != "" {
		err := c.desk.Servers.Catalog.SetLogLevel(ctx, o.Server, o.logLevel)
		if fault.Is(err, fault.RPCError) {
			c.warn("the server does not take a log level: " + err.Error())
		} else if err != nil {
			return err
		}
		defer c.printLog()
	}
	reply, err := c.send(ctx, o.Request)
	if err != nil {
		return err
	}
	defer c.warnOf(o.Server)
	if reply.Err != nil {
		return reply.Err
	}
	return c.printResult("tools/call", reply)
}

func (c *cli) printLog() {
	page := c.desk.Traffic.Page(traffic.Filter{Kinds: []string{"log", "stderr"}}, 0, math.MaxInt32)
	for _, row := range shown(c, page.Rows) {
		text := row.Summary
		if whole, err := c.desk.Traffic.Whole(row.Seq); err == nil && row.Kind == transport.Stderr {
			text = whole.Text
		}
		c.remark("  %s | %s", cmp.Or(row.Level, row.Kind), text)
	}
}

// send makes the call, and asks a person for what it turns out to need.
func (c *cli) send(ctx context.Context, req call.Request) (call.Reply, error) {
	if c.interactive {
		defer c.clearProgress()
		req.Progress = c.showProgress
	}
	reply, err := c.desk.Gate.Send(ctx, c.caller(), req)
	if c.interactive && fault.Is(err, fault.SecretMissing, fault.KeyringUnavailable) {
		if err = c.connect(ctx, req.Server); err == nil {
			reply, err = c.desk.Gate.Send(ctx, c.caller(), req)
		}
	}
	if c.interactive && fault.Is(err, fault.ConfirmationNeeded) && c.agrees(ctx, shown(c, err.Error())+". Run it?") {
		req.Confirmed = true
		return c.desk.Gate.Send(ctx, c.caller(), req)
	}
	return reply, err
}

const clearLine = "\r\x1b[K"

func (c *cli) clearProgress() { fmt.Fprint(c.errOut, clearLine) }

func (c *cli) showProgress(p session.Progress) {
	amount := fmt.Sprintf("%g", p.Progress)
	if p.Total > 0 {
		amount = fmt.Sprintf("%.0f%%", 100*p.Progress/p.Total)
	}
	message, _, _ := strings.Cut(display.Printable(shown(c, p.Message)), "\n")
	fmt.Fprintf(c.errOut, "%s%s %.60s", clearLine, amount, message)
}

func (c *cli) printResult(method string, reply call.Reply) error {
	read := result.Read(method, reply.Result)
	text := string(reply.Result) + "\n"
	if !c.json {
		text = read.Plain()
	}
	if !c.json && c.toTerminal {
		text = display.Printable(text)
	}
	if err := c.write(text); err != nil {
		return err
	}
	if text == "" {
		c.remark("The result is empty.")
	}
	c.warn(reply.Warnings...)
	c.warn(read.Warnings...)
	if read.Task {
		return exitStatus(fault.ExitUnreachable)
	}
	if read.IsError {
		c.remark("error: the tool reported an error")
		return exitStatus(fault.ExitToolError)
	}
	return nil
}
