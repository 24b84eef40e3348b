package transport

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	// largeMessage is the size from which the HTTP replies of a link are read one after the other.
	largeMessage = 1 << 20
	// largePatience is how long one waits for another that the server is slow to send.
	largePatience = time.Second
)

// pacer keeps a link from filling the memory with messages that [Spec.Behind] says nobody is ready for.
type pacer struct {
	// pauses counts the times that reading has waited.
	pauses    atomic.Int64
	largeTurn chan struct{}
}

// pace waits until there is room for more messages, or ctx ends.
func (l *Link) pace(ctx context.Context) {
	for l.spec.Behind != nil && l.spec.Behind() && ctx.Err() == nil {
		l.pauses.Add(1)
		closesWithin(ctx.Done(), 5*time.Millisecond)
	}
}

// paced returns the body of a response, to be read at the pace of whoever gets the messages.
func (l *Link) paced(ctx context.Context, resp *http.Response) io.ReadCloser {
	if l.spec.Behind == nil {
		return resp.Body
	}
	return &pacedBody{ReadCloser: resp.Body, link: l, ctx: ctx, isStream: mediaTypeOf(resp) == eventStream}
}

type pacedBody struct {
	io.ReadCloser
	link     *Link
	ctx      context.Context
	isStream bool
	// size is how much of the present message has been read.
	size    int
	hasTurn atomic.Bool
}

func (b *pacedBody) Read(p []byte) (int, error) {
	if b.size == 0 {
		b.endTurn()
	}
	b.link.pace(b.ctx)
	n, err := b.ReadCloser.Read(p[:min(len(p), largeMessage)])
	wasLarge := b.size >= largeMessage
	b.size += n
	switch {
	case b.isStream && bytes.IndexByte(p[:n], '\n') >= 0:
		b.size = 0
	case !wasLarge && b.size >= largeMessage:
		b.awaitTurn()
	}
	return n, err
}

// awaitTurn waits for the large message before this one, unless it is the server that holds that one up.
func (b *pacedBody) awaitTurn() {
	for {
		select {
		case b.link.largeTurn <- struct{}{}:
			b.hasTurn.Store(true)
			return
		case <-b.ctx.Done():
			return
		case <-time.After(largePatience):
			if !b.link.spec.Behind() {
				return
			}
		}
	}
}

func (b *pacedBody) endTurn() {
	if b.hasTurn.Swap(false) {
		<-b.link.largeTurn
	}
}

func (b *pacedBody) Close() error {
	defer b.endTurn()
	return b.ReadCloser.Close()
}
