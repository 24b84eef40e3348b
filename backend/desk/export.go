package desk

import (
	"bufio"
	"io"

	"github.com/natefinch/atomic"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
)

// WriteFile replaces a file with what write produces, whole or not at all. A new file is its owner's alone.
func WriteFile(path string, write func(io.Writer) error) error {
	from, to := io.Pipe()
	defer from.Close()
	go func() {
		buffered := bufio.NewWriter(to)
		err := write(buffered)
		if err == nil {
			err = buffered.Flush()
		}
		to.CloseWithError(err)
	}()
	if err := atomic.WriteFile(config.Resolve(config.Absolute(path)), from); err != nil {
		return fault.New(fault.FileAccess, "cannot save %s: %w", path, err)
	}
	return nil
}
