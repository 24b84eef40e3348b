package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
	"mcpdesk/backend/transport"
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
				c.typed <- chunk[:n]
				if err != nil {
					return
				}
			}
		}()
	})
	return c.typed
}

func interrupted() error {
	return fault.New(fault.Denied, "interrupted; nothing was changed").WithHint(hint("run the command again to go on"))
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

func (c *cli) readArguments(ctx context.Context, source string) (string, error) {
	path, isFile := strings.CutPrefix(source, "@")
	if source == "-" || source == "@-" {
		return c.readStdin(ctx, transport.MaxMessage)
	}
	if !isFile {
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
		return "", fault.New(fault.FileAccess, "cannot read the arguments: %w", err).WithHint(hint("check the path after @"))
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
		}
		if err != nil {
			return "", err
		}
		raw = append(raw, chunk...)
	}
	text, err := store.Decode(raw)
	return string(text), err
}
