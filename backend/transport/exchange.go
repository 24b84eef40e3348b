package transport

import (
	"context"
	"slices"
	"time"

	"mcpdesk/backend/fault"
)

// Request is what became of one message that was sent.
type Request struct {
	// ID is empty for a notification.
	ID     string
	Method string
	At     time.Time
	// Took is the time until the reply.
	Took time.Duration
	// Delivered is false if the server is known not to have acted on it.
	Delivered bool
	// Result or Error is the reply's member, as sent.
	Result, Error []byte
	// Failure says why there is no usable reply.
	Failure    *fault.Error
	HTTPStatus int
	RetryAfter time.Duration
	// InSession marks a request that named a session of an HTTP server.
	InSession bool
	// SessionLost marks a request that was refused because the server no longer knows the session.
	SessionLost bool
}

// request is a Request in progress, guarded by its link's mutex.
type request struct {
	Request
	exchange *Exchange
	trace    string
	// resumes counts the tries to get the rest of its stream after the event resumedFrom.
	resumes     int
	resumedFrom string
}

// Exchange collects the requests that the SDK sends under one context.
type Exchange struct {
	// Sending is told of each request as it takes its place on the wire, and Answered of each that gets a
	// reply, before the next message is read. Either may be nil. They are set before the context is used.
	Sending, Answered func(Request)

	link      *Link
	requests  []*request
	cancelled chan struct{}
}

type exchangeKey struct{}

// Exchange returns a context for one SDK call. Close the exchange afterwards.
func (l *Link) Exchange(ctx context.Context) (context.Context, *Exchange) {
	x := &Exchange{link: l, cancelled: make(chan struct{}, 1)}
	return context.WithValue(ctx, exchangeKey{}, x), x
}

func exchangeOf(ctx context.Context) *Exchange {
	x, _ := ctx.Value(exchangeKey{}).(*Exchange)
	return x
}

// Carries reports whether ctx is this exchange's, or derives from it.
func (x *Exchange) Carries(ctx context.Context) bool { return exchangeOf(ctx) == x }

// Last returns the latest request with one of the methods, or with any if none is given.
func (x *Exchange) Last(methods ...string) Request {
	x.link.mu.Lock()
	defer x.link.mu.Unlock()
	for _, r := range slices.Backward(x.requests) {
		if len(methods) == 0 || slices.Contains(methods, r.Method) {
			return r.Request
		}
	}
	return Request{}
}

// AwaitCancellation waits briefly for the SDK to tell the server that the
// request was given up, which it does in the background.
func (x *Exchange) AwaitCancellation() {
	timer := time.NewTimer(300 * time.Millisecond)
	defer timer.Stop()
	select {
	case <-x.cancelled:
	case <-x.link.Done():
	case <-timer.C:
	}
}

// Close stops waiting for replies.
func (x *Exchange) Close() {
	x.link.mu.Lock()
	defer x.link.mu.Unlock()
	for _, r := range x.requests {
		delete(x.link.pending, r.ID)
	}
}

// update changes a request under the link's mutex.
func (l *Link) update(r *request, change func(*Request)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&r.Request)
}

// latest returns the request that a resumed stream belongs to.
func (l *Link) latest(ctx context.Context) *request {
	l.mu.Lock()
	defer l.mu.Unlock()
	if x := exchangeOf(ctx); x != nil && len(x.requests) > 0 {
		return x.requests[len(x.requests)-1]
	}
	return &request{}
}
