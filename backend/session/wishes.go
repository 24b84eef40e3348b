package session

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
)

// wishes are what the user asked of the server for longer than one connection.
type wishes struct {
	// subscribed is replaced, never changed.
	subscribed []string
	logLevel   string
}

// restore tells a new connection the wishes. A refusal shows in the history, and stops nothing.
func (c *conn) restore(ctx context.Context, w wishes) {
	if w.logLevel != "" {
		_ = c.setLogLevel(ctx, w.logLevel)
	}
	for _, uri := range w.subscribed {
		_ = c.subscribe(ctx, uri, true)
	}
}

// wish applies a wish to the connection, and keeps it if the server agrees.
func (s *Session) wish(ctx context.Context, apply func(*conn) *fault.Error, keep func()) *fault.Error {
	l, err := s.acquire(ctx, false)
	if err != nil {
		return err
	}
	defer s.release(l)
	if err = apply(l.conn); err == nil {
		s.change(l, keep)
	}
	return err
}

// Subscribe starts or stops following a resource, also after reconnecting.
func (s *Session) Subscribe(ctx context.Context, uri string, on bool) *fault.Error {
	return s.wish(ctx, func(c *conn) *fault.Error { return c.subscribe(ctx, uri, on) }, func() {
		s.subscribed = slices.DeleteFunc(slices.Clone(s.subscribed), func(other string) bool { return other == uri })
		if on {
			s.subscribed = append(s.subscribed, uri)
		}
	})
}

func (c *conn) subscribe(ctx context.Context, uri string, on bool) *fault.Error {
	if !gjson.Get(c.info.CapabilitiesJSON, "resources.subscribe").Bool() {
		return fault.New(fault.Usage, "the server does not offer subscriptions").WithHint("read the resource again to see a change")
	}
	op := operation{method: "resources/subscribe", name: uri, send: func(ctx context.Context, sdk *mcp.ClientSession, _ mcp.Meta) error {
		if on {
			return sdk.Subscribe(ctx, &mcp.SubscribeParams{URI: uri})
		}
		return sdk.Unsubscribe(ctx, &mcp.UnsubscribeParams{URI: uri})
	}}
	if !on {
		op.method = "resources/unsubscribe"
	}
	if c.modern() {
		// The SDK opens or closes a subscriptions/listen in the background.
		return fault.From(op.send(ctx, c.sdk, nil))
	}
	return c.performOnce(ctx, op)
}

// LogLevels are the protocol's, from the most talkative.
var LogLevels = []string{"debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"}

// SetLogLevel chooses the least level that the server is to send, also after reconnecting.
func (s *Session) SetLogLevel(ctx context.Context, level string) *fault.Error {
	if !slices.Contains(LogLevels, level) {
		return fault.New(fault.Usage, "%q is not a log level", level).WithHint("use debug, info, notice, warning, error, critical, alert or emergency")
	}
	return s.wish(ctx, func(c *conn) *fault.Error { return c.setLogLevel(ctx, level) }, func() { s.logLevel = level })
}

//nolint:staticcheck // Logging is deprecated, but servers use it.
func (c *conn) setLogLevel(ctx context.Context, level string) *fault.Error {
	// In the modern era the level travels with each request.
	if c.logLevel.Store(&level); c.modern() {
		return nil
	}
	return c.performOnce(ctx, operation{method: "logging/setLevel", name: level, send: func(ctx context.Context, sdk *mcp.ClientSession, _ mcp.Meta) error {
		return sdk.SetLoggingLevel(ctx, &mcp.SetLoggingLevelParams{Level: mcp.LoggingLevel(level)})
	}})
}

func (c *conn) performOnce(ctx context.Context, op operation) *fault.Error {
	ctx = traced(ctx)
	r, err := c.perform(ctx, op)
	c.record(ctx, Record{Request: r, Name: op.name, Err: err}, r.At)
	return err
}
