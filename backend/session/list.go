package session

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

const (
	// maxIdlePages is how many pages in a row may bring no new tool.
	maxIdlePages = 100
	maxListBytes = 4 * transport.MaxMessage
)

// listTools reads all pages. A list that breaks off keeps its earlier pages, with a warning.
func (c *conn) listTools(ctx context.Context) (*catalog.Tools, *fault.Error) {
	tools := &catalog.Tools{}
	incomplete := func(format string, args ...any) (*catalog.Tools, *fault.Error) {
		tools.Warnings = append(tools.Warnings, "the tool list may be incomplete: "+fmt.Sprintf(format, args...))
		return tools, nil
	}
	// Some servers have tools without saying so, so they are asked all the same.
	declared := gjson.Get(c.info.CapabilitiesJSON, "tools").Exists()
	timeout := c.timeout
	if !declared {
		timeout = min(timeout, 2*time.Second)
	}
	seen := map[string]bool{}
	for cursor, idle, size := "", 0, 0; ; {
		page, err := c.toolsPage(ctx, cursor, timeout)
		before := tools.Len()
		if err == nil {
			err = fault.From(tools.AddPage(page))
		}
		if size += len(page); size > maxListBytes {
			err = fault.New(fault.ReplyTooLarge, "the tool list is larger than %d MiB, which is the limit", maxListBytes>>20)
		}
		switch {
		case err == nil:
		case c.link.Err() != nil || ctx.Err() != nil || err.Code == fault.ReplyTooLarge || err.Code == fault.Unauthorized:
			return nil, err
		case cursor != "":
			return incomplete("%s", err.Message)
		case !declared || err.RPCCode == jsonrpc.CodeMethodNotFound:
			return tools, nil
		default:
			return nil, err
		}
		if idle++; tools.Len() > before {
			idle = 0
		}
		switch cursor = gjson.GetBytes(page, "nextCursor").String(); {
		case cursor == "":
			return tools, nil
		case seen[cursor]:
			return incomplete("the server repeats a cursor")
		case idle >= maxIdlePages:
			return incomplete("%d pages in a row had no new tool", idle)
		}
		seen[cursor] = true
	}
}

func (c *conn) toolsPage(ctx context.Context, cursor string, timeout time.Duration) ([]byte, *fault.Error) {
	for retries := 0; ; retries++ {
		r, err := c.request(ctx, "tools/list", timeout, func(ctx context.Context, _ func()) error {
			_, err := c.sdk.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
			return err
		})
		if err == nil || !transient(err) || c.link.Err() != nil || !pause(ctx, retries, r) {
			return r.Result, err
		}
	}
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
			// A change may have come in between.
			c.signalToolsChanged()
		}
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
	}
	return err
}
