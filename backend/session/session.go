// Package session is one server's life: it connects, probes, reconnects, drains and calls.
package session

import (
	"context"
	"sync"
	"time"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

// Options are a session's surroundings. The functions are called from any goroutine.
type Options struct {
	// Resolve says how to reach the server. It is asked before each connection.
	Resolve func(context.Context) (transport.Spec, error)
	// Watch probes the server, follows its tool list and reconnects after a drop.
	Watch bool
	// Version is ours, as servers are told it.
	Version string
	// Changed follows a change of the status, and ToolsChanged one of the tools.
	// Neither may call the session.
	Changed, ToolsChanged func()
	// Sampled follows, in place of Changed, a probe that left the state as it was.
	Sampled func()
	// Listed receives each list of tools that the server sends.
	Listed func(*catalog.Tools)
	// Heard follows a notification that the "resources" or the "prompts" changed, or
	// with a URI that one "resource" did.
	Heard func(what, uri string)
	// Record is told of each request when it has ended, but not of probes that succeed.
	Record func(Record)
	// Ask puts a server's question to a person. Without it, servers are not offered that.
	Ask func(context.Context, Question) (Answer, error)
}

// The causes for which a connection is ended on purpose.
var (
	errDisconnected = fault.New(fault.Cancelled, "the server was disconnected")
	errRedefined    = fault.New(fault.Cancelled, "the server's settings changed")
	errSessionLost  = fault.New(fault.Cancelled, "the server no longer knows the session")
)

// Session is safe for concurrent use. It starts nothing until it is asked to connect or call.
type Session struct {
	opts Options

	mu     sync.Mutex
	closed bool
	// life is the connection that is being made or is up. previous is closed once the one before has ended.
	life     *life
	previous <-chan struct{}
	// err is why there is no connection although one was wanted.
	err *fault.Error
	recovery
	health
	// These outlast a connection.
	link  *transport.Link
	info  Info
	tools *catalog.Tools
	wishes
}

// life is one connection, from its dial until its process is gone.
type life struct {
	ctx context.Context
	end context.CancelCauseFunc
	// ready is closed when conn or err is set, and done when all has ended.
	ready, done chan struct{}
	conn        *conn
	err         *fault.Error
	since       time.Time

	listing sync.Mutex
	users   sync.WaitGroup
	// calls counts the users under the session's mutex. Once retiring is set, no
	// user is added, and the last one to leave ends the life with that cause.
	calls    int
	retiring *fault.Error
}

// New returns an idle session.
func New(opts Options) *Session {
	if opts.Listed == nil {
		opts.Listed = func(*catalog.Tools) {}
	}
	for _, callback := range []*func(){&opts.Changed, &opts.ToolsChanged, &opts.Sampled} {
		if *callback == nil {
			*callback = func() {}
		}
	}
	if opts.Heard == nil {
		opts.Heard = func(string, string) {}
	}
	none := make(chan struct{})
	close(none)
	return &Session{opts: opts, previous: none}
}

// Connect waits until the server is online. If ctx ends first, connecting goes on.
func (s *Session) Connect(ctx context.Context) error { return s.ensure(ctx, true) }

// Start is Connect without the wait.
func (s *Session) Start() {
	if l, joined, _ := s.join(true); joined {
		s.release(l)
	}
}

// Ensure is Connect for a caller that only needs the server: one that keeps failing fails it at once.
func (s *Session) Ensure(ctx context.Context) error { return s.ensure(ctx, false) }

func (s *Session) ensure(ctx context.Context, insist bool) error {
	l, err := s.acquire(ctx, insist)
	if err != nil {
		return err
	}
	s.release(l)
	return nil
}

// acquire returns a life that is up, and keeps it from retiring until it is released.
func (s *Session) acquire(ctx context.Context, insist bool) (*life, *fault.Error) {
	for {
		l, joined, err := s.join(insist)
		if err != nil {
			return nil, err
		}
		wait := l.done
		if joined {
			wait = l.ready
		}
		select {
		case <-wait:
			if joined && l.err == nil {
				return l, nil
			}
			if joined && l.err != errRedefined {
				err = l.err
			} else if fault.From(context.Cause(l.ctx)) == errDisconnected {
				err = errDisconnected
			}
		case <-ctx.Done():
			err = fault.From(context.Cause(ctx))
		}
		if joined {
			s.release(l)
		}
		if err != nil {
			return nil, err
		}
	}
}

// join returns the current life, which it begins if there is none. One that is ending is not joined.
func (s *Session) join(insist bool) (l *life, joined bool, err *fault.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return nil, false, errDisconnected
	case s.life == nil && !insist && s.failingFast():
		return nil, false, s.err
	case s.life == nil:
		if s.retry == nil {
			s.failures = 0
		}
		s.begin()
	case s.life.retiring != nil || s.life.ctx.Err() != nil || s.life.conn != nil && s.life.conn.link.Err() != nil:
		return s.life, false, nil
	}
	s.life.calls++
	s.life.users.Add(1)
	return s.life, true, nil
}

func (s *Session) release(l *life) {
	s.mu.Lock()
	defer s.mu.Unlock()
	l.users.Done()
	if l.calls--; l.calls == 0 && l.retiring != nil {
		l.end(l.retiring)
	}
}

// retire replaces a connection once its running calls have finished.
func (s *Session) retire(l *life, cause *fault.Error) {
	s.change(l, func() {
		if l.retiring != errRedefined {
			l.retiring = cause
		}
		if l.calls == 0 || l.conn == nil {
			l.end(cause)
		}
	})
}

// change applies an update unless l has been replaced, and reports it.
func (s *Session) change(l *life, update func()) {
	s.mu.Lock()
	if s.life == l {
		update()
	}
	s.mu.Unlock()
	s.opts.Changed()
}

// Restart makes new settings or secrets take effect, after the running calls.
// A server that had failed is tried again; an idle one stays idle.
func (s *Session) Restart() {
	s.mu.Lock()
	l := s.life
	if l == nil {
		s.forget()
		if s.err != nil {
			s.begin()
		}
	}
	s.mu.Unlock()
	if l != nil {
		s.retire(l, errRedefined)
	}
	s.opts.ToolsChanged()
}

// forget drops what was learned under settings that no longer hold.
func (s *Session) forget() {
	s.failures, s.link, s.info, s.tools, s.health = 0, nil, Info{}, nil, health{}
}

// Disconnect cancels the running calls and makes the session idle. The channel
// is closed once the server's processes are gone.
func (s *Session) Disconnect() <-chan struct{} {
	defer s.opts.Changed()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life != nil {
		s.life.end(errDisconnected)
	}
	s.cancelRetry()
	s.life, s.err, s.failures = nil, nil, 0
	return s.previous
}

// Close is Disconnect for good.
func (s *Session) Close() <-chan struct{} {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	return s.Disconnect()
}

// begin starts a new life. The mutex is held.
func (s *Session) begin() {
	s.cancelRetry()
	l := &life{ready: make(chan struct{}), done: make(chan struct{})}
	l.ctx, l.end = context.WithCancelCause(context.Background())
	go s.live(l, s.previous)
	s.life, s.previous = l, l.done
}

func (s *Session) live(l *life, previous <-chan struct{}) {
	defer close(l.done)
	s.opts.Changed()
	// The old process may hold a port or a lock that the new one needs.
	<-previous
	var c *conn
	var tools *catalog.Tools
	spec, unresolved := s.opts.Resolve(l.ctx)
	err := fault.From(unresolved)
	if err == nil && l.ctx.Err() == nil {
		spec.Listen = s.opts.Watch
		c, tools, err = s.dial(l.ctx, spec)
	}
	if l.ctx.Err() != nil {
		err = fault.From(context.Cause(l.ctx))
	}
	if c != nil {
		defer c.close()
	}
	if l.err = err; err != nil {
		s.ended(l, err)
		close(l.ready)
		return
	}

	s.mu.Lock()
	l.conn, l.since = c, time.Now()
	wanted := s.wishes
	if s.life == l {
		s.err, s.info, s.tools, s.misses, s.probeErr = nil, c.info, tools, 0, nil
	}
	s.mu.Unlock()
	c.restore(l.ctx, wanted)
	close(l.ready)
	s.opts.Changed()
	s.opts.ToolsChanged()
	s.opts.Heard("resources", "")
	s.opts.Heard("prompts", "")
	s.opts.Listed(tools)

	s.watch(l)
	s.ended(l, fault.From(context.Cause(l.ctx)))
	l.users.Wait()
}
