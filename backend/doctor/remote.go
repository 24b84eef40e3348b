package doctor

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/oauth"
	"mcpdesk/backend/transport"
)

// tryTimeout bounds each attempt to connect in another way.
const tryTimeout = 3 * time.Second

var loopbackNames = []string{"localhost", "127.0.0.1", "::1"}

func examineRemote(ctx context.Context, c Case) finding {
	u, err := url.Parse(c.Spec.URL)
	if err != nil {
		return finding{}
	}
	if found := examineNetwork(ctx, c, u); found.cause != nil {
		return found
	}
	if c.Err.Stage != "handshake" {
		return finding{}
	}
	if found := otherHostName(ctx, c, u); found.cause != nil {
		return found
	}
	switch c.Err.Code {
	case fault.Unauthorized, fault.SignInNeeded:
		return examineCredentials(c)
	case fault.HTTPStatus, fault.Protocol, fault.RPCError, fault.Timeout, fault.Network:
		return otherAddress(ctx, c)
	}
	return finding{}
}

// replaceInURL returns a fix that changes part of the URL. It is nil if that part comes from a placeholder.
func replaceInURL(c Case, old, replacement string) *Fix {
	if !strings.Contains(c.Entry.URL, old) {
		return nil
	}
	address := strings.Replace(c.Entry.URL, old, replacement, 1)
	return setURL(fixUse(replacement), address, c.Entry.Transport)
}

// otherHostName handles a local server that accepts only one of its names.
func otherHostName(ctx context.Context, c Case, u *url.URL) finding {
	if !slices.Contains(loopbackNames, u.Hostname()) || !slices.Contains([]int{400, 403, 421}, c.Err.HTTPStatus) {
		return finding{}
	}
	for _, name := range loopbackNames[:2] {
		host := strings.TrimSuffix(net.JoinHostPort(name, u.Port()), ":")
		setHostHeader := func(e *config.Entry) {
			e.Headers = append(slices.Clone(e.Headers), config.Pair{Key: "Host", Value: host})
		}
		if name != u.Hostname() && c.try(ctx, setHostHeader) == nil {
			return finding{
				stage:  "handshake",
				cause:  causeHostName(name, u.Hostname()),
				advice: adviceHostName(host),
				fix:    replaceInURL(c, u.Host, host),
			}
		}
	}
	return finding{}
}

// try connects to the server with a change to its entry.
func (c Case) try(ctx context.Context, change func(*config.Entry)) error {
	spec := c.copySpec()
	spec.Stated = true
	spec.Options.Timeout = tryTimeout
	change(spec.Entry)
	return c.Try(ctx, spec)
}

// examineCredentials explains a server that asks for credentials, or refuses those that were sent.
func examineCredentials(c Case) finding {
	i := slices.IndexFunc(c.Spec.Headers, func(h config.Pair) bool { return strings.EqualFold(h.Key, "Authorization") })
	switch {
	case c.Err.HTTPStatus == http.StatusForbidden && c.Err.Code == fault.Unauthorized:
		return finding{cause: causeForbidden()}
	case i >= 0 && !strings.Contains(c.Spec.Headers[i].Value, " "):
		addBearer := func(d *config.Draft, _ func(string) string) { d.Headers[i].Text = "Bearer " + d.Headers[i].Text }
		return finding{
			cause:  causeNoBearer(),
			advice: adviceBearer(),
			fix:    newFix(fixBearer(), addBearer),
		}
	case c.Err.Code == fault.SignInNeeded:
		return finding{cause: causeSignIn()}
	case !oauth.WantsKey.Made(c.Err.Phrase):
		return finding{cause: causeCredentialsRefused()}
	}
	addHeader := func(d *config.Draft, input func(string) string) {
		d.Headers = append(d.Headers, config.Value{Key: "Authorization", Text: "Bearer " + input("token")})
	}
	return finding{fix: newFix(fixAuthorization(), addHeader)}
}

// withEnding adds an ending to the path of an address, in place of a final /mcp or /sse.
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

var otherTransport = map[string]string{config.HTTP: config.SSE, config.SSE: config.HTTP}

// usualEndings are the paths at which servers mostly answer, each with its transport.
var usualEndings = []struct{ ending, kind string }{
	{"/mcp", config.HTTP},
	{"/sse", config.SSE},
	{"/mcp/", config.HTTP},
	{"", config.HTTP},
}

// otherAddress tries the other transport, and the usual paths.
func otherAddress(ctx context.Context, c Case) finding {
	other := otherTransport[c.Entry.Transport]
	works := func(address, kind string) bool {
		err := c.try(ctx, func(e *config.Entry) {
			e.URL = address
			e.Transport = kind
		})
		return err == nil || fault.Is(err, fault.SignInNeeded) || fault.From(err).HTTPStatus == http.StatusUnauthorized
	}
	if transport.Transient(c.Err.HTTPStatus) && c.Err.HTTPStatus != http.StatusInternalServerError {
		return finding{cause: causeOverloaded()}
	}
	if works(c.Spec.URL, other) {
		return finding{
			cause:  causeOtherTransport(other, c.Entry.Transport),
			advice: adviceType(other),
			fix:    setURL(fixTransport(other), c.Entry.URL, other),
		}
	}
	for _, guess := range usualEndings {
		address := withEnding(c.Spec.URL, guess.ending)
		if address == c.Spec.URL || !works(address, guess.kind) {
			continue
		}
		found := finding{
			cause:  causeOtherPath(guess.kind),
			advice: adviceAddress(address),
		}
		// A placeholder at the end could itself hold the wrong ending.
		if written, _, _ := strings.Cut(c.Entry.URL, "?"); !strings.HasSuffix(written, "}") {
			label := fixUse(cmp.Or(guess.ending, "/"))
			found.fix = setURL(label, withEnding(c.Entry.URL, guess.ending), guess.kind)
		}
		return found
	}
	if strings.Contains(strings.ToLower(c.Err.Detail), "<html") || transport.WebPage.Made(c.Err.Phrase) {
		cause := causeWebPage()
		return finding{cause: cause}
	}
	return finding{}
}
