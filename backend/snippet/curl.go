package snippet

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/transport"
)

// Curl returns a POSIX shell script that shakes hands with a remote server, makes the call and prints the reply.
func (c Call) Curl(e *config.Entry) string {
	var sh shell
	request := []string{"curl -sS -N"}
	if e.Transport == config.SSE {
		// The stream's subshell becomes curl, so that it can be ended by its id.
		request[0] = "${run-} " + request[0]
	}
	if e.Options.CAFile != "" {
		request = append(request, "--cacert "+sh.word(e.Options.CAFile))
	}
	for _, h := range e.Headers {
		request = append(request, "-H "+sh.word(h.Key+": "+h.Value))
	}
	lines := []string{
		"url=" + sh.word(e.URL),
		"request() {\n  " + strings.Join(append(request, `"$@"`), " \\\n    ") + "\n}",
		`post() { request -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' --globoff "$@"; }`,
		"",
	}
	initialize := sh.word(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":%q,"capabilities":{},"clientInfo":%s}}`,
		c.ProtocolVersion, c.clientInfo()))
	initialized := sh.word(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	call, version := sh.word(c.Message()), "-H "+sh.word("Mcp-Protocol-Version: "+c.ProtocolVersion)
	switch {
	case e.Transport == config.SSE:
		lines = append(lines,
			`events=$(mktemp)`,
			`(run=exec; request -f -H 'Accept: text/event-stream' --globoff "$url" >"$events") &`,
			`stream=$!`,
			`trap 'kill "$stream"; rm -f "$events"' EXIT`,
			`await() { until grep -E -m 1 "^data:.*$1" "$events"; do kill -0 "$stream" || exit 1; sleep 0.1; done; }`,
			`endpoint=$(await . | sed 's/^data: *//' | tr -d '\r')`,
			`case $endpoint in`,
			`  /*) endpoint=$(printf %s "$url" | cut -d / -f 1-3)$endpoint ;;`,
			`  \?*) endpoint=${url%%\?*}$endpoint ;;`,
			`  http*) ;;`,
			`  *) endpoint=${url%/*}/$endpoint ;;`,
			`esac`,
			`post -f -o /dev/null --data-raw `+initialize+` "$endpoint"`,
			`await '"protocolVersion"' >/dev/null`,
			`post -f -o /dev/null --data-raw `+initialized+` "$endpoint"`,
			`post -f -o /dev/null --data-raw `+call+` "$endpoint"`,
			`await '"id": ?2[,}]'`)
	case c.modern():
		headers := []string{version}
		for _, h := range transport.ModernHeaders("tools/call", gjson.Get(c.Message(), "params"), c.InputSchema) {
			headers = append(headers, "-H "+sh.word(h.Key+": "+h.Value))
		}
		lines = append(lines, "post "+strings.Join(headers, " ")+" \\\n  --data-raw "+call+` "$url"`)
	default:
		lines = append(lines,
			`head=$(post -f -D - -o /dev/null --data-raw `+initialize+` "$url")`,
			`session=$(printf '%s\n' "$head" | tr -d '\r' | grep -i '^mcp-session-id:' || true)`,
			`set -- `+version+` -H "${session:-Mcp-Session-Id:}"`,
			`post "$@" -f -o /dev/null --data-raw `+initialized+` "$url"`,
			`post "$@" --data-raw `+call+` "$url"`,
			`[ -z "$session" ] || post "$@" -X DELETE -o /dev/null "$url"`)
	}
	head := []string{"#!/bin/sh"}
	if len(sh.variables) > 0 {
		head = append(head, "# Export "+strings.Join(sh.variables, ", ")+" first. A value that goes into the URL or the JSON must be escaped for it.")
	}
	// In a subshell, so that pasting it into a terminal leaves that shell as it was.
	return strings.Join(head, "\n") + "\n(\nset -eu\n" + strings.Join(lines, "\n") + "\n)\n"
}
