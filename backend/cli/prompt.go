package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// input returns what arrives on stdin, as it arrives. One reader serves all
// prompts, because a read cannot be taken back once it waits.
func (c *cli) input() <-chan []byte {
	c.startReading.Do(func() {
		c.typed = make(chan []byte)
		go func() {
			defer close(c.typed)
			for {
				chunk := make([]byte, 32<<10)
				n, err := c.in.Read(chunk)
				if c.typed <- chunk[:n]; err != nil {
					return
				}
			}
		}()
	})
	return c.typed
}

func interrupted() error {
	return fault.New(fault.Denied, "interrupted; nothing was changed").WithHint("run the command again to go on")
}

// next returns more of stdin, or io.EOF.
func (c *cli) next(ctx context.Context) ([]byte, error) {
	select {
	case chunk, open := <-c.input():
		if !open {
			return nil, io.EOF
		}
		return chunk, nil
	case <-ctx.Done():
		return nil, interrupted()
	}
}

// ask reads one line from a person.
func (c *cli) ask(ctx context.Context, question string) (string, error) {
	fmt.Fprint(c.errOut, display.Printable(question), " ")
	var line []byte
	for !bytes.HasSuffix(line, []byte("\n")) {
		chunk, err := c.next(ctx)
		if err != nil {
			return "", interrupted()
		}
		line = append(line, chunk...)
	}
	return strings.TrimRight(string(line), "\r\n"), nil
}

// agrees asks a question whose default is no.
func (c *cli) agrees(ctx context.Context, question string) bool {
	answer, _ := c.ask(ctx, question+" [y/N]") // no answer is no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

func declined() error {
	return fault.New(fault.Denied, "declined; nothing was changed").WithHint("run the command again to agree")
}

// pasteGap is the longest pause inside one paste.
const pasteGap = 150 * time.Millisecond

// askValue reads an input's value.
func (c *cli) askValue(ctx context.Context, id string) (string, error) {
	input, err := c.desk.Input(id)
	if err != nil {
		return "", err
	}
	for _, use := range input.UsedBy {
		c.remark("It goes to %s: %s", use.Server, use.Target)
	}
	return c.askHidden(ctx, cmp.Or(input.Description, id))
}

// askHidden reads a value without showing it. A paste of several lines
// is taken whole; stopping at its first line would leave the rest to the shell.
func (c *cli) askHidden(ctx context.Context, label string) (string, error) {
	defer fmt.Fprintln(c.errOut)
	state, err := term.MakeRaw(int(c.in.Fd()))
	if err != nil {
		return "", fault.New(fault.Usage, "cannot hide what is typed: %w", err).WithHint("pipe the value in")
	}
	defer func() { _ = term.Restore(int(c.in.Fd()), state) }()
	fmt.Fprintf(c.errOut, "%s (hidden): ", display.Printable(label))

	var keys []byte
	for entered := false; ; {
		wait, cancel := context.WithCancel(ctx)
		if entered = entered || bytes.ContainsAny(keys, "\r\n\x04"); entered {
			time.AfterFunc(pasteGap, cancel)
		}
		chunk, err := c.next(wait)
		cancel()
		switch keys = append(keys, chunk...); {
		case bytes.IndexByte(chunk, 0x03) >= 0, ctx.Err() != nil, err != nil && !entered:
			return "", interrupted()
		case err != nil:
			return edited(keys), nil
		}
	}
}

// edited applies the keys that a terminal would have, and drops the final Enter.
func edited(keys []byte) string {
	var value []byte
	for _, key := range bytes.ReplaceAll(keys, []byte("\r\n"), []byte("\n")) {
		switch key {
		case 0x7f, '\b':
			_, size := utf8.DecodeLastRune(value)
			value = value[:len(value)-size]
		case 0x15: // Ctrl+U
			value = value[:0]
		case '\r', 0x04:
			value = append(value, '\n')
		default:
			value = append(value, key)
		}
	}
	return strings.TrimRight(string(value), "\n")
}

// connect connects to a server, and asks a person for the values that it lacks.
func (c *cli) connect(ctx context.Context, name string) error {
	err := c.desk.Connect(ctx, name)
	if !c.interactive || !fault.Is(err, fault.SecretMissing, fault.KeyringUnavailable) || len(fault.From(err).Inputs) == 0 {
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
