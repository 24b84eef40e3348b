package doctor

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/transport"
)

// tryTimeout bounds each experiment.
const tryTimeout = 3 * time.Second

var loopbackNames = []string{"localhost", "127.0.0.1", "::1"}

func proxyOf(c Case) string {
	if c.Spec == nil {
		return ""
	}
	u, err := url.Parse(c.Spec.URL)
	if err != nil {
		return ""
	}
	if proxy, _ := transport.ProxyFromEnvironment()(&http.Request{URL: u}); proxy != nil {
		return proxy.Host
	}
	return ""
}

func examineRemote(ctx context.Context, c Case) finding {
	u, err := url.Parse(c.Spec.URL)
	if err != nil {
		return finding{}
	}
	proxy := proxyOf(c)
	switch code, status := c.Err.Code, c.Err.HTTPStatus; {
	case code == fault.Proxy:
		return finding{cause: phrase.New("cause.proxyFails", "The request goes through the proxy %s, from HTTP_PROXY or HTTPS_PROXY, and fails there.", proxy)}
	case proxy != "" && u.Scheme == "http" && status >= http.StatusBadGateway:
		return finding{stage: "tcp", cause: phrase.New("cause.proxyCannotReach", "The request goes through the proxy %s, which may be unable to reach %s.", proxy, u.Host),
			advice: phrase.New("advice.noProxy", "if the server is on your own network, add %s to NO_PROXY", u.Hostname())}
	case code == fault.PortClosed:
		return otherLoopback(ctx, c, u)
	case code == fault.Certificate:
		return finding{cause: phrase.New("cause.certificate", "The server cannot prove who it is, so nothing was sent to it.")}
	case strings.Contains(c.Err.Message, "does not speak TLS"):
		return finding{"tls", phrase.New("cause.plainHTTP", "The server speaks plain HTTP, but the URL says https."), nil, replaceInURL(c, "https://", "http://")}
	case u.Scheme == "http" && (strings.Contains(c.Err.Detail, "HTTPS") || strings.Contains(c.Err.Message, "points to https://"+u.Hostname()) ||
		code == fault.Network && proxy == "" && speaksTLS(ctx, u)):
		return finding{"tls", phrase.New("cause.wantsHTTPS", "The server wants https, but the URL says http."),
			phrase.New("advice.https", "start the URL with https://"), replaceInURL(c, "http://", "https://")}
	case (code == fault.Timeout || code == fault.Network) && proxy == "" && !reachable(ctx, transport.HostPort(u)):
		return finding{"tcp", phrase.New("cause.noAnswer", "Nothing answers at %s.", transport.HostPort(u)),
			phrase.New("advice.noAnswer", "check the host and the port, your VPN, and any firewall between"), nil}
	case c.Err.Stage != "handshake":
		return finding{}
	}
	if found := otherHostName(ctx, c, u); found.cause != nil {
		return found
	}
	switch c.Err.Code {
	case fault.Unauthorized, fault.SignInNeeded:
		return credentials(c)
	case fault.HTTPStatus, fault.Protocol, fault.RPCError, fault.Timeout, fault.Network:
		return otherAddress(ctx, c)
	}
	return finding{}
}

func reachable(ctx context.Context, address string) bool {
	conn, err := (&net.Dialer{Timeout: tryTimeout}).DialContext(ctx, "tcp", address)
	return err == nil && conn.Close() == nil
}

// speaksTLS only shakes hands.
func speaksTLS(ctx context.Context, u *url.URL) bool {
	conn, err := (&tls.Dialer{NetDialer: &net.Dialer{Timeout: tryTimeout}}).DialContext(ctx, "tcp", transport.HostPort(u))
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted || err == nil && conn.Close() == nil
}

// replaceInURL returns nil if the URL is not written out where it would change.
func replaceInURL(c Case, old, replacement string) *Fix {
	if !strings.Contains(c.Entry.URL, old) {
		return nil
	}
	return setURL(phrase.New("fix.use", "Use %s", replacement), strings.Replace(c.Entry.URL, old, replacement, 1), c.Entry.Transport)
}

// otherLoopback looks only whether the port is open; nothing is sent to it.
func otherLoopback(ctx context.Context, c Case, u *url.URL) finding {
	other := map[string]string{"127.0.0.1": "::1", "::1": "127.0.0.1"}[u.Hostname()]
	_, port, _ := net.SplitHostPort(transport.HostPort(u))
	if other == "" || !reachable(ctx, net.JoinHostPort(other, port)) {
		return finding{cause: phrase.New("cause.notListening", "The server is not running, or it listens on another port than %s.", port)}
	}
	return finding{cause: phrase.New("cause.otherLoopback", "The server listens on %s, not on %s.", other, u.Hostname()),
		advice: phrase.New("advice.localhost", "use localhost, which reaches either"),
		fix:    replaceInURL(c, u.Host, "localhost:"+port)}
}

// otherHostName handles a local server that accepts only one of its names.
func otherHostName(ctx context.Context, c Case, u *url.URL) finding {
	if !slices.Contains(loopbackNames, u.Hostname()) || !slices.Contains([]int{400, 403, 421}, c.Err.HTTPStatus) {
		return finding{}
	}
	for _, name := range loopbackNames[:2] {
		host := strings.TrimSuffix(net.JoinHostPort(name, u.Port()), ":")
		named := func(e *config.Entry) {
			e.Headers = append(slices.Clone(e.Headers), config.Pair{Key: "Host", Value: host})
		}
		if name != u.Hostname() && c.try(ctx, named) == nil {
			return finding{"handshake", phrase.New("cause.hostName", "The server accepts the name %s, but not %s.", name, u.Hostname()),
				phrase.New("advice.hostName", "use %s in the URL", host), replaceInURL(c, u.Host, host)}
		}
	}
	return finding{}
}

func (c Case) try(ctx context.Context, change func(*config.Entry)) error {
	spec, entry := *c.Spec, *c.Spec.Entry
	entry.Stated, entry.Options.Timeout, spec.Entry = true, tryTimeout, &entry
	change(&entry)
	return c.Try(ctx, spec)
}

func credentials(c Case) finding {
	i := slices.IndexFunc(c.Spec.Headers, func(h config.Pair) bool { return strings.EqualFold(h.Key, "Authorization") })
	switch {
	case c.Err.HTTPStatus == http.StatusForbidden && c.Err.Code == fault.Unauthorized:
		return finding{cause: phrase.New("cause.forbidden", "The server was reached, and does not allow this request.")}
	case i >= 0 && !strings.Contains(c.Spec.Headers[i].Value, " "):
		return finding{cause: phrase.New("cause.noBearer", `The Authorization header has no scheme. Most servers expect "Bearer " before the token.`),
			advice: phrase.New("advice.bearer", `put "Bearer " before it`),
			fix:    newFix(phrase.New("fix.bearer", "Add Bearer"), func(d *config.Draft, _ func(string) string) { d.Headers[i].Text = "Bearer " + d.Headers[i].Text })}
	case c.Err.Code == fault.Unauthorized:
		return finding{cause: phrase.New("cause.credentialsRefused", "The server does not accept the credentials that were sent. They may be wrong, or have run out.")}
	case c.OffersSignIn:
		return finding{cause: phrase.New("cause.signIn", "The server uses OAuth, and needs you to sign in.")}
	}
	return finding{
		cause: phrase.New("cause.noCredentials", "The server wants credentials, and none are sent. It does not name a place to sign in, so it probably wants a key."),
		fix: newFix(phrase.New("fix.authorization", "Add an Authorization header"), func(d *config.Draft, input func(string) string) {
			d.Headers = append(d.Headers, config.Value{Key: "Authorization", Text: "Bearer " + input("token")})
		}),
	}
}

// withEnding returns address with its path ending in that, in place of a usual one.
func withEnding(address, ending string) string {
	path, query, hasQuery := strings.Cut(address, "?")
	path = strings.TrimRight(path, "/")
	if strings.Count(path, "/") > 2 {
		path = strings.TrimSuffix(strings.TrimSuffix(path, "/mcp"), "/sse")
	}
	if hasQuery {
		return path + ending + "?" + query
	}
	return path + ending
}

// otherAddress tries the other transport, and the usual paths.
func otherAddress(ctx context.Context, c Case) finding {
	other := map[string]string{config.HTTP: config.SSE, config.SSE: config.HTTP}[c.Entry.Transport]
	works := func(address, kind string) bool {
		err := c.try(ctx, func(e *config.Entry) { e.URL, e.Transport = address, kind })
		return err == nil || fault.Is(err, fault.SignInNeeded) || fault.From(err).HTTPStatus == http.StatusUnauthorized
	}
	if transport.Transient(c.Err.HTTPStatus) && c.Err.HTTPStatus != http.StatusInternalServerError {
		return finding{cause: phrase.New("cause.overloaded", "The server, or a gateway in front of it, is overloaded or down.")}
	}
	if works(c.Spec.URL, other) {
		return finding{cause: phrase.New("cause.otherTransport", "The server speaks the other transport: %s, not %s.", other, c.Entry.Transport),
			advice: phrase.New("advice.type", `set "type" to %q`, other),
			fix:    setURL(phrase.New("fix.transport", "Switch to %s", other), c.Entry.URL, other)}
	}
	for _, guess := range [][2]string{{"/mcp", config.HTTP}, {"/sse", config.SSE}, {"/mcp/", config.HTTP}, {"", config.HTTP}} {
		ending, kind := guess[0], guess[1]
		address := withEnding(c.Spec.URL, ending)
		if address == c.Spec.URL || !works(address, kind) {
			continue
		}
		found := finding{cause: phrase.New("cause.otherPath", "The server answers at another path, over %s.", kind),
			advice: phrase.New("advice.address", "use %s", address)}
		// A placeholder at the end could itself hold the wrong ending.
		if written, _, _ := strings.Cut(c.Entry.URL, "?"); !strings.HasSuffix(written, "}") {
			found.fix = setURL(phrase.New("fix.use", "Use %s", cmp.Or(ending, "/")), withEnding(c.Entry.URL, ending), kind)
		}
		return found
	}
	if strings.Contains(strings.ToLower(c.Err.Detail), "<html") || strings.Contains(c.Err.Message, "web page") {
		return finding{cause: phrase.New("cause.webPage", "The URL gives an HTML page, and no MCP server answers at the usual paths beside it.")}
	}
	return finding{}
}
