package transport

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

func (t *remote) addHeaders(req *http.Request) {
	for _, h := range t.spec.Headers {
		switch name := http.CanonicalHeaderKey(h.Key); {
		case name == "Host":
			req.Host = h.Value
		// What the protocol needs wins, and replies are unpacked only if the library asks for them packed.
		case req.Header.Get(name) == "" && name != "Accept-Encoding":
			req.Header.Set(name, h.Value)
		}
	}
	if req.Header.Get("User-Agent") == "" {
		req.Header.Set("User-Agent", "mcpdesk")
	}
}

// addTaskHeader names the task that a request of the modern era is about. The SDK sets the other headers of that era.
func addTaskHeader(header http.Header, message []byte) {
	if strings.HasPrefix(header.Get("Mcp-Method"), "tasks/") {
		header.Set("Mcp-Name", HeaderValue(gjson.GetBytes(message, "params.taskId").Str))
	}
}

var plainHeader = regexp.MustCompile(`^([!-~]([ -~]*[!-~])?)?$`)

// HeaderValue wraps what cannot stand in a header, as the protocol says.
func HeaderValue(text string) string {
	if plainHeader.MatchString(text) && !strings.HasPrefix(text, "=?base64?") {
		return text
	}
	return "=?base64?" + base64.StdEncoding.EncodeToString([]byte(text)) + "?="
}
