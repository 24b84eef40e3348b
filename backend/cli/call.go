package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mcpdesk/backend/config"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

func (c *cli) callCommand() *cobra.Command {
	var req desk.Request
	var source, timeout string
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
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx := cmd.Context()
			req.Server, req.Tool, req.Words = args[0], args[1], args[2:]
			var limit time.Duration
			if timeout != "" {
				if limit, err = config.ParseTimeout(timeout); err != nil {
					return err
				}
			}
			if req.ArgumentsJSON, err = c.readArguments(ctx, source); err != nil {
				return err
			}
			if err := c.open(opening{runs: true, names: args[:1], timeout: limit}); err != nil {
				return err
			}
			reply, err := c.send(ctx, req)
			if err != nil {
				return err
			}
			defer c.warnOf(req.Server)
			if reply.Err != nil {
				return reply.Err
			}
			return c.printResult("tools/call", reply)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&source, "args", "", "the arguments as `JSON`, @FILE, or - for stdin")
	flags.StringVar(&timeout, "timeout", "", "how long to wait for an answer or for progress, as a `duration` such as 30s")
	flags.BoolVarP(&req.Confirmed, "yes", "y", false, "run a destructive tool without asking")
	flags.BoolVar(&req.SkipValidation, "no-validate", false, "send arguments that do not fit the schema")
	return cmd
}

func (c *cli) readArguments(ctx context.Context, source string) (string, error) {
	path, isFile := strings.CutPrefix(source, "@")
	if source == "-" || source == "@-" {
		return readText(ctx, c.in, transport.MaxMessage)
	} else if !isFile {
		return source, nil
	}
	file, err := os.Open(config.ExpandHome(path))
	if err != nil {
		return "", fault.New(fault.FileAccess, "cannot read the arguments: %w", err).WithHint("check the path after @")
	}
	defer file.Close()
	return readText(ctx, file, transport.MaxMessage)
}

// readText reads enough for the caller to see that a text is past its limit.
func readText(ctx context.Context, from io.Reader, limit int64) (string, error) {
	return await(ctx, func() ([]byte, error) {
		raw, err := io.ReadAll(io.LimitReader(from, 2*limit+8))
		if err != nil {
			return nil, err
		}
		return config.Decode(raw)
	})
}

// send makes the call, and asks a person for what it turns out to need.
func (c *cli) send(ctx context.Context, req desk.Request) (desk.Reply, error) {
	if c.interactive {
		defer fmt.Fprint(c.errOut, clearLine)
		req.Progress = c.showProgress
	}
	reply, err := c.desk.Send(ctx, req)
	if c.interactive && fault.Is(err, fault.SecretMissing, fault.KeyringUnavailable) {
		if err = c.connect(ctx, req.Server); err == nil {
			reply, err = c.desk.Send(ctx, req)
		}
	}
	if c.interactive && fault.Is(err, fault.ConfirmationNeeded) && c.agrees(ctx, err.Error()+". Run it?") {
		req.Confirmed = true
		return c.desk.Send(ctx, req)
	}
	return reply, err
}

const clearLine = "\r\x1b[K"

func (c *cli) showProgress(p session.Progress) {
	amount := fmt.Sprintf("%g", p.Progress)
	if p.Total > 0 {
		amount = fmt.Sprintf("%.0f%%", 100*p.Progress/p.Total)
	}
	message, _, _ := strings.Cut(transport.Printable(p.Message), "\n")
	fmt.Fprintf(c.errOut, "%s%s %.60s", clearLine, amount, message)
}

func (c *cli) printResult(method string, reply desk.Reply) error {
	read := result.Read(method, reply.Result)
	text := string(reply.Result) + "\n"
	if !c.json {
		if text = read.Plain(); c.toTerminal {
			text = transport.Printable(text)
		}
	}
	if err := c.write(text); err != nil {
		return err
	}
	if text == "" {
		c.remark("The result is empty.")
	}
	c.warn(reply.Warnings...)
	for _, warning := range read.Warnings {
		c.warn(c.desk.Mask(warning))
	}
	if read.IsError {
		c.remark("error: the tool reported an error")
		return exitStatus(fault.ExitToolError)
	}
	return nil
}
