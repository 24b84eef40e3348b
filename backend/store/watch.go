package store

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle lets an editor finish a save that takes several steps.
	settle = 60 * time.Millisecond
	// recheck catches what sends no event: network disks, and folders that appear or are replaced.
	recheck = 2 * time.Second
)

// Watch calls changed soon after any of the files may have changed, until ctx ends.
func Watch(ctx context.Context, changed func(), paths ...string) {
	var events <-chan fsnotify.Event
	var failures <-chan error
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		defer watcher.Close()
		events, failures = watcher.Events, watcher.Errors
	}
	// Saving replaces a file, so its folder is watched.
	var names []string
	look := func() (stamps []Stamp) {
		names = names[:0]
		for _, path := range paths {
			stamps = append(stamps, StampOf(path))
			names = append(names, path, Resolve(path))
		}
		for _, name := range names {
			if watcher != nil {
				_ = watcher.Add(filepath.Dir(name)) // the folder may not exist yet
			}
		}
		return stamps
	}
	seen := look()
	ticker := time.NewTicker(recheck)
	defer ticker.Stop()
	// The first round covers a change made before the watch began.
	settled := time.NewTimer(settle)
	defer settled.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-events:
			if slices.Contains(names, filepath.Clean(event.Name)) {
				settled.Reset(settle)
			}
		case <-failures: //nolint:errcheck // whatever it is, events may have been lost
			settled.Reset(settle)
		case <-ticker.C:
			if !slices.Equal(look(), seen) {
				settled.Reset(settle)
			}
		case <-settled.C:
			seen = look()
			changed()
		}
	}
}

// Stamp differs once a file has been written.
type Stamp struct{ size, modified int64 }

// StampOf returns the zero value for a missing file.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}
}
