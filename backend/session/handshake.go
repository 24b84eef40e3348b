package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

const (
	firstModern = transport.FirstModern
	lastLegacy  = "2025-11-25"

	methodDiscover   = "server/discover"
	methodInitialize = "initialize"

	// silence is how long a running server may ignore server/discover, and then
	// initialize, before it is taken for an older one that cannot cope with the first.
	silence = 1500 * time.Millisecond
	// download is how long a package runner may take to fetch a server without a word.
	download = 3 * time.Minute
)

// errStalled ends a handshake that will be tried again without server/discover.
var errStalled = fault.New(fault.Timeout, "no answer to server/discover or initialize")

// greeting is one try at the handshake.
type greeting struct {
	spec transport.Spec
	// version is the one to ask for. Empty tries server/discover briefly, then initialize.
	version string
	// pinned refuses any other version.
	pinned bool

	// exchange stays open after the handshake, for a late answer.
	exchange                   *transport.Exchange
	discover, initialize, last transport.Request
}

// shake connects c, whose link is open.
func (g *greeting) shake(ctx context.Context, c *conn) *fault.Error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancelSoon(cancel)
	ctx, exchange := c.link.Exchange(ctx)
	g.exchange = exchange

	client := c.newClient(g.spec.Options.Roots)
	client.AddSendingMiddleware(g.steer(c, exchange, cancel), c.keepListening)
	finished := make(chan struct{})
	watched := make(chan struct{})
	go func() { defer close(watched); g.watch(c, finished, cancel) }()
	sdk, err := client.Connect(ctx, c.link.SDK, &mcp.ClientSessionOptions{ProtocolVersion: g.version})
	close(finished)
	<-watched

	g.discover, g.initialize, g.last = exchange.Last(methodDiscover), exchange.Last(methodInitialize), exchange.Last()
	if err != nil {
		failure := *c.explain(ctx, g.last, err)
		if failure.Stage = "handshake"; failure.Code == fault.ProcessExited && len(failure.Stderr) == 0 {
			failure.Hint = "it wrote nothing on stderr; check that this command starts an MCP server on stdio"
		}
		return &failure
	}
	c.sdk = sdk
	c.info = Info{Transport: g.spec.Transport, ProtocolVersion: sdk.InitializeResult().ProtocolVersion}
	said := gjson.ParseBytes(exchange.Last(methodDiscover, methodInitialize).Result)
	c.info.ProtocolVersion = cmp.Or(said.Get("protocolVersion").Str, c.info.ProtocolVersion)
	c.info.ServerInfoJSON = cmp.Or(said.Get("serverInfo").Raw, said.Get("_meta."+gjson.Escape(mcp.MetaKeyServerInfo)).Raw)
	c.info.CapabilitiesJSON, c.info.Instructions = said.Get("capabilities").Raw, said.Get("instructions").Str
	if g.pinned && c.info.ProtocolVersion != g.version {
		return fault.New(fault.Protocol, "the protocol is pinned to %s, but the server chose %s", g.version, c.info.ProtocolVersion).
			WithHint("change or remove mcpdesk.protocol")
	}
	return nil
}

// steer bounds the SDK's way from server/discover to initialize.
func (g *greeting) steer(c *conn, exchange *transport.Exchange, abort context.CancelCauseFunc) mcp.Middleware {
	patience := min(silence, c.timeout/4)
	if g.spec.Transport != config.Stdio {
		patience = c.timeout / 4
	}
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if !exchange.Carries(ctx) {
				return next(ctx, method, req)
			}
			switch discover := exchange.Last(methodDiscover); {
			case method == methodDiscover && g.version == "":
				var giveUp context.CancelFunc
				ctx, giveUp = context.WithCancel(ctx)
				defer c.afterSilence(patience, false, giveUp)()
			case method != methodInitialize || discover.Method == "":
			// Going on would ignore Retry-After, and let a busy moment choose the era.
			case discover.HTTPStatus == 429, discover.HTTPStatus == 503:
				return nil, errors.New("the server is busy")
			// A server of the modern era alone would answer with an error that hides this one.
			case discover.HTTPStatus == 401, fault.Is(discover.Failure, fault.SignInNeeded, fault.SignInFailed, fault.KeyringUnavailable):
				return nil, errors.New("the server wants credentials")
			case g.version == "" && g.spec.Transport == config.Stdio:
				defer c.afterSilence(patience, true, func() { abort(errStalled) })()
			}
			return next(ctx, method, req)
		}
	}
}

// afterSilence calls do once the server has been up for that long. Time in
// which it has not begun to read does not count, nor, with quiet set, time
// before its latest output.
func (c *conn) afterSilence(patience time.Duration, quiet bool, do func()) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		ticker := time.NewTicker(50 * time.Millisecond)
		defer ticker.Stop()
		for since, lines := time.Now(), c.link.Lines(); time.Since(since) < patience; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if now := c.link.Lines(); c.link.Starting() || quiet && now != lines {
				since, lines = time.Now(), now
			}
		}
		do()
	}()
	return stop
}

// watch ends a handshake that takes too long. Output shows that a server is
// still starting, and earns it more time, up to a limit.
func (g *greeting) watch(c *conn, finished <-chan struct{}, abort context.CancelCauseFunc) {
	wait := c.timeout
	if g.spec.Options.Timeout == 0 && config.Downloads(g.spec.Command) {
		wait = download
	}
	began := time.Now()
	idle, limit := time.NewTimer(wait), time.NewTimer(max(wait, 15*c.timeout))
	defer idle.Stop()
	defer limit.Stop()
	for {
		select {
		case <-finished:
			return
		case <-c.link.Output():
			idle.Reset(wait)
			c.opts.Changed()
			continue
		case <-c.link.Done():
			abort(c.link.Err())
			return
		case <-idle.C:
		case <-limit.C:
		}
		err := fault.New(fault.Timeout, "no answer to the handshake within %s", time.Since(began).Round(100*time.Millisecond))
		if g.spec.Transport == config.Stdio {
			err.Hint = "check that this command starts an MCP server on stdio, which ends each message with a line break; if it is just slow, raise its timeout"
		}
		if stray, _ := c.link.Stray(100); strings.Contains(strings.Join(stray, ""), `"protocolVersion"`) {
			err = fault.New(fault.Protocol, "the server's answer is not a JSON-RPC message").
				WithHint(`each message must be on one line, and have "jsonrpc": "2.0"`)
		}
		abort(err)
		return
	}
}

// answeredLate closes the exchange. It reports whether server/discover was
// answered with the modern era after it had been given up, as by a server that is slow to start.
func (g *greeting) answeredLate(c *conn) bool {
	defer g.exchange.Close()
	discover := g.exchange.Last(methodDiscover)
	return g.version == "" && !c.modern() && slices.ContainsFunc(gjson.GetBytes(discover.Result, "supportedVersions").Array(),
		func(v gjson.Result) bool { return v.Str == firstModern })
}
