package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

const (
	// maxIdlePages is how many pages in a row may bring nothing new.
	maxIdlePages = 100
	maxListBytes = 4 * transport.MaxMessage
)

// listing is one paged list.
type listing struct {
	method string
	// capability is the one under which a server declares the list.
	capability string
	ask        func(ctx context.Context, cursor string) error
	// add takes a page, and returns the length of the list so far.
	add func(page []byte) (int, error)
}

// pages reads a whole list. One that breaks off keeps its earlier pages, with a warning.
func (c *conn) pages(ctx context.Context, list listing) (warnings []string, _ *fault.Error) {
	incomplete := func(format string, args ...any) ([]string, *fault.Error) {
		return []string{"the list of " + list.capability + " may be incomplete: " + fmt.Sprintf(format, args...)}, nil
	}
	// Some servers have a list without saying so, so they are asked all the same.
	declared := gjson.Get(c.info.CapabilitiesJSON, list.capability).Exists()
	timeout := c.timeout
	if !declared {
		timeout = min(timeout, 2*time.Second)
	}
	ctx = traced(ctx)
	seen := map[string]bool{}
	for cursor, idle, size, length := "", 0, 0, 0; ; {
		page, err := c.page(ctx, list, cursor, timeout)
		before := length
		if err == nil {
			var malformed error
			length, malformed = list.add(page)
			err = fault.From(malformed)
		}
		if size += len(page); size > maxListBytes {
			err = fault.New(fault.ReplyTooLarge, "the list is larger than %d MiB, which is the limit", maxListBytes>>20)
		}
		switch {
		case err == nil:
		case c.link.Err() != nil || ctx.Err() != nil || err.Code == fault.ReplyTooLarge || err.Code.ExitStatus() == fault.ExitRefused:
			return nil, err
		case cursor != "":
			return incomplete("%s", err.Message)
		case !declared || err.RPCCode == jsonrpc.CodeMethodNotFound:
			return nil, nil
		default:
			return nil, err
		}
		if idle++; length > before {
			idle = 0
		}
		switch cursor = gjson.GetBytes(page, "nextCursor").String(); {
		case cursor == "":
			return nil, nil
		case seen[cursor]:
			return incomplete("the server repeats a cursor")
		case idle >= maxIdlePages:
			return incomplete("%d pages in a row had nothing new", idle)
		}
		seen[cursor] = true
	}
}

func (c *conn) page(ctx context.Context, list listing, cursor string, timeout time.Duration) ([]byte, *fault.Error) {
	for retries, began := 0, time.Now(); ; retries++ {
		r, err := c.request(ctx, list.method, timeout, func(ctx context.Context, _ func()) error { return list.ask(ctx, cursor) })
		if err == nil || !transient(err) || c.link.Err() != nil || !pause(ctx, retries, r) {
			c.record(ctx, Record{Request: r, Retries: retries, Err: err}, began)
			return r.Result, err
		}
	}
}

func (c *conn) listTools(ctx context.Context) (*catalog.Tools, *fault.Error) {
	tools := &catalog.Tools{}
	// The SDK is shown the tools that ask for headers, and returns those that may.
	var accepted []*mcp.Tool
	var badHeaders func(*catalog.Tool) bool
	if c.modern() && c.info.Transport == config.HTTP {
		badHeaders = func(t *catalog.Tool) bool {
			return transport.AsksForHeaders(t.JSON) && !slices.ContainsFunc(accepted, func(ok *mcp.Tool) bool { return ok.Name == t.Name })
		}
	}
	warnings, err := c.pages(ctx, listing{
		method: "tools/list", capability: "tools",
		ask: func(ctx context.Context, cursor string) error {
			result, err := c.sdk.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
			if err == nil {
				accepted = result.Tools
			}
			return err
		},
		add: func(page []byte) (int, error) {
			err := tools.AddPage(page, badHeaders)
			return tools.Len(), err
		},
	})
	if err != nil {
		return nil, err
	}
	tools.Warnings = append(tools.Warnings, warnings...)
	return tools, nil
}

// keepListening opens subscriptions/listen again when it ends, which the SDK does not.
func (c *conn) keepListening(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		for delay := firstRetry; ; delay = min(2*delay, lastRetry) {
			opened := time.Now()
			result, err := next(ctx, method, req)
			if method != "subscriptions/listen" {
				return result, err
			}
			if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeMethodNotFound {
				return result, err
			}
			if time.Since(opened) > lastRetry {
				delay = firstRetry
			}
			if !sleep(ctx, jitter(delay)) {
				return result, err
			}
			c.interrupted.Store(true)
		}
	}
}

// catchUp reads the lists again once the server has acknowledged a new stream, as a change may have come in between.
func (c *conn) catchUp(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if method == "notifications/subscriptions/acknowledged" && c.interrupted.Load() {
			c.signalToolsChanged()
			c.listChanged("resources")
			c.listChanged("prompts")
		}
		return next(ctx, method, req)
	}
}

// RefreshTools connects if need be, and lists the tools again.
func (s *Session) RefreshTools(ctx context.Context) error {
	l, err := s.acquire(ctx, true)
	if err != nil {
		return err
	}
	defer s.release(l)
	if err := s.relist(ctx, l); err != nil {
		return err
	}
	return nil
}

func (s *Session) relist(ctx context.Context, l *life) *fault.Error {
	l.listing.Lock()
	defer l.listing.Unlock()
	tools, err := l.conn.listTools(ctx)
	if err == nil {
		s.change(l, func() { s.tools = tools })
		s.opts.ToolsChanged()
		s.opts.Listed(tools)
	}
	return err
}
