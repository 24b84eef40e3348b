package transport

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"
	"time"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/stream"
)

// events reads a server-sent event stream and gives the SDK one that holds
// only well-formed messages.
type events struct {
	*remote
	ctx     context.Context
	body    io.ReadCloser
	reader  *bufio.Reader
	answers *request
	// vital marks the one stream of the old SSE transport, without which the link is done.
	vital bool

	// pass, if set, gets the messages as they are.
	pass func([]byte)

	ready    bytes.Buffer
	endpoint string
	// lastID and retry are what the server last said about resuming.
	lastID string
	retry  time.Duration
}

func (t *remote) events(ctx context.Context, body io.ReadCloser, answers *request, vital bool) *events {
	if vital || answers != nil && answers.ID == "" {
		answers = nil
	}
	return &events{remote: t, ctx: ctx, body: body, reader: bufio.NewReader(body), answers: answers, vital: vital}
}

func (e *events) Close() error { return e.body.Close() }

func (e *events) Read(p []byte) (int, error) {
	for e.ready.Len() == 0 {
		if err := e.next(); err != nil {
			return 0, e.ended(err)
		}
	}
	return e.ready.Read(p)
}

// ended records why a stream stopped, in case no reply comes of resuming it.
func (e *events) ended(err error) error {
	cause := fault.New(fault.Network, "the server closed the event stream")
	if errors.Is(err, stream.ErrTooLong) {
		cause = tooLarge()
	}
	switch {
	case e.ctx.Err() != nil:
	case e.vital, cause.Code == fault.ReplyTooLarge:
		e.end(cause)
	case e.answers != nil:
		e.update(e.answers, func(r *Request) {
			if r.Result == nil && r.Error == nil && r.Failure == nil {
				r.Failure = cause
			}
		})
	}
	return err
}

// next reads one event.
func (e *events) next() error {
	event, err := stream.ReadEvent(e.reader, MaxMessage)
	if err == nil {
		e.dispatch(event.Name, event.ID, event.Retry, event.Data)
	}
	return err
}

func (e *events) dispatch(name, id, retry string, data []byte) {
	if name == "endpoint" && e.vital {
		e.endpoint = string(data)
		fmt.Fprintf(&e.ready, "event: endpoint\ndata: %s\n\n", oneLine(data))
	} else if name == "endpoint" && e.answers != nil {
		e.end(fault.New(fault.Protocol, "the server speaks the older SSE transport").WithHint(`set its type to "sse"`))
	} else if (name == "" || name == "message") && e.pass != nil {
		passOn(data, e.pass)
	} else if (name == "" || name == "message") && len(data) > 0 {
		messages, ok := e.receive(data, e.answers)
		if !ok {
			e.note(Stray, data)
		}
		for _, message := range messages {
			fmt.Fprintf(&e.ready, "data: %s\n\n", oneLine(message))
		}
	}
	// Only the streams that answer a request are the SDK's to resume.
	resumable := e.answers != nil
	if id != "" {
		if e.lastID = id; resumable {
			fmt.Fprintf(&e.ready, "id: %s\n\n", id)
		}
	}
	if ms, err := strconv.ParseUint(retry, 10, 31); err == nil {
		if e.retry = time.Duration(ms) * time.Millisecond; resumable {
			fmt.Fprintf(&e.ready, "retry: %d\n\n", ms)
		}
	}
}

func oneLine(data []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r"), nil), []byte("\n"), []byte(" "))
}

// listen stands in for the optional GET stream. The SDK would wait for its
// headers, and end a working session if it kept closing; so the SDK gets a
// stream that never ends, and the real one is reopened behind it.
func (t *remote) listen(req *http.Request) *http.Response {
	reader, writer := io.Pipe()
	ctx, cancel := context.WithCancel(req.Context())
	stop := context.AfterFunc(t.life, cancel)
	context.AfterFunc(ctx, func() { stop(); _ = writer.Close() })
	req = req.Clone(ctx)
	t.workers.Go(func() {
		for delay := time.Second; ; delay = min(2*delay, time.Minute) {
			opened := time.Now()
			asked, again := t.relay(req, writer)
			if time.Since(opened) > 10*time.Second {
				delay = time.Second
			}
			if !again || closesWithin(ctx.Done(), max(asked, delay)) {
				return
			}
		}
	})
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {eventStream}}, Body: reader, Request: req}
}

// relay copies one GET stream. It returns the pause that the server asked for, and whether to open another.
func (t *remote) relay(req *http.Request, to io.Writer) (time.Duration, bool) {
	resp, err := t.send(req, nil, &request{})
	if err != nil {
		return 0, true
	}
	defer resp.Body.Close()
	if mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type")); resp.StatusCode != http.StatusOK || mediaType != eventStream {
		resuming := req.Header.Get("Last-Event-ID") != ""
		req.Header.Del("Last-Event-ID")
		return RetryAfter(resp.Header), resuming || Transient(resp.StatusCode) || resp.StatusCode == http.StatusConflict
	}
	stream := t.events(req.Context(), resp.Body, nil, false)
	_, _ = io.Copy(to, stream) // however it ends, it is opened again
	if stream.lastID != "" {
		req.Header.Set("Last-Event-ID", stream.lastID)
	}
	return stream.retry, true
}
