package store

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"mcpdesk/backend/fault"
)

const lockTimeout = 15 * time.Second

// Lock waits until no other MCP Desk process is writing path.
func Lock(lockDir, path string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Join(lockDir, Digest([]byte(path))[:32]+".lock"))
	err = os.MkdirAll(lockDir, 0o700)
	if err == nil {
		_, err = lock.TryLockContext(ctx, 5*time.Millisecond)
	}
	if err != nil {
		return nil, fault.New(fault.FileAccess, "cannot lock %s for writing: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
