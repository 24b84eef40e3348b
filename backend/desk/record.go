package desk

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/history"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
	"mcpdesk/backend/traffic"
)

// Traffic is the live record of this desk's links.
func (d *Desk) Traffic() *traffic.Log { return d.traffic }

// ClearTraffic drops the events of one server, or with "" all.
func (d *Desk) ClearTraffic(server string) {
	d.traffic.Clear(server)
	d.notify("traffic")
}

// History is the stored record of this file's requests.
func (d *Desk) History() *history.Store { return d.history }

// ClearHistory deletes the requests and the kept arguments of one server, or with "" of all.
func (d *Desk) ClearHistory(server string) error {
	defer d.notify("history", "conversations")
	return d.history.Clear(server)
}

// recording says whose a request is, and whether what it carried is kept.
type recording struct {
	origin, conversation string
	bodies               bool
}

func (r recording) conversationID() *string {
	if r.conversation == "" {
		return nil
	}
	return &r.conversation
}

// recordOwn stores a request of one of this desk's sessions.
func (d *Desk) recordOwn(server string, r session.Record) {
	how := recording{origin: d.opts.Origin, bodies: true}
	if known, ok := d.recordings.Load(r.Trace); ok {
		how = known.(recording)
	}
	d.record(server, r, how)
}

// record masks and stores a request, off the path of its caller.
func (d *Desk) record(server string, r session.Record, how recording) {
	d.history.Add(func() history.Request {
		row := history.Request{
			At: r.At, TraceID: r.Trace, ServerName: server, Method: r.Method, Name: d.Mask(r.Name), RequestID: r.ID,
			LatencyMs: session.Milliseconds(r.Took), RetryCount: r.Retries, Origin: how.origin, ConversationID: how.conversationID(),
			Outcome: outcome(r.Err, r.Result), Error: r.Err.Masked(d.Mask),
		}
		if row.IsError = row.Outcome != "success"; r.HTTPStatus != 0 {
			row.HTTPStatus = &r.HTTPStatus
		}
		raw := r.Result
		if fault.Is(r.Err, fault.RPCError) {
			row.JSONRPCErrorCode, raw = &r.Err.RPCCode, r.Error
		}
		if !how.bodies {
			// A server's words can repeat the arguments.
			if r.Err != nil && (!r.Err.Code.IsRefusal() || len(r.Err.Problems) > 0) {
				row.Error = fault.New(r.Err.Code, "%s", strings.ReplaceAll(string(r.Err.Code), "_", " ")).WithHint("turn on recording for this server to keep the details")
			}
		} else if r.Method == "tools/call" || r.Method == "resources/read" || r.Method == "prompts/get" {
			timeline, _ := json.Marshal(d.traffic.Timeline(r.Trace)) // it has no field that can fail
			row.Body = &history.Body{Bytes: len(raw), Timeline: string(timeline)}
			if len(raw) <= history.MaxBody {
				row.Body.Result = string(d.masker.JSON(raw))
			}
			if len(r.Arguments) <= history.MaxBody {
				row.Body.Arguments = d.maskArguments(r.Arguments)
			}
		}
		return row
	})
}

func (d *Desk) recordRefusal(trace string, call Call, err *fault.Error, how recording) {
	row := history.Request{
		At: time.Now(), TraceID: trace, ServerName: call.Server, Method: "tools/call", Name: d.Mask(call.Tool),
		IsError: true, Outcome: "refused", Origin: how.origin, ConversationID: how.conversationID(), Error: err,
	}
	d.history.Add(func() history.Request { return row })
}

// Past is a request from the history.
type Past struct {
	Request history.Request `json:"request"`
	// ArgumentsJSON is indented, and empty if the request had none or they were too large to keep.
	// Its masks get their values back when it is sent to the same tool.
	ArgumentsJSON string `json:"argumentsJSON"`
	// Run is read like any other. It has no parts for a request whose result is not kept.
	Run      Run           `json:"run"`
	Timeline []traffic.Row `json:"timeline"`
}

// Past loads a request with its bodies.
func (d *Desk) Past(id int64) (Past, error) {
	row, err := d.history.Get(id)
	if err != nil {
		return Past{}, err
	}
	past := Past{Request: row, Timeline: d.traffic.Timeline(row.TraceID)}
	past.ArgumentsJSON, _ = result.Indent(d.handOut(row.ServerName, row.Name, row.Body.Arguments))
	if len(past.Timeline) == 0 && row.Body.Timeline != "" {
		if err := json.Unmarshal([]byte(row.Body.Timeline), &past.Timeline); err != nil {
			return Past{}, err
		}
		// Their numbers belong to the traffic of another launch.
		for i := range past.Timeline {
			past.Timeline[i].Seq = 0
		}
	}
	// A result too large for the history is still here for a while.
	if recent, ok := d.runs.traced(row.TraceID); ok && row.Body.Timeline != "" {
		past.Run = recent
		return past, nil
	}
	r := run{Run: Run{
		ID: fmt.Sprint("past-", id), TraceID: row.TraceID, Outcome: row.Outcome, StartedAt: row.At.UnixMilli(),
		DurationMs: row.LatencyMs, Error: row.Error, Bytes: row.Body.Bytes, Parts: []Part{},
	}}
	if r.Bytes > history.MaxBody {
		r.Warnings = []string{"the result was not kept, as it is larger than 1 MiB"}
	}
	r.fill(row.Method, d.masker.JSON([]byte(row.Body.Result)))
	d.runs.put(r)
	past.Run = r.Run
	return past, nil
}

// Comparison holds two unified diffs without their file headers. One is empty if that part is the same.
type Comparison struct {
	Arguments string `json:"arguments"`
	Result    string `json:"result"`
	// Cut is true if a diff was too long to show whole.
	Cut bool `json:"cut"`
}

// Compare tells what changed from one request of the history to another.
func (d *Desk) Compare(from, to int64) (Comparison, error) {
	var arguments, results [2][]byte
	for i, id := range []int64{from, to} {
		past, err := d.Past(id)
		if err != nil {
			return Comparison{}, err
		}
		if len(past.Run.Parts) == 0 && past.Run.Error == nil {
			return Comparison{}, fault.New(fault.TooLarge, "one of the results was not kept").WithHint("results over 1 MiB can be compared until the app quits")
		}
		arguments[i], results[i] = []byte(past.ArgumentsJSON+"\n"), d.comparable(past.Run)
	}
	inArguments, cutArguments := unifiedDiff(arguments[0], arguments[1])
	inResult, cutResult := unifiedDiff(results[0], results[1])
	return Comparison{inArguments, inResult, cutArguments || cutResult}, nil
}

func unifiedDiff(from, to []byte) (string, bool) { return display.Diff(string(from), string(to)) }

// comparable lays a run out in lines, so that a change inside a text or its JSON shows as that alone.
func (d *Desk) comparable(r Run) []byte {
	text := fmt.Appendf(nil, "outcome: %s\n", r.Outcome)
	if r.Error != nil {
		text = fmt.Appendln(text, r.Error.Message)
	}
	for i, p := range r.Parts {
		if b, err := d.body(r.ID, i); err == nil && p.Kind != "raw" {
			body, _ := result.Indent(b.Text)
			if p.Media {
				body = fmt.Sprintf("%d bytes, checksum %08x", p.Bytes, crc32.ChecksumIEEE([]byte(b.Data)))
			}
			text = fmt.Appendf(text, "[%s]\n%s\n", strings.Join(strings.Fields(p.Role+" "+p.Kind+" "+p.URI+" "+p.MimeType), " "), body)
		}
	}
	return text
}
