package session

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

// DefaultTimeout bounds the wait for an answer or for progress.
const DefaultTimeout = 20 * time.Second

// Info is what a server said of itself. The JSON texts are as sent.
type Info struct {
	// Transport is the one in use, which an entry need not state.
	Transport        string
	ProtocolVersion  string
	ServerInfoJSON   string
	CapabilitiesJSON string
	Instructions     string
}

// conn is one SDK session over one link.
type conn struct {
	link    *transport.Link
	sdk     *mcp.ClientSession
	info    Info
	timeout time.Duration
	// life ends the requests in flight, with its cause as their error.
	life context.Context

	toolsChanged chan struct{}
	// interrupted is set once a subscriptions/listen stream has ended.
	interrupted atomic.Bool
	// progress holds a func(Progress) for each progress token in use.
	progress sync.Map
	opts     Options
	// lists holds the *catalog.Items of each kind that has been read.
	lists    sync.Map
	logLevel atomic.Pointer[string]
	// asking counts the questions that wait for a person, and answeredAt is when one last ended.
	asking     atomic.Int32
	answeredAt atomic.Pointer[time.Time]
}

func (c *conn) modern() bool { return c.info.ProtocolVersion >= firstModern }

func (c *conn) close() {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		if c.sdk != nil {
			_ = c.sdk.Close() // a server that refuses the goodbye is gone for us all the same
		}
	}()
	select {
	case <-closed:
	case <-time.After(1500 * time.Millisecond):
	}
	c.link.Close()
	<-closed
}

// request runs one SDK call and returns its reply as sent. send may call alive
// to start the timeout anew.
func (c *conn) request(
	ctx context.Context, method string, timeout time.Duration, send func(ctx context.Context, alive func()) error,
) (transport.Request, *fault.Error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer context.AfterFunc(c.life, func() { cancel(context.Cause(c.life)) })()
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	ended := make(chan struct{})
	defer close(ended)
	go func() {
		for {
			select {
			case <-ended:
				return
			case <-timer.C:
			}
			if wait := c.graceForPerson(timeout); wait > 0 {
				timer.Reset(wait)
			} else {
				cancel(fault.New(fault.Timeout, "no answer to %s within %s", method, timeout))
			}
		}
	}()
	ctx, exchange := c.link.Exchange(ctx)
	defer exchange.Close()

	err := send(ctx, func() { timer.Reset(timeout) })
	r := exchange.Last(method)
	if r.Result != nil && !transport.NeedsInput(gjson.ParseBytes(r.Result)) {
		cancelSoon(cancel)
		return r, nil
	}
	defer cancel(nil)
	if ctx.Err() != nil && r.Delivered {
		exchange.AwaitCancellation()
	}
	return r, c.explain(ctx, r, err)
}

// cancelSoon leaves time to read the end of an HTTP reply; cutting it short would cost the connection.
func cancelSoon(cancel context.CancelCauseFunc) { time.AfterFunc(time.Second, func() { cancel(nil) }) }

// RPCFault describes the error that a server answered a method with.
func RPCFault(method string, reply gjson.Result) *fault.Error {
	err := fault.New(fault.RPCError, "the server answered %s with error %s: %s",
		method, cmp.Or(reply.Get("code").Raw, "(no code)"), cmp.Or(reply.Get("message").String(), reply.Raw))
	err.RPCCode, err.Detail = reply.Get("code").Int(), reply.Get("data").Raw
	return err
}

// explain picks the most telling account of a request that has no result.
func (c *conn) explain(ctx context.Context, r transport.Request, sdkErr error) *fault.Error {
	var err *fault.Error
	switch {
	case r.Error != nil && r.Failure == nil:
		if err = RPCFault(r.Method, gjson.ParseBytes(r.Error)); r.HTTPStatus >= 300 {
			err.HTTPStatus = r.HTTPStatus
		}
		return err
	case c.link.Err() != nil && ctx.Err() == nil:
		return c.link.Err()
	case ctx.Err() != nil:
		err = fault.From(context.Cause(ctx))
	case r.Failure != nil:
		err = r.Failure
	case r.Result != nil && transport.NeedsInput(gjson.ParseBytes(r.Result)):
		for errors.Unwrap(sdkErr) != nil {
			sdkErr = errors.Unwrap(sdkErr)
		}
		if c.opts.Ask == nil {
			sdkErr = errors.New("nobody is there to ask")
		}
		err = fault.New(fault.InputNeeded, "the server asks for further input, and did not get it: %v", sdkErr)
		err.Detail = gjson.GetBytes(r.Result, "inputRequests").Raw
		return err
	default:
		err = fault.New(fault.Protocol, "the server broke the protocol: %v", sdkErr)
	}
	if err.Code == fault.Cancelled {
		own := *err
		return &own
	}
	return c.link.WithOutput(err)
}
