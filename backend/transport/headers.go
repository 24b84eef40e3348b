package transport

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
)

// ModernHeaders returns the headers in which a request of the modern era repeats itself.
// inputSchema is that of the tool that is called, if it is one.
func ModernHeaders(method string, params gjson.Result, inputSchema string) []config.Pair {
	headers := []config.Pair{{Key: "Mcp-Method", Value: method}}
	if method == "tools/call" || method == "prompts/get" || method == "resources/read" {
		headers = append(headers, config.Pair{Key: "Mcp-Name", Value: headerValue(cmp.Or(params.Get("name").Str, params.Get("uri").Str))})
	}
	if method == "tools/call" {
		headers = append(headers, mirrored(gjson.Parse(inputSchema), params.Get("arguments"))...)
	}
	return headers
}

var plainHeader = regexp.MustCompile(`^([!-~]([ -~]*[!-~])?)?$`)

// headerValue wraps what cannot stand in a header, as the protocol says.
func headerValue(text string) string {
	if plainHeader.MatchString(text) && !strings.HasPrefix(text, "=?base64?") {
		return text
	}
	return "=?base64?" + base64.StdEncoding.EncodeToString([]byte(text)) + "?="
}

// mirrored returns the headers for the arguments that a schema marks with x-mcp-header.
func mirrored(schema, value gjson.Result) []config.Pair {
	var headers []config.Pair
	schema.Get("properties").ForEach(func(name, property gjson.Result) bool {
		given := value.Get(gjson.Escape(name.Str))
		if header := property.Get("x-mcp-header").Str; header != "" && given.Type != gjson.Null {
			headers = append(headers, config.Pair{Key: "Mcp-Param-" + header, Value: headerValue(given.String())})
		}
		headers = append(headers, mirrored(property, given)...)
		return true
	})
	return headers
}
