package oauth

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/transport"
)

const (
	requestTimeout = 30 * time.Second
	maxDocument    = 1 << 20
)

// web carries the requests to an authorization server. The entry's headers
// never go on it. Its addresses are chosen by the MCP server, so a public one
// cannot make it reach this computer or its network.
type web struct {
	base *http.Transport
	// ownNetwork reports whether the MCP server is itself on a private network.
	ownNetwork func() bool

	mu sync.Mutex
	// issuer is from the authorization server's metadata, once that has been read.
	issuer string
}

type directKey struct{}

func (a Account) web(ctx context.Context) (*web, error) {
	base, err := transport.NewHTTPTransport(a.Entry.Options.CAFile)
	if err != nil {
		return nil, err
	}
	w := &web{base: base, ownNetwork: sync.OnceValue(func() bool { return isPrivate(ctx, base, a.resource()) })}
	base.DisableKeepAlives = true
	unguarded := base.DialContext
	base.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		if ctx.Value(directKey{}) == nil || w.ownNetwork() {
			return unguarded(ctx, network, address)
		}
		dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error {
			if at, err := netip.ParseAddrPort(resolved); err != nil || !public(at.Addr()) {
				return ownNetworkRefusal(address)
			}
			return nil
		}}
		return dialer.DialContext(ctx, network, address)
	}
	return w, nil
}

// ownNetworkRefusal says why nothing was sent to an address on the user's own computer or network.
func ownNetworkRefusal(address string) error {
	return failed("the server's sign-in points to %s, which is on your own computer or network; nothing was sent there", address).
		WithHint(hintCorrectMetadata())
}

var carrierGrade = netip.MustParsePrefix("100.64.0.0/10")

func public(ip netip.Addr) bool {
	ip = ip.Unmap()
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && !carrierGrade.Contains(ip)
}

func isPrivate(ctx context.Context, base *http.Transport, server *url.URL) bool {
	if proxy, _ := base.Proxy(&http.Request{URL: server}); proxy != nil {
		return false
	}
	addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", server.Hostname()) // with none, it counts as public
	return len(addresses) > 0 && !slices.ContainsFunc(addresses, public)
}

func (w *web) client() *http.Client { return &http.Client{Transport: w, Timeout: requestTimeout} }

func (w *web) RoundTrip(req *http.Request) (*http.Response, error) {
	if ip, _ := netip.ParseAddr(req.URL.Hostname()); req.URL.Scheme != "https" && !ip.IsLoopback() &&
		req.URL.Hostname() != "localhost" && req.Method != http.MethodGet {
		return nil, failed("the authorization server at %s does not use https", req.URL.Host).WithHint(hintCorrectMetadata())
	}
	if proxy, _ := w.base.Proxy(req); proxy == nil {
		req = req.WithContext(context.WithValue(req.Context(), directKey{}, true))
	}
	resp, err := w.base.RoundTrip(req)
	if err != nil {
		return nil, transport.NetworkFault(req.URL, err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxDocument))
	if err != nil {
		return nil, err
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	// The SDK does not tell the issuer that it has checked.
	if req.Method == http.MethodGet && gjson.GetBytes(body, "token_endpoint").Exists() {
		w.mu.Lock()
		w.issuer = gjson.GetBytes(body, "issuer").Str
		w.mu.Unlock()
	}
	return resp, nil
}

func (w *web) lastIssuer() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.issuer
}
