package relay

import (
	"bufio"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// maxUnread is how much a reader may have left to take before nothing more is fetched for it.
	maxUnread = 4 << 20
	// lastWrite is how long a reader that takes nothing is waited for at the end.
	lastWrite = 2 * time.Second
	chunk     = 64 << 10
)

// outbox writes lines in the order in which they are added. Adding never waits for the reader.
type outbox struct {
	mu    sync.Mutex
	parts [][]byte
	// unread is the number of bytes that have not been written yet.
	unread atomic.Int64

	added, closing, closed chan struct{}
}

// newOutbox calls broken if a write fails.
func newOutbox(to io.Writer, broken func()) *outbox {
	o := &outbox{added: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	go func() {
		defer close(o.closed)
		if o.keepWriting(bufio.NewWriterSize(to, chunk)) != nil {
			broken()
		}
	}()
	return o
}

// add queues one line, which is made of the parts.
func (o *outbox) add(parts ...[]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, part := range append(parts, []byte("\n")) {
		o.parts = append(o.parts, part)
		o.unread.Add(int64(len(part)))
	}
	select {
	case o.added <- struct{}{}:
	default:
	}
}

func (o *outbox) isBehind() bool { return o.unread.Load() > maxUnread }

func (o *outbox) keepWriting(w *bufio.Writer) error {
	for {
		select {
		case <-o.added:
			if err := o.writeAll(w); err != nil {
				return err
			}
		case <-o.closing:
			return o.writeAll(w)
		}
	}
}

func (o *outbox) writeAll(w *bufio.Writer) error {
	o.mu.Lock()
	parts := o.parts
	o.parts = nil
	o.mu.Unlock()
	for i, part := range parts {
		parts[i] = nil
		for piece := range slices.Chunk(part, chunk) {
			if _, err := w.Write(piece); err != nil {
				return err
			}
			o.unread.Add(-int64(len(piece)))
		}
	}
	return w.Flush()
}

// close waits for the rest to be written, for as long as the reader keeps taking some.
func (o *outbox) close() {
	close(o.closing)
	for {
		before := o.unread.Load()
		select {
		case <-o.closed:
			return
		case <-time.After(lastWrite):
		}
		if o.unread.Load() >= before {
			return
		}
	}
}
