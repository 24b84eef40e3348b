package session

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

// backoff holds the pauses before each retry.
var backoff = []time.Duration{200 * time.Millisecond, 800 * time.Millisecond, 1600 * time.Millisecond}

// maxRetryAfter is the longest Retry-After that is waited out.
const maxRetryAfter = 30 * time.Second

func jitter(d time.Duration) time.Duration { return d*4/5 + rand.N(d*2/5+1) }

// transient reports whether the same request may succeed a moment later.
func transient(err *fault.Error) bool {
	return err.Code == fault.Network || err.Code == fault.PortClosed || err.Code == fault.HTTPStatus && transport.Transient(err.HTTPStatus)
}

// pause waits before a retry. It returns false if there is to be none.
func pause(ctx context.Context, retries int, r transport.Request) bool {
	return retries < len(backoff) && r.RetryAfter <= maxRetryAfter && sleep(ctx, max(jitter(backoff[retries]), r.RetryAfter))
}

// dial connects and lists the tools. It finds the era, and the kind of a URL,
// by trying each at most once on a link of its own.
func (s *Session) dial(ctx context.Context, spec transport.Spec) (*conn, *catalog.Tools, *fault.Error) {
	g := greeting{spec: spec, version: spec.Options.Protocol, pinned: spec.Options.Protocol != ""}
	tried := map[string]bool{}
	// asHTTP is the failure to report if guessing the older SSE transport fails too.
	var asHTTP *fault.Error
	unanswered := false
	ctx = traced(ctx)
	for retries := 0; ; {
		if g.spec.Transport == config.SSE {
			// That transport ends at the first refused message, and is older than server/discover.
			g.version = cmp.Or(g.version, lastLegacy)
		}
		tried[g.version] = true
		c, err := s.open(ctx, &g, asHTTP != nil)
		if c == nil {
			return nil, nil, err
		}
		g.record(ctx, c, retries, err)
		var tools *catalog.Tools
		greeted := err == nil
		if greeted {
			tools, err = c.listTools(ctx)
		}
		late := g.answeredLate(c)
		if greeted && !late && err == nil {
			return c, tools, nil
		} else if greeted && !late {
			c.close()
			failure := *err
			failure.Stage = "tools"
			return nil, nil, &failure
		}
		untouched := c.link.Starting()
		c.close()
		unanswered = unanswered || g.discover.Method != "" && g.discover.Error == nil && g.discover.Failure == nil

		switch free := !g.pinned && ctx.Err() == nil; {
		case free && !tried[firstModern] && (late || unanswered && err.Code == fault.RPCError):
			g.version = firstModern
		case ctx.Err() != nil:
			return nil, nil, fault.From(context.Cause(ctx))
		case asHTTP == nil && transient(err) && pause(ctx, retries, g.last):
			retries++
		case free && g.version == "" && spec.Transport == config.Stdio && !untouched && !tried[lastLegacy] &&
			(err.Code == fault.ProcessExited || err.Message == errStalled.Message):
			g.version = lastLegacy
		case asHTTP == nil && !spec.Stated && spec.Transport == config.HTTP && mayBeOldSSE(err):
			entry := *spec.Entry
			entry.Transport = config.SSE
			asHTTP, g.spec.Entry, g.version = err, &entry, spec.Options.Protocol
		case asHTTP != nil && err.Code.ExitStatus() != fault.ExitRefused && err.Code != fault.Redirected:
			return nil, nil, asHTTP
		default:
			return nil, nil, err
		}
	}
}

func mayBeOldSSE(err *fault.Error) bool {
	return err.Code == fault.Protocol || err.HTTPStatus/100 == 4 && err.Code.ExitStatus() != fault.ExitRefused && !transient(err)
}

// open makes one try. It returns no conn if the link could not be opened; any other has to be closed.
func (s *Session) open(ctx context.Context, g *greeting, guess bool) (*conn, *fault.Error) {
	link, err := transport.Open(g.spec)
	if err != nil {
		return nil, fault.From(err)
	}
	s.mu.Lock()
	s.link = link
	s.mu.Unlock()
	timeout := cmp.Or(g.spec.Options.Timeout, DefaultTimeout)
	c := &conn{link: link, timeout: timeout, life: ctx, opts: s.opts, toolsChanged: make(chan struct{}, 1)}
	if guess {
		// A Streamable HTTP server keeps a GET open and never names an endpoint.
		c.timeout = min(timeout, 3*time.Second)
	}
	failure := g.shake(ctx, c)
	c.timeout = timeout
	return c, failure
}
