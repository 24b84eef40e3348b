package desk

import (
	"bufio"
	"io"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

// Export replaces a file with what write produces, whole or not at all. A new file is its owner's alone.
func (d *Desk) Export(path string, write func(io.Writer) error) error {
	target := store.Resolve(store.Absolute(path))
	if target == d.identity {
		return fault.New(fault.Usage, "%s is the servers file itself", path).WithHint("choose another file")
	}
	if _, err := os.Stat(filepath.Dir(target)); err != nil {
		return fault.New(fault.FileMissing, "cannot save %s: %w", path, err).WithHint("create its folder, or choose another")
	}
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
	if err := atomic.WriteFile(target, from); err != nil {
		return fault.New(fault.FileAccess, "cannot save %s: %w", path, err)
	}
	return nil
}
