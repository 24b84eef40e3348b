package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"mcpdesk/backend/fault"
)

// ProbeInterval is the time between two probes of a connected server.
const ProbeInterval = 10 * time.Second

const (
	minProbeGap  = 5 * time.Second
	probeTimeout = 5 * time.Second
	// slow is the latency from which a server counts as degraded.
	slow = time.Second
	// missesToOffline is the number of unanswered probes in a row that make a server offline.
	missesToOffline = 3
	samplesKept     = 60
	// relistGap keeps a storm of list_changed from becoming a storm of lists.
	relistGap = 250 * time.Millisecond
)

// Sample is one probe. At is in Unix milliseconds.
type Sample struct {
	At int64   `json:"at"`
	Ms float64 `json:"ms"`
	OK bool    `json:"ok"`
}

// Milliseconds returns a duration to the microsecond.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// health is what the probes found, guarded by the session's mutex.
type health struct {
	samples  []Sample
	latency  time.Duration
	answered bool
	misses   int
	probeErr *fault.Error
	probedAt time.Time
}

// watch returns when the life has ended.
func (s *Session) watch(l *life) {
	c := l.conn
	var workers sync.WaitGroup
	defer workers.Wait()
	if s.opts.Watch {
		workers.Go(func() { s.keepProbing(l) })
		workers.Go(func() {
			every(l.ctx, c.toolsChanged, relistGap, func() {
				// On failure the old list stays, and the probes tell what is wrong.
				_ = s.relist(l.ctx, l)
			})
		})
		workers.Go(func() { every(l.ctx, c.link.Output(), time.Second, s.opts.Changed) })
	}
	sdkEnded := make(chan error, 1)
	go func() { sdkEnded <- c.sdk.Wait() }()
	select {
	case <-l.ctx.Done():
	case <-c.link.Done():
		l.end(c.link.Err())
	case err := <-sdkEnded:
		if c.link.Err() != nil {
			l.end(c.link.Err())
		}
		l.end(fault.New(fault.Network, "the session with the server ended: %v", err))
	}
}

// every calls do for signals, with at least gap between two calls, until ctx ends.
func every(ctx context.Context, signals <-chan struct{}, gap time.Duration, do func()) {
	for {
		select {
		case <-signals:
			do()
		case <-ctx.Done():
			return
		}
		if !sleep(ctx, gap) {
			return
		}
	}
}

func sleep(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}

func (s *Session) keepProbing(l *life) {
	s.mu.Lock()
	next := s.probedAt.Add(minProbeGap)
	s.mu.Unlock()
	for sleep(l.ctx, time.Until(next)) {
		next = time.Now().Add(ProbeInterval)
		s.probe(l.ctx, l)
	}
}

// Probe measures a connected server once, for a caller that does not watch. It never connects.
func (s *Session) Probe(ctx context.Context) {
	s.mu.Lock()
	l := s.life
	up := l != nil && l.conn != nil
	s.mu.Unlock()
	if up {
		s.probe(ctx, l)
	}
}

func (s *Session) probe(ctx context.Context, l *life) {
	c, began := l.conn, time.Now()
	method := "ping"
	if c.modern() {
		method = methodDiscover
	}
	r, err := c.request(ctx, method, min(c.timeout, probeTimeout), func(ctx context.Context, _ func()) error {
		if !c.modern() {
			return c.sdk.Ping(ctx, nil)
		}
		_, err := c.sdk.Discover(ctx, nil)
		return err
	})
	took := time.Since(began)
	switch {
	case ctx.Err() != nil || l.ctx.Err() != nil || c.link.Err() != nil:
		return
	// Servers on the reference SDK's examples answer 400 to a session that they do not know.
	case r.SessionLost, r.HTTPStatus == 400 && s.hasAnswered():
		s.retire(l, errSessionLost)
		return
	case err != nil && err.Code == fault.RPCError:
		// Even "method not found" is an answer.
		err = nil
	}
	if err != nil {
		c.record(traced(ctx), Record{Request: r, Err: err}, began)
	}
	if s.keepSample(l, began, took, r.Result != nil, err) {
		s.opts.Changed()
	} else {
		s.opts.Sampled()
	}
}

// keepSample reports whether the probe was the first, or changed the state.
func (s *Session) keepSample(l *life, began time.Time, took time.Duration, hadResult bool, err *fault.Error) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life != l {
		return false
	}
	before, _ := s.verdict(l)
	s.probedAt, s.probeErr = began, err
	kept := s.samples[max(0, len(s.samples)+1-samplesKept):]
	s.samples = append(slices.Clip(kept), Sample{began.UnixMilli(), Milliseconds(took), err == nil})
	if s.misses++; err == nil {
		s.misses, s.latency = 0, took
		s.answered = s.answered || hadResult
	} else if l.calls == 0 && (err.Code == fault.PortClosed || err.Code.ExitStatus() == fault.ExitRefused || err.Code != fault.Timeout && s.misses >= missesToOffline && s.answered) {
		// A process that only keeps silent is left alone: it may be busy, or in a debugger.
		l.end(err)
	}
	after, _ := s.verdict(l)
	return after != before || len(kept) == 0
}

// hasAnswered reports whether the server is known to have a result for a probe.
func (s *Session) hasAnswered() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.answered
}
