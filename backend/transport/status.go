package transport

import (
	"net/http"
	"strconv"
	"time"

	"mcpdesk/backend/fault"
)

// Transient reports whether a request that got this status may succeed later.
func Transient(status int) bool {
	return status == http.StatusTooManyRequests || status >= 500 && status != http.StatusNotImplemented
}

// errorSaysMore reports whether a JSON-RPC error with this status says more than the status.
func errorSaysMore(status int) bool {
	return status == http.StatusBadRequest || status == http.StatusNotFound || status == http.StatusInternalServerError
}

// RetryAfter returns the wait that a response asks for, or zero.
func RetryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}

// statusFault explains a response that holds no reply. meaning is added to the message, if given.
func (l *Link) statusFault(resp *http.Response, mediaType string, body []byte, meaning string) *fault.Error {
	status := resp.StatusCode
	err := fault.New(fault.HTTPStatus, "the server answered HTTP %d %s", status, http.StatusText(status))
	switch {
	case meaning != "":
		err.Message += ": " + meaning
	case status == http.StatusUnauthorized:
		err = fault.New(fault.Unauthorized, "the server wants valid credentials (HTTP 401)")
	case status == http.StatusForbidden:
		err = fault.New(fault.Unauthorized, "the server refuses access (HTTP 403)").
			WithHint("check that the key or token has the rights, and that the server accepts this host name")
	case status == http.StatusProxyAuthRequired:
		err = fault.New(fault.Proxy, "the proxy wants credentials (HTTP 407)")
	case status == http.StatusNotFound:
		err.Hint = "check the URL's path; most servers answer at /mcp, and older ones at /sse with the sse transport"
	case status == http.StatusMethodNotAllowed:
		err.Hint = "check the URL's path, and try the other transport (http or sse)"
	case Transient(status):
		err.Hint = "the server is overloaded or failing; try again later, or read its log"
	case status/100 == 2 && mediaType == "text/html":
		err = fault.New(fault.Protocol, "the URL gives a web page, not an MCP server").
			WithHint("use the server's MCP address, which often ends in /mcp; a sign-in page means that credentials are missing")
	case status/100 == 2:
		err = fault.New(fault.Protocol, "the server answered HTTP %d without an MCP reply", status)
	}
	err.HTTPStatus = status
	return l.withDetail(err, string(body))
}
