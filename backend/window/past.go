package window

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"

	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/history"
	"mcpdesk/backend/result"
	"mcpdesk/backend/traffic"
)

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
func (rs *Runs) Past(id int64) (Past, error) {
	row, err := rs.History.Get(id)
	if err != nil {
		return Past{}, err
	}
	past := Past{Request: row, Timeline: rs.Traffic.Timeline(row.TraceID)}
	past.ArgumentsJSON, _ = result.Indent(rs.Gate.HandOut(row.ServerName, row.Name, row.Body.Arguments))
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
	if recent, ok := rs.traced(row.TraceID); ok && row.Body.Timeline != "" {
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
	past.Run = rs.putResult(r, row.Method, []byte(row.Body.Result))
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
func (rs *Runs) Compare(from, to int64) (Comparison, error) {
	var arguments, results [2]string
	for i, id := range []int64{from, to} {
		past, err := rs.Past(id)
		if err != nil {
			return Comparison{}, err
		}
		if len(past.Run.Parts) == 0 && past.Run.Error == nil {
			return Comparison{}, fault.New(fault.TooLarge, "one of the results was not kept").
				WithHint(hintCompareLimit())
		}
		arguments[i], results[i] = past.ArgumentsJSON+"\n", string(rs.comparable(past.Run))
	}
	inArguments, cutArguments := display.Diff(arguments[0], arguments[1])
	inResult, cutResult := display.Diff(results[0], results[1])
	return Comparison{inArguments, inResult, cutArguments || cutResult}, nil
}

// comparable lays a run out in lines, so that a change inside a text or its JSON shows as that alone.
func (rs *Runs) comparable(r Run) []byte {
	text := fmt.Appendf(nil, "outcome: %s\n", r.Outcome)
	if r.Error != nil {
		text = fmt.Appendln(text, r.Error.Message)
	}
	for i, p := range r.Parts {
		if b, err := rs.body(r.ID, i); err == nil && p.Kind != "raw" {
			body, _ := result.Indent(b.Text)
			if p.Media {
				body = fmt.Sprintf("%d bytes, checksum %08x", p.Bytes, crc32.ChecksumIEEE([]byte(b.Data)))
			}
			heading := strings.Join(strings.Fields(p.Role+" "+p.Kind+" "+p.URI+" "+p.MimeType), " ")
			text = fmt.Appendf(text, "[%s]\n%s\n", heading, body)
		}
	}
	return text
}
