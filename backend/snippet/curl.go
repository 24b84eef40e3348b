package snippet

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
)

// Curl returns a POSIX shell script that shakes hands with a remote server, makes the call and prints the reply.
func (c Call) Curl(e *config.Entry) string {
	sh := &shell{}
	lines := definitions(sh, e)
	words := c.curlWords(sh)
	switch {
	case e.Transport == config.SSE:
		lines = append(lines, sseLines(words)...)
	case c.modern():
		lines = append(lines, c.modernLine(sh, words))
	default:
		lines = append(lines, sessionLines(words)...)
	}
	head := "#!/bin/sh\n"
	if len(sh.variables) > 0 {
		head += "# Export " + strings.Join(sh.variables, ", ") + " first. "
		head += "A value that goes into the URL or the JSON must be escaped for it.\n"
	}
	// The script runs in a subshell, so that pasting it into a terminal leaves that shell as it was.
	return head + "(\nset -eu\n" + strings.Join(lines, "\n") + "\n)\n"
}

// definitions returns the lines that set the variable url, and define the functions request and post.
func definitions(sh *shell, e *config.Entry) []string {
	request := []string{"curl -sS -N"}
	if e.Transport == config.SSE {
		// With run=exec, curl replaces the stream's subshell, so that it can be ended by that process id.
		request[0] = "${run-} " + request[0]
	}
	if e.Options.CAFile != "" {
		request = append(request, "--cacert "+sh.word(e.Options.CAFile))
	}
	for _, h := range e.Headers {
		request = append(request, "-H "+sh.word(h.Key+": "+h.Value))
	}
	return []string{
		"url=" + sh.word(e.URL),
		"request() {\n  " + strings.Join(append(request, `"$@"`), " \\\n    ") + "\n}",
		`post() { request -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' --globoff "$@"; }`,
		"",
	}
}

// curlWords are the messages of a script, and its option for the version's header, quoted for the shell.
type curlWords struct{ initialize, initialized, call, versionHeader string }

func (c Call) curlWords(sh *shell) curlWords {
	params := fmt.Sprintf(`{"protocolVersion":%q,"capabilities":{},"clientInfo":%s}`, c.ProtocolVersion, c.clientInfo())
	return curlWords{
		initialize:    sh.word(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":` + params + "}"),
		initialized:   sh.word(`{"jsonrpc":"2.0","method":"notifications/initialized"}`),
		call:          sh.word(c.Message()),
		versionHeader: "-H " + sh.word("Mcp-Protocol-Version: "+c.ProtocolVersion),
	}
}

// sseLines open the event stream, post to the endpoint that it names, and wait for the reply on the stream.
func sseLines(words curlWords) []string {
	return []string{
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
		`post -f -o /dev/null --data-raw ` + words.initialize + ` "$endpoint"`,
		`await '"protocolVersion"' >/dev/null`,
		`post -f -o /dev/null --data-raw ` + words.initialized + ` "$endpoint"`,
		`post -f -o /dev/null --data-raw ` + words.call + ` "$endpoint"`,
		`await '"id": ?2[,}]'`,
	}
}

// modernLine makes the call in one request, as the versions without a handshake do.
func (c Call) modernLine(sh *shell, words curlWords) string {
	headers := []string{words.versionHeader}
	for _, h := range modernHeaders("tools/call", gjson.Get(c.Message(), "params"), c.InputSchema) {
		headers = append(headers, "-H "+sh.word(h.Key+": "+h.Value))
	}
	return "post " + strings.Join(headers, " ") + " \\\n  --data-raw " + words.call + ` "$url"`
}

// sessionLines start a session over streamable HTTP, make the call, and end the session.
func sessionLines(words curlWords) []string {
	return []string{
		`head=$(post -f -D - -o /dev/null --data-raw ` + words.initialize + ` "$url")`,
		`session=$(printf '%s\n' "$head" | tr -d '\r' | grep -i '^mcp-session-id:' || true)`,
		`set -- ` + words.versionHeader + ` -H "${session:-Mcp-Session-Id:}"`,
		`post "$@" -f -o /dev/null --data-raw ` + words.initialized + ` "$url"`,
		`post "$@" --data-raw ` + words.call + ` "$url"`,
		`[ -z "$session" ] || post "$@" -X DELETE -o /dev/null "$url"`,
	}
}
