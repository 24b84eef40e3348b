package desk

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

const (
	// The oldest finished runs are dropped past either of these.
	runsKept     = 100
	runBytesKept = 128 << 20
	// inlineText is the largest part that is sent whole, and inlineTotal the most for all parts of a run.
	inlineText  = 64 << 10
	inlineTotal = 1 << 20
	// maxBlocks is how many content blocks are shown one by one.
	maxBlocks = 500
)

// runs holds the calls of the window.
type runs struct {
	cancels sync.Map

	mu  sync.Mutex
	all []*run
}

type run struct {
	Run
	bodies []body
}

// body is the whole content of a part.
type body struct {
	result.Part
	lines []string
}

// cancellable returns a context that Cancel(id) ends.
func (r *runs) cancellable(ctx context.Context, id string) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	r.cancels.Store(id, cancel)
	return ctx, func() { r.cancels.Delete(id); cancel() }
}

// put adds or replaces a run.
func (r *runs) put(next run) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.all = append(slices.DeleteFunc(r.all, func(old *run) bool { return old.ID == next.ID }), &next)
	size := 0
	for i := len(r.all) - 2; i >= 0; i-- {
		if size += r.all[i].Bytes; r.all[i].Outcome != "running" && (len(r.all)-i > runsKept || size > runBytesKept) {
			r.all = slices.Delete(r.all, i, i+1)
		}
	}
}

// with calls use on a run, under the mutex.
func (r *runs) with(id string, use func(*run)) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.all, func(kept *run) bool { return kept.ID == id })
	if i < 0 {
		return fault.New(fault.Usage, "that run is not kept").WithHint("run the tool again")
	}
	use(r.all[i])
	return nil
}

// traced returns the finished run with that trace, if it is still kept.
func (r *runs) traced(trace string) (Run, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.all, func(kept *run) bool { return kept.TraceID == trace && len(kept.Parts) > 0 })
	if i < 0 {
		return Run{}, false
	}
	return r.all[i].Run, true
}

// CallTool is Send for the window: it keeps the run, masked, to be read in parts.
func (d *Desk) CallTool(ctx context.Context, call Call) (Run, error) {
	return d.keep(ctx, call.ID, "tools/call", func(ctx context.Context) (Reply, error) {
		return d.Send(ctx, Request{Call: call, Progress: func(p session.Progress) {
			_ = d.runs.with(call.ID, func(r *run) { // a running one is never dropped
				if r.Outcome == "running" {
					r.Progress = &p
				}
			})
			d.notify("run:" + call.ID)
		}})
	})
}

// keep runs a request that Cancel(id) can stop, and keeps what came of it.
func (d *Desk) keep(ctx context.Context, id, method string, send func(context.Context) (Reply, error)) (Run, error) {
	ctx, done := d.runs.cancellable(ctx, id)
	defer done()
	r := run{Run: Run{ID: id, TraceID: session.NewTrace(), Outcome: "running", StartedAt: time.Now().UnixMilli(), Parts: []Part{}}}
	d.runs.put(r)
	reply, err := send(transport.WithTrace(ctx, r.TraceID))
	if err != nil {
		reply.Err = fault.From(err)
	}
	r.DurationMs, r.Error, r.Bytes = session.Milliseconds(reply.Took), reply.Err, len(reply.Result)
	r.Outcome, r.Warnings, r.MatchesSchema = outcome(reply.Err, reply.Result), reply.Warnings, reply.MatchesSchema
	r.fill(method, d.masker.JSON(reply.Result))
	d.runs.put(r)
	return r.Run, err
}

func outcome(err *fault.Error, raw []byte) string {
	switch {
	case err == nil && result.IsError(raw):
		return "tool_error"
	case err == nil && result.IsTask(raw):
		return "task"
	case err == nil:
		return "success"
	case err.Code == fault.RPCError:
		return "rpc_error"
	case err.Code.IsRefusal():
		return "refused"
	case err.Code == fault.Cancelled:
		return "cancelled"
	}
	return "failed"
}

// fill takes apart the result, or the JSON-RPC error, of a run whose outcome is set.
func (r *run) fill(method string, raw []byte) {
	if len(raw) == 0 {
		return
	}
	// The raw result is laid out beside the rest, as for a large one each takes a while.
	whole := make(chan laidOut)
	go func() { whole <- layOut(result.Part{Kind: "raw", Text: string(raw)}) }()
	var parts []result.Part
	if r.Error == nil {
		read := result.Read(method, raw)
		r.Warnings, parts = append(r.Warnings, read.Warnings...), read.Blocks
		if len(parts) > maxBlocks {
			parts = parts[:maxBlocks]
			r.Warnings = append(r.Warnings, "only the first 500 content blocks are shown one by one; the raw result has them all")
		}
		if read.Structured != "" {
			parts = append(parts, result.Part{Kind: "structured", Text: read.Structured})
		}
	}
	var all []laidOut
	for _, p := range parts {
		all = append(all, layOut(p))
	}
	r.show(append(all, <-whole)...)
}

// laidOut is a part with its text indented, if that is JSON.
type laidOut struct {
	result.Part
	indented string
	isJSON   bool
}

func layOut(p result.Part) laidOut {
	indented, isJSON := result.Indent(p.Text)
	return laidOut{p, indented, isJSON}
}

func (r *run) show(parts ...laidOut) {
	inlined := 0
	for _, p := range parts {
		view := Part{Kind: p.Kind, MimeType: p.MimeType, URI: p.URI, Name: p.Name, Role: p.Role, Media: p.Data != "", Bytes: p.Size(), JSON: p.isJSON}
		b := body{Part: p.Part}
		if len(p.indented) <= min(inlineText, max(inlineTotal-inlined, 0)) {
			view.Text, inlined = p.indented, inlined+len(p.indented)
		} else {
			b.lines = result.Lines(p.indented)
			view.Lines = len(b.lines)
		}
		r.Parts, r.bodies = append(r.Parts, view), append(r.bodies, b)
	}
}

// Cancel stops a call or a test.
func (d *Desk) Cancel(id string) {
	if cancel, ok := d.runs.cancels.Load(id); ok {
		cancel.(context.CancelFunc)()
	}
}

// Run returns a run, finished or not.
func (d *Desk) Run(id string) (view Run, err error) {
	err = d.runs.with(id, func(r *run) { view = r.Run })
	return view, err
}

func (d *Desk) body(id string, part int) (b body, err error) {
	err = d.runs.with(id, func(r *run) {
		if 0 <= part && part < len(r.bodies) {
			b = r.bodies[part]
		}
	})
	return b, err
}

// RunLines returns lines of a large part.
func (d *Desk) RunLines(id string, part, offset, limit int) ([]string, error) {
	b, err := d.body(id, part)
	return append([]string{}, window(b.lines, offset, limit)...), err
}

// RunText returns the whole text of a part, as sent.
func (d *Desk) RunText(id string, part int) (string, error) {
	b, err := d.body(id, part)
	return b.Text, err
}

// RunMedia returns the base64 data of a media part.
func (d *Desk) RunMedia(id string, part int) (string, error) {
	b, err := d.body(id, part)
	return b.Data, err
}

// maxFound bounds the lines that RunFind returns.
const maxFound = 10_000

// RunFind returns the numbers, from 0, of the lines of a large part in which a text starts, in any letter case.
func (d *Desk) RunFind(id string, part int, text string) ([]int, error) {
	b, err := d.body(id, part)
	found := []int{}
	text = strings.ToLower(text)
	for i, line := range b.lines {
		// A line that was split goes on in the next.
		if len(line) > result.MaxLine-utf8.UTFMax && i+1 < len(b.lines) {
			line += b.lines[i+1][:max(0, min(len(b.lines[i+1]), len(text)-1))]
		}
		if text != "" && len(found) < maxFound && strings.Contains(strings.ToLower(line), text) {
			found = append(found, i)
		}
	}
	return found, err
}

// RunFile returns a part as a file, with a name to suggest for it.
func (d *Desk) RunFile(id string, part int) (name string, content []byte, err error) {
	b, err := d.body(id, part)
	if err == nil {
		content, err = b.Bytes()
	}
	return b.FileName(), content, err
}
