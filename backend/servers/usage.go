package servers

import (
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"mcpdesk/backend/process"
	"mcpdesk/backend/session"
)

// usage is the latest measurement of a server's processes.
type usage struct {
	process.Usage
	pid     int
	at      time.Time
	percent float64
}

// manyNotices is the number of notices of probes in a round, three for each server, past which they are given together.
const manyNotices = 24

// probeNotices counts the notices of this round, and knows whether the last one had many.
type probeNotices struct {
	count   atomic.Int32
	crowded atomic.Bool
}

// notifyOfProbe leaves the probes of many servers to the end of the round, or they would keep the page drawing.
func (s *Set) notifyOfProbe(topic string) {
	if s.probes.count.Add(1) <= manyNotices && !s.probes.crowded.Load() {
		s.opts.Notify(topic)
	}
}

// endRound reports whether notices were held back.
func (n *probeNotices) endRound() bool {
	crowded := n.count.Swap(0) > manyNotices
	return n.crowded.Swap(crowded) || crowded
}

func (s *Set) measureSoon() {
	select {
	case s.measure <- struct{}{}:
	default:
	}
}

// keepMeasuring measures all servers together, so that the process table is read once a round.
func (s *Set) keepMeasuring() {
	ticker := time.NewTicker(session.ProbeInterval)
	defer ticker.Stop()
	for {
		onlyNew := false
		select {
		case <-s.ctx.Done():
			return
		case <-ticker.C:
		case <-s.measure:
			onlyNew = true
		}
		running := map[int]*server{}
		s.mu.Lock()
		for _, each := range s.servers {
			if pid := each.Status().PID; pid != 0 && (!onlyNew || pid != each.usage.pid) {
				running[pid] = each
			}
		}
		s.mu.Unlock()
		if len(running) > 0 {
			s.measureAll(running)
		}
		if !onlyNew && s.probes.endRound() {
			s.opts.Notify("servers", "traffic")
		}
	}
}

func (s *Set) measureAll(running map[int]*server) {
	measured := process.Measure(slices.Collect(maps.Keys(running)))
	now := time.Now()
	s.mu.Lock()
	for pid, each := range running {
		next := usage{Usage: measured[pid], pid: pid, at: now}
		if last := each.usage; last.pid == pid {
			next.percent = max(0, 100*float64(next.CPU-last.CPU)/float64(now.Sub(last.at)+1))
		}
		each.usage = next
	}
	s.mu.Unlock()
	s.opts.Notify("servers")
}
