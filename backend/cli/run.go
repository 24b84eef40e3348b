package cli

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/relay"
)

// lastWords is how long the launcher's end waits for a client that does not read its stderr.
const lastWords = 2 * time.Second

func (c *cli) runCommand() *cobra.Command {
	return &cobra.Command{
		Use: "run NAME", Short: "Serve a server on stdio for another client, with its secrets filled in", Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.launch(cmd.Context(), args[0]) },
	}
}

func (c *cli) launch(ctx context.Context, name string) error {
	// Stdout is the client's, and naming a server is no consent here.
	c.json, c.interactive = false, false
	tidyEnvironment()
	opts, _, err := c.options(opening{names: []string{name}, attended: true})
	if err != nil {
		return err
	}
	client := relay.Client{In: c.in, Out: c.out, Advise: func(err *fault.Error) *fault.Error { return c.advise(name, err) }}
	failure := fault.From(desk.Launch(ctx, opts, name, client, c.errOut))
	if failure != nil {
		time.AfterFunc(lastWords, func() { os.Exit(failure.Code.ExitStatus()) })
	}
	return failure.OrNil()
}

// tidyEnvironment makes what a client passes on look like a shell's.
func tidyEnvironment() {
	if here, err := os.Getwd(); err == nil {
		_ = os.Setenv("PWD", here) // for an entry that runs where its client does
	}
	for _, pair := range os.Environ() {
		// A client that forwards a variable which it lacks may leave its placeholder.
		if variable, value, _ := strings.Cut(pair, "="); value == "${env:"+variable+"}" {
			_ = os.Unsetenv(variable) // the name is a valid one
		}
	}
}
