package chat

import (
	"bufio"
	"bytes"
	"io"

	"mcpdesk/backend/stream"
	"mcpdesk/backend/transport"
)

// endMarker is the data of a stream's last event.
const endMarker = "[DONE]"

// readChunks adds a stream's chunks to reply, and calls grown after each. It returns nil only at the end marker.
func readChunks(body io.Reader, reply *Reply, grown func(*Reply)) error {
	events := bufio.NewReader(&eventPerLine{lines: bufio.NewReader(body)})
	for {
		event, err := stream.ReadEvent(events, transport.MaxMessage)
		switch {
		case err != nil:
			return err
		case string(event.Data) == endMarker:
			return nil
		case len(event.Data) == 0:
			continue
		}
		if err := reply.add(event.Data); err != nil {
			return err
		}
		grown(reply)
	}
}

// eventPerLine rewrites a stream so that each line is an event of its own. A chunk always
// takes one line, and some endpoints leave out the blank line that should follow it.
type eventPerLine struct {
	lines   *bufio.Reader
	pending bytes.Buffer
	// err is how lines ended. It is returned once pending is empty.
	err error
}

func (r *eventPerLine) Read(p []byte) (int, error) {
	if r.pending.Len() == 0 && r.err == nil {
		r.err = r.rewriteLine()
	}
	if r.pending.Len() == 0 {
		return 0, r.err
	}
	return r.pending.Read(p)
}

func (r *eventPerLine) rewriteLine() error {
	line, err := stream.ReadLine(r.lines, transport.MaxMessage)
	line = bytes.TrimSpace(line)
	data := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("data:")))
	switch {
	case string(data) == endMarker:
		// The marker counts even without "data:" before it, or a line ending after it.
		r.pending.WriteString("data: " + endMarker + "\n\n")
	case err != nil:
		// The line may be cut short. Left without an ending, it is dropped unless it is whole JSON.
		r.pending.Write(line)
	default:
		r.pending.Write(line)
		r.pending.WriteString("\n\n")
	}
	return err
}
