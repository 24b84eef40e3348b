package desk

import (
	"maps"
	"slices"
	"time"

	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// usage is the latest measurement of a server's processes.
type usage struct {
	transport.Usage
	pid     int
	at      time.Time
	percent float64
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
		if len(running) == 0 {
			continue
		}
		measured, now := transport.Measure(slices.Collect(maps.Keys(running))), time.Now()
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
}
