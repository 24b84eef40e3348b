package relay

import (
	"io"

	"mcpdesk/backend/secret"
	"mcpdesk/backend/transport"
)

// Log is the launcher's stderr. Lines are dropped while nobody reads it, so that the server is never held up.
type Log struct {
	// Masker is set before the first line.
	Masker *secret.Masker

	outbox *outbox
}

// NewLog returns a log that has to be closed.
func NewLog(to io.Writer) *Log { return &Log{outbox: newOutbox(to, func() {})} }

// Observe passes on what a server writes beside its messages.
func (l *Log) Observe(_ string, event transport.Event) {
	if event.Kind == transport.Stderr || event.Kind == transport.Stray {
		l.add(event.Text)
	}
}

func (l *Log) add(line string) {
	if !l.outbox.isBehind() {
		l.outbox.add([]byte(l.Masker.Text(line)))
	}
}

// Remark adds a line of MCP Desk's own.
func (l *Log) Remark(text string) { l.add(signature + text) }

// Close waits briefly for the last lines to be written.
func (l *Log) Close() { l.outbox.close() }
