package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// await runs a read that cannot be interrupted, and gives up on it when ctx ends.
func await(ctx context.Context, read func() ([]byte, error)) (string, error) {
	var text []byte
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return "", fault.New(fault.Usage, "cannot read the input: %w", err)
		}
		return string(text), nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// agrees asks a question whose default is no.
func (c *cli) agrees(ctx context.Context, question string) bool {
	fmt.Fprintf(c.errOut, "%s [y/N] ", transport.Printable(question))
	answer, _ := await(ctx, func() ([]byte, error) { return bufio.NewReader(c.in).ReadBytes('\n') }) // no answer is no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

func declined() error {
	return fault.New(fault.Denied, "declined; nothing was changed").WithHint("run the command again to agree")
}

// askValue reads an input's value without showing it.
func (c *cli) askValue(ctx context.Context, id string) (string, error) {
	input, err := c.desk.Input(id)
	if err != nil {
		return "", err
	}
	for _, use := range input.UsedBy {
		c.remark("It goes to %s: %s", use.Server, use.Target)
	}
	fmt.Fprintf(c.errOut, "%s (hidden): ", transport.Printable(cmp.Or(input.Description, id)))
	defer fmt.Fprintln(c.errOut)
	fd := int(c.in.Fd())
	if state, err := term.GetState(fd); err == nil {
		// After Ctrl+C the read is still waiting, with the echo off.
		defer func() { _ = term.Restore(fd, state) }()
	}
	return await(ctx, func() ([]byte, error) { return term.ReadPassword(fd) })
}

// connect connects to a server, and asks a person for the values that it lacks.
func (c *cli) connect(ctx context.Context, name string) error {
	err := c.desk.Connect(ctx, name)
	if !c.interactive || !fault.Is(err, fault.SecretMissing, fault.KeyringUnavailable) {
		return err
	}
	inMemory := fault.Is(err, fault.KeyringUnavailable)
	if c.remark("%s.", err); inMemory {
		c.remark("What you type is used for this command only.")
	}
	for _, id := range fault.From(err).Inputs {
		value, err := c.askValue(ctx, id)
		if err == nil {
			_, err = c.desk.SetSecret(ctx, id, value, inMemory)
		}
		if err != nil {
			return err
		}
	}
	return c.desk.Connect(ctx, name)
}
