package traffic

import (
	"slices"

	"mcpdesk/backend/transport"
)

const (
	// maxSteps bounds a timeline. A longer one keeps its start and its end.
	maxSteps = 200
	// aftermath is how many events after an unanswered request are searched for what became of its process.
	aftermath = 2000
)

// span holds the numbers of an operation's first and last event.
type span struct{ first, last int }

// Timeline returns the events of one operation, with what its server sent or wrote meanwhile.
func (l *Log) Timeline(trace string) []Row {
	steps := l.steps(trace)
	if len(steps) > maxSteps {
		steps = slices.Delete(steps, maxSteps/2, len(steps)-maxSteps/2)
	}
	return l.rows(steps)
}

func (l *Log) steps(trace string) (steps []*event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	within, isKept := l.spans[trace]
	if !isKept {
		return nil
	}
	bySeq := func(e *event, seq int) int { return e.seq - seq }
	from, _ := slices.BinarySearchFunc(l.events, within.first, bySeq)
	to, _ := slices.BinarySearchFunc(l.events, within.last, bySeq)
	last := l.events[to]
	isBeside := func(e *event) bool {
		return e.server == last.server && e.Trace == "" && e.HTTP == nil && !IsProbe(e.Event)
	}
	for _, e := range l.events[from : to+1] {
		if e.Trace == trace || isBeside(e) {
			steps = append(steps, e)
		}
	}
	if isUnanswered := last.Kind == transport.Sent && last.ID != "" && !last.Reply; !isUnanswered {
		return steps
	}
	for _, e := range l.events[to+1 : min(to+1+aftermath, len(l.events))] {
		if !isBeside(e) {
			continue
		}
		steps = append(steps, e)
		if e.Kind == transport.Note {
			break
		}
	}
	return steps
}
