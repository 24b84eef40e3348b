package snippet

import (
	"cmp"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/transport"
)

// modernHeaders returns the headers in which a request of the modern era repeats itself.
// inputSchema is that of the tool that is called, if it is one.
func modernHeaders(method string, params gjson.Result, inputSchema string) []config.Pair {
	headers := []config.Pair{{Key: "Mcp-Method", Value: method}}
	if method == "tools/call" || method == "prompts/get" || method == "resources/read" {
		name := cmp.Or(params.Get("name").Str, params.Get("uri").Str)
		headers = append(headers, config.Pair{Key: "Mcp-Name", Value: transport.HeaderValue(name)})
	}
	if method == "tools/call" {
		headers = append(headers, mirrored(gjson.Parse(inputSchema), params.Get("arguments"))...)
	}
	return headers
}

// mirrored returns the headers for the arguments that a schema marks with x-mcp-header.
func mirrored(schema, value gjson.Result) []config.Pair {
	var headers []config.Pair
	schema.Get("properties").ForEach(func(name, property gjson.Result) bool {
		given := value.Get(gjson.Escape(name.Str))
		if header := property.Get("x-mcp-header").Str; header != "" && given.Type != gjson.Null {
			headers = append(headers, config.Pair{Key: "Mcp-Param-" + header, Value: transport.HeaderValue(given.String())})
		}
		headers = append(headers, mirrored(property, given)...)
		return true
	})
	return headers
}
