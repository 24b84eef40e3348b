// Package throttle counts a server's calls across all of MCP Desk's processes,
// so that a limit holds for the window, the command line and every launcher together.
package throttle

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

// Throttle is that of one server.
type Throttle struct {
	// Dir is MCP Desk's folder, and Key tells the server from all others.
	Dir, Key string
	// A limit of zero does not apply.
	PerMinute, AtOnce int
	// Patience is how long a call waits for its turn.
	Patience time.Duration
}

// Enter admits one call, which ends with leave.
func (t Throttle) Enter(ctx context.Context) (leave func(), err error) {
	leave = func() {}
	if t.AtOnce > 0 {
		if leave, err = t.takeSlot(ctx); err != nil {
			return nil, err
		}
	}
	if t.PerMinute > 0 {
		if err = t.count(); err != nil {
			leave()
			return nil, err
		}
	}
	return leave, nil
}

func (t Throttle) path(folder, suffix string) string {
	return filepath.Join(t.Dir, folder, store.Digest([]byte(t.Key))[:32]+suffix)
}

// takeSlot locks one of AtOnce files. The system frees that of a process which is killed.
func (t Throttle) takeSlot(ctx context.Context) (leave func(), err error) {
	err = os.MkdirAll(filepath.Join(t.Dir, "locks"), 0o700)
	for deadline := time.Now().Add(t.Patience); err == nil; {
		for slot := 0; slot < t.AtOnce && err == nil; slot++ {
			lock := flock.New(t.path("locks", fmt.Sprintf("-call%d.lock", slot)))
			var taken bool
			if taken, err = lock.TryLock(); taken {
				return func() { _ = lock.Unlock() }, nil
			}
		}
		if time.Now().After(deadline) {
			return nil, fault.New(fault.LimitReached, "the limit on calls at once is %d, and none ended within %s", t.AtOnce, t.Patience)
		}
		select {
		case <-ctx.Done():
			return nil, fault.From(context.Cause(ctx))
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil, fault.New(fault.FileAccess, "cannot count the running calls: %w", err)
}

func (t Throttle) count() error {
	var wait time.Duration
	err := store.State[[]int64]{Path: t.path("calls", ".json"), Version: 1}.Update(func(starts *[]int64) {
		now := time.Now()
		// One in the future is from before the clock was set back.
		*starts = slices.DeleteFunc(*starts, func(at int64) bool { return at <= now.Add(-time.Minute).UnixMilli() || at > now.UnixMilli() })
		if len(*starts) < t.PerMinute {
			*starts = append(*starts, now.UnixMilli())
		} else {
			wait = time.UnixMilli((*starts)[len(*starts)-t.PerMinute]).Add(time.Minute).Sub(now)
		}
	})
	if err == nil && wait > 0 {
		return fault.New(fault.LimitReached, "the limit on calls in a minute is %d; the next can go in %s", t.PerMinute, wait.Truncate(time.Second)+time.Second)
	}
	return err
}
