package desk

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

// crowd is the number of notices of probes in a round, three for each server, past which they are given together.
const crowd = 24

// probeNotices counts the notices of this round, and knows whether the last one had a crowd.
type probeNotices struct {
	count   atomic.Int32
	crowded atomic.Bool
}

// notifyOfProbe leaves a crowd's probes to the end of the round, or they would keep the page drawing.
func (d *Desk) notifyOfProbe(topic string) {
	if d.probes.count.Add(1) <= crowd && !d.probes.crowded.Load() {
		d.notify(topic)
	}
}

// endRound reports whether notices were held back.
func (n *probeNotices) endRound() bool {
	crowded := n.count.Swap(0) > crowd
	return n.crowded.Swap(crowded) || crowded
}

func (d *Desk) measureSoon() {
	select {
	case d.measure <- struct{}{}:
	default:
	}
}

// keepMeasuring measures all servers together, so that the process table is read once a round.
func (d *Desk) keepMeasuring() {
	ticker := time.NewTicker(session.ProbeInterval)
	defer ticker.Stop()
	for {
		onlyNew := false
		select {
		case <-d.ctx.Done():
			return
		case <-ticker.C:
		case <-d.measure:
			onlyNew = true
		}
		running := map[int]*server{}
		d.mu.Lock()
		for _, s := range d.servers {
			if pid := s.Status().PID; pid != 0 && (!onlyNew || pid != s.usage.pid) {
				running[pid] = s
			}
		}
		d.mu.Unlock()
		if len(running) > 0 {
			d.measureAll(running)
		}
		if !onlyNew && d.probes.endRound() {
			d.notify("servers", "traffic")
		}
	}
}

func (d *Desk) measureAll(running map[int]*server) {
	measured, now := process.Measure(slices.Collect(maps.Keys(running))), time.Now()
	d.mu.Lock()
	for pid, s := range running {
		next := usage{Usage: measured[pid], pid: pid, at: now}
		if last := s.usage; last.pid == pid {
			next.percent = max(0, 100*float64(next.CPU-last.CPU)/float64(now.Sub(last.at)+1))
		}
		s.usage = next
	}
	d.mu.Unlock()
	d.notify("servers")
}
