// Package transport carries messages under the SDK, over a child process or
// HTTP. It keeps every reply as it was sent, and the evidence of every failure.
package transport

import (
	"context"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpdesk/backend/config"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/process"
)

// MaxMessage is the limit on one message, in bytes.
const MaxMessage = 64 << 20

// FirstModern is the first protocol version without initialize and sessions.
const FirstModern = "2026-07-28"

// Spec says how to reach a server.
type Spec struct {
	// Entry is expanded.
	*config.Entry
	// Workspace is the folder where the file's relative paths start.
	Workspace string
	// Environ is what a process inherits; the entry's variables win over it.
	Environ []string
	// Listen keeps a stream open for what an HTTP server sends unasked.
	Listen bool
	// Auth supplies OAuth tokens. It may be nil.
	Auth Authorizer
	// Observe is told of all that crosses the link, from any goroutine. It may be nil.
	Observe func(Event)
}

// Process returns what is started for a stdio server.
func (spec Spec) Process() process.Command {
	environ := slices.Clone(spec.Environ)
	for _, v := range spec.Env {
		environ = append(environ, v.Key+"="+v.Value)
	}
	return process.Command{Name: spec.Command, Args: spec.Args, Dir: spec.Cwd, Workspace: spec.Workspace, Environ: environ}
}

// Link is one open way to a server. It serves one SDK session.
type Link struct {
	// SDK is for [mcp.Client.Connect].
	SDK mcp.Transport

	life    context.Context
	end     context.CancelCauseFunc
	workers sync.WaitGroup
	stop    func()
	process *process.Process
	remote  *remote
	observe func(Event)
	// deliver is set in a [Pipe], and gets the messages in the SDK's place.
	deliver func([]byte)

	stderr, stray tail
	output        chan struct{}

	mu      sync.Mutex
	pending map[string]*request
}

// Open starts the server's process, or prepares its HTTP client.
func Open(spec Spec) (*Link, error) { return open(spec, nil) }

func open(spec Spec, deliver func([]byte)) (*Link, error) {
	l := &Link{pending: map[string]*request{}, output: make(chan struct{}, 1), observe: spec.Observe, deliver: deliver}
	l.life, l.end = context.WithCancelCause(context.Background())
	start := l.openHTTP
	if spec.Transport == config.Stdio {
		start = l.openStdio
	}
	if err := start(spec); err != nil {
		l.end(err)
		return nil, err
	}
	l.stop = sync.OnceFunc(l.stop)
	return l, nil
}

// Done is closed when the link can carry no more messages.
func (l *Link) Done() <-chan struct{} { return l.life.Done() }

// Err says why the link is done, and is nil before.
func (l *Link) Err() *fault.Error { return fault.From(context.Cause(l.life)) }

// Close ends the process and its descendants, or the HTTP connections, and waits for that.
func (l *Link) Close() {
	l.end(fault.New(fault.Cancelled, "the server was disconnected"))
	l.stop()
	l.workers.Wait()
}

// PID is the server's process id, or 0.
func (l *Link) PID() int {
	if l.process == nil {
		return 0
	}
	return l.process.PID()
}

// Starting reports that the process is known not to have read any of its input yet.
func (l *Link) Starting() bool { return l.process != nil && l.process.NeverRead() }

// Stderr returns the last lines that the process wrote there.
func (l *Link) Stderr(lines int) []string { return l.stderr.last(lines) }

// Stray returns the last of what arrived in place of messages, and how much of it there was.
func (l *Link) Stray(lines int) ([]string, int) { return l.stray.last(lines), l.stray.total() }

// Lines counts all the lines of Stderr and Stray so far.
func (l *Link) Lines() int { return l.stderr.total() + l.stray.total() }

// Output signals that Stderr or Stray has grown. Signals are merged.
func (l *Link) Output() <-chan struct{} { return l.output }

// note keeps a line of Stderr or Stray.
func (l *Link) note(kind string, raw []byte) {
	line := display.Printable(raw[:min(len(raw), maxLine)])
	if l.report(Event{Kind: kind, Text: line}); kind == Stderr {
		l.stderr.add(line)
	} else {
		l.stray.add(line)
	}
	select {
	case l.output <- struct{}{}:
	default:
	}
}

const (
	tailLines = 200
	// maxLine is where a line of output is cut, in bytes.
	maxLine = 8 << 10
)

// tail keeps the last lines of an endless stream.
type tail struct {
	mu    sync.Mutex
	lines []string
	count int
}

func (t *tail) add(line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.count++
	t.lines = append(t.lines[max(0, len(t.lines)+1-tailLines):], line)
}

func (t *tail) last(n int) []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.lines[max(0, len(t.lines)-n):])
}

func (t *tail) total() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.count
}
