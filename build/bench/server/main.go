// Command server is the MCP server that the benchmarks give to every client. It
// uses the standard library alone and does next to nothing, so that the client is what is measured.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"time"
)

var (
	extraTools = flag.Int("tools", 0, "list this many further tools")
	address    = flag.String("http", "", "serve HTTP at this address in place of stdio")
	hung       = flag.Bool("hung", false, "answer nothing once the tools are listed")
	pingLog    = flag.String("probes", "", "append the time of each ping to this file")
)

type request struct {
	ID     json.RawMessage
	Method string
	Params struct {
		Name, ProtocolVersion string
		Arguments             struct {
			Message, Stream string
			Count           int
		}
	}
}

func main() {
	flag.Parse()
	if *address != "" {
		log.Fatal(http.ListenAndServe(*address, http.HandlerFunc(serveHTTP)))
	}
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	in := json.NewDecoder(os.Stdin)
	listed := false
	for {
		var r request
		if in.Decode(&r) != nil {
			return
		}
		if r.ID != nil && (!listed || !*hung) {
			answer(out, r, "", "\n")
			_ = out.Flush()
		}
		listed = listed || r.Method == "tools/list"
	}
}

func serveHTTP(w http.ResponseWriter, httpRequest *http.Request) {
	var r request
	_ = json.NewDecoder(httpRequest.Body).Decode(&r) // a body that is no request has no id
	switch {
	case httpRequest.Method != http.MethodPost:
		w.WriteHeader(http.StatusMethodNotAllowed)
	case r.ID == nil:
		w.WriteHeader(http.StatusAccepted)
	case r.Params.Name == "burst" || r.Params.Name == "endless" && r.Params.Arguments.Stream != "line":
		w.Header().Set("Content-Type", "text/event-stream")
		answer(w, r, "data: ", "\n\n")
	default:
		w.Header().Set("Content-Type", "application/json")
		answer(w, r, "", "")
	}
}

// answer writes each message between before and after.
func answer(w io.Writer, r request, before, after string) {
	send := func(format string, args ...any) bool {
		_, err := fmt.Fprintf(w, before+`{"jsonrpc":"2.0",`+format+"}"+after, args...)
		return err == nil
	}
	text := func(words string) {
		quoted, _ := json.Marshal(words)
		send(`"id":%s,"result":{"content":[{"type":"text","text":%s}]}`, r.ID, quoted)
	}
	note := func(n int) bool {
		return send(`"method":"notifications/message","params":{"level":"info","data":"note %d"}`, n)
	}
	arguments := r.Params.Arguments
	switch r.Method + " " + r.Params.Name {
	case "initialize ":
		const about = `"capabilities":{"tools":{},"logging":{}},"serverInfo":{"name":"bench","version":"1"}`
		send(`"id":%s,"result":{"protocolVersion":%q,%s}`, r.ID, r.Params.ProtocolVersion, about)
	case "ping ", "logging/setLevel ":
		if file, err := os.OpenFile(*pingLog, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
			fmt.Fprintln(file, os.Getpid(), time.Now().UnixMilli())
			_ = file.Close()
		}
		send(`"id":%s,"result":{}`, r.ID)
	case "tools/list ":
		send(`"id":%s,"result":{"tools":[%s]}`, r.ID, tools())
	case "tools/call echo":
		text("echo: " + arguments.Message)
	case "tools/call big":
		// It is written as it is made, so that the server stays small.
		fmt.Fprintf(w, `%s{"jsonrpc":"2.0","id":%s,"result":{"content":[{"type":"text","text":"`, before, r.ID)
		const rest = ` of a long result, with enough words to fill the width of a pane\n`
		for n := range arguments.Count / (len(rest) + 11) {
			fmt.Fprintf(w, "row %07d%s", n+1, rest)
		}
		fmt.Fprint(w, `"}]}}`, after)
	case "tools/call burst":
		for n := range arguments.Count {
			note(n + 1)
		}
		text("burst over")
	case "tools/call endless":
		for n, open := 1, true; open; n++ {
			open = endless(w, arguments.Stream, n, note)
		}
	default:
		send(`"id":%s,"error":{"code":-32601,"message":"Method not found"}`, r.ID)
	}
}

var filler = strings.Repeat("x", 4000)

// endless writes the nth piece of an output that never ends, and reports whether the client still reads.
func endless(w io.Writer, stream string, n int, note func(int) bool) (open bool) {
	var err error
	switch stream {
	case "line":
		_, err = io.WriteString(w, filler)
	case "text":
		_, err = fmt.Fprintln(w, n, filler)
	case "stderr":
		_, err = fmt.Fprintln(os.Stderr, n, filler)
	default:
		return note(n)
	}
	return err == nil
}

func tools() string {
	tool := func(name, properties string) string {
		const format = `{"name":%q,"description":"Does the work of %[1]s for a benchmark.",` +
			`"annotations":{"readOnlyHint":true},"inputSchema":{"type":"object","properties":{%s}}}`
		return fmt.Sprintf(format, name, properties)
	}
	const (
		count      = `"count":{"type":"integer"}`
		idAndLimit = `"id":{"type":"string","description":"Which one."},"limit":{"type":"integer","minimum":1}`
	)
	list := []string{
		tool("echo", `"message":{"type":"string"}`),
		tool("big", count),
		tool("burst", count),
		tool("endless", `"stream":{"type":"string"}`),
	}
	for n := range *extraTools {
		list = append(list, tool(fmt.Sprintf("spare_%05d", n+1), idAndLimit))
	}
	return strings.Join(list, ",")
}
