package desk

import (
	"context"
	"slices"
	"sync"
	"time"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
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

// CallTool is Send for the window: it keeps the run, masked, to be read in parts.
func (d *Desk) CallTool(ctx context.Context, call Call) (Run, error) {
	ctx, done := d.runs.cancellable(ctx, call.ID)
	defer done()
	r := run{Run: Run{ID: call.ID, Outcome: "running", StartedAt: time.Now().UnixMilli(), Parts: []Part{}}}
	d.runs.put(r)
	reply, err := d.Send(ctx, Request{Call: call, Progress: func(p session.Progress) {
		_ = d.runs.with(call.ID, func(r *run) { // a running one is never dropped
			if r.Outcome == "running" {
				r.Progress = &p
			}
		})
		d.notify("run:" + call.ID)
	}})
	if err != nil {
		reply.Err = fault.From(err)
	}
	r.DurationMs, r.Error, r.Warnings, r.Bytes = session.Milliseconds(reply.Took), reply.Err, reply.Warnings, len(reply.Result)
	switch {
	case reply.Err == nil:
		r.fill(d.masker.JSON(reply.Result))
	case reply.Err.Code == fault.RPCError:
		r.Outcome = "rpc_error"
		r.show(result.Part{Kind: "raw", Text: string(d.masker.JSON(reply.Result))})
	case reply.Err.Code == fault.Cancelled:
		r.Outcome = "cancelled"
	default:
		r.Outcome = "failed"
	}
	d.runs.put(r)
	return r.Run, err
}

func (r *run) fill(raw []byte) {
	read := result.Read(raw)
	if r.Outcome = "success"; read.IsError {
		r.Outcome = "tool_error"
	}
	r.Warnings = append(r.Warnings, read.Warnings...)
	parts := read.Blocks
	if len(parts) > maxBlocks {
		parts = parts[:maxBlocks]
		r.Warnings = append(r.Warnings, "only the first 500 content blocks are shown one by one; the raw result has them all")
	}
	if read.Structured != "" {
		parts = append(parts, result.Part{Kind: "structured", Text: read.Structured})
	}
	r.show(append(parts, result.Part{Kind: "raw", Text: string(raw)})...)
}

func (r *run) show(parts ...result.Part) {
	inlined := 0
	for _, p := range parts {
		view := Part{Kind: p.Kind, MimeType: p.MimeType, URI: p.URI, Name: p.Name, Media: p.Data != "", Bytes: p.Size()}
		b := body{Part: p}
		if b.Text, view.JSON = result.Indent(p.Text); len(b.Text) <= min(inlineText, max(inlineTotal-inlined, 0)) {
			view.Text, inlined = b.Text, inlined+len(b.Text)
		} else {
			b.lines = result.Lines(b.Text)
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

// RunText returns the whole text of a part.
func (d *Desk) RunText(id string, part int) (string, error) {
	b, err := d.body(id, part)
	return b.Text, err
}

// RunMedia returns the base64 data of a media part.
func (d *Desk) RunMedia(id string, part int) (string, error) {
	b, err := d.body(id, part)
	return b.Data, err
}
