package desk

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/process"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

const inWindow = "window"

// batchGap is the least time between two changes that the page is sent.
const batchGap = 40 * time.Millisecond

// Window is the desk behind a window: it can switch files, and reports changes in batches.
type Window struct {
	opts  Options
	state store.State[windowState]

	stop    context.CancelFunc
	workers sync.WaitGroup
	wake    chan struct{}

	// switching is held while a desk is replaced or closed.
	switching sync.Mutex
	closed    bool

	mu     sync.Mutex
	desk   *Desk
	topics map[string]bool
}

// OpenWindow opens path. Without one it opens MCPDESK_CONFIG, the last file, or the one that the command line would.
func OpenWindow(home Home, keyring *secret.Keyring, path string, emit func(Change)) *Window {
	ctx, stop := context.WithCancel(context.Background())
	w := &Window{
		state: store.State[windowState]{Path: filepath.Join(string(home), "window.json"), Version: 1},
		stop:  stop, wake: make(chan struct{}, 1), topics: map[string]bool{},
	}
	environ := sync.OnceValue(func() []string { return process.WithLoginPath(ctx, secret.Inherited()) })
	w.opts = Options{Origin: inWindow, Home: home, Keyring: keyring, Environ: environ, Visit: OpenBrowser, Notify: w.notify}
	w.workers.Go(func() { environ() })
	w.workers.Go(func() { w.report(ctx, emit) })

	path, named := config.Locate(path, home.UserFile())
	if last, _ := w.state.Read(); !named && last.LastFile != "" { // without a memory, the default serves
		if _, err := os.Stat(last.LastFile); err == nil {
			path = last.LastFile
		}
	}
	w.switchTo(path)
	return w
}

// Desk returns the desk of the open file.
func (w *Window) Desk() *Desk {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.desk
}

// UserFile is the path of the user-level file.
func (w *Window) UserFile() string { return w.opts.Home.UserFile() }

// Open switches to another file, and disconnects the servers of this one.
func (w *Window) Open(path string) error {
	path = store.Absolute(cmp.Or(path, w.UserFile()))
	if _, err := os.Stat(path); err != nil && path != w.UserFile() {
		return fault.New(fault.FileMissing, "cannot open the file: %w", err).WithHint("check the path")
	}
	if w.holdsOtherData(path) {
		return fault.New(fault.Usage, "%s holds MCP Desk's own data, not servers", path).WithHint("choose another")
	}
	if path != w.Desk().opts.Path {
		w.switchTo(path)
	}
	return nil
}

// holdsOtherData knows the files that a dialog shows right beside a servers file.
func (w *Window) holdsOtherData(path string) bool {
	if strings.HasSuffix(path, ".checks.json") || strings.HasSuffix(path, ".lock.json") {
		return true
	}
	return filepath.Dir(path) == string(w.opts.Home) && gjson.GetBytes(store.File{Path: path}.Read().Text, "data").Exists()
}

func (w *Window) switchTo(path string) {
	w.switching.Lock()
	defer w.switching.Unlock()
	if w.closed {
		return
	}
	opts := w.opts
	opts.Path = path
	next := Open(opts)
	w.mu.Lock()
	old := w.desk
	w.desk = next
	w.mu.Unlock()
	_ = w.state.Update(func(s *windowState) { s.open(path) }) // the file is open all the same
	next.notify("file", "servers", "secrets", "checks", "guards", "playground", "conversations")
	if old != nil {
		w.workers.Go(func() { _ = old.Close() }) // a history that fails shows on its screen
	}
}

// Close returns when every server's processes are gone. It can be called more than once.
func (w *Window) Close() {
	w.switching.Lock()
	defer w.switching.Unlock()
	w.closed = true
	w.stop()
	_ = w.Desk().Close() // nobody is left to tell
	w.workers.Wait()
}

func (w *Window) notify(topic string) {
	w.mu.Lock()
	w.topics[topic] = true
	w.mu.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// report sends the first change at once, and those that follow it closely together.
func (w *Window) report(ctx context.Context, emit func(Change)) {
	for seq := 1; ; time.Sleep(batchGap) {
		select {
		case <-ctx.Done():
			return
		case <-w.wake:
		}
		w.mu.Lock()
		topics := slices.Sorted(maps.Keys(w.topics))
		clear(w.topics)
		w.mu.Unlock()
		if len(topics) > 0 {
			emit(Change{seq, topics})
			seq++
		}
	}
}
