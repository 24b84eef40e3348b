package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mcpdesk/backend/config"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
	"mcpdesk/backend/store"
	"mcpdesk/backend/traffic"
	"mcpdesk/backend/transport"
)

func (c *cli) callCommand() *cobra.Command {
	var req desk.Request
	var source, timeout, logLevel string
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
			if logLevel != "" {
				if err := c.desk.SetLogLevel(ctx, req.Server, logLevel); err != nil {
					return err
				}
				defer c.printLog()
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
	flags.StringVar(&logLevel, "log-level", "", "print the server's stderr, and its log messages from this `level` (such as debug)")
	c.answerFlag(cmd)
	return cmd
}

func (c *cli) printLog() {
	for _, row := range c.desk.Traffic().Page(traffic.Filter{Kinds: []string{"log", "stderr"}}, 0, math.MaxInt32).Rows {
		c.remark("  %s | %s", cmp.Or(row.Level, row.Kind), row.Summary)
	}
}

func (c *cli) readArguments(ctx context.Context, source string) (string, error) {
	path, isFile := strings.CutPrefix(source, "@")
	if source == "-" || source == "@-" {
		return c.readStdin(ctx, transport.MaxMessage)
	} else if !isFile {
		return source, nil
	}
	var raw []byte
	file, err := os.Open(store.ExpandHome(path))
	if err == nil {
		defer file.Close()
		raw, err = io.ReadAll(io.LimitReader(file, pastLimit(transport.MaxMessage)))
	}
	if err == nil {
		raw, err = store.Decode(raw)
	}
	if err != nil {
		return "", fault.New(fault.FileAccess, "cannot read the arguments: %w", err).WithHint("check the path after @")
	}
	return string(raw), nil
}

// pastLimit is how much to read for a text that is past its limit to show as such, also from UTF-16.
func pastLimit(limit int64) int64 { return 2*limit + 8 }

func (c *cli) readStdin(ctx context.Context, limit int64) (string, error) {
	var raw []byte
	for int64(len(raw)) < pastLimit(limit) {
		chunk, err := c.next(ctx)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		raw = append(raw, chunk...)
	}
	text, err := store.Decode(raw)
	return string(text), err
}

// send makes the call, and asks a person for what it turns out to need.
func (c *cli) send(ctx context.Context, req desk.Request) (desk.Reply, error) {
	if c.interactive {
		defer c.clearProgress()
		req.Progress = c.showProgress
	}
	req.Unattended = !c.interactive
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

func (c *cli) clearProgress() { fmt.Fprint(c.errOut, clearLine) }

func (c *cli) showProgress(p session.Progress) {
	amount := fmt.Sprintf("%g", p.Progress)
	if p.Total > 0 {
		amount = fmt.Sprintf("%.0f%%", 100*p.Progress/p.Total)
	}
	message, _, _ := strings.Cut(display.Printable(p.Message), "\n")
	fmt.Fprintf(c.errOut, "%s%s %.60s", clearLine, amount, message)
}

func (c *cli) printResult(method string, reply desk.Reply) error {
	read := result.Read(method, reply.Result)
	text := string(reply.Result) + "\n"
	if !c.json {
		if text = read.Plain(); c.toTerminal {
			text = display.Printable(text)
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
	if read.Task {
		return exitStatus(fault.ExitUnreachable)
	}
	if read.IsError {
		c.remark("error: the tool reported an error")
		return exitStatus(fault.ExitToolError)
	}
	return nil
}
