package transport

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/stream"
)

// Pipe is a link without the SDK: messages cross it as they are.
type Pipe struct {
	*Link
	carrier
}

type carrier interface {
	// Send returns once the next message may follow. ctx ends the wait for a reply.
	// failed is called, then or later, if no reply can come.
	Send(ctx context.Context, message []byte, failed func(*fault.Error))
}

// OpenPipe is [Open] for a relay. deliver gets each message of the server, from any goroutine.
func OpenPipe(spec Spec, deliver func(message []byte)) (*Pipe, error) {
	l, err := open(spec, deliver)
	if err != nil {
		return nil, err
	}
	if s, ok := l.SDK.(*stdio); ok {
		return &Pipe{l, s}, nil
	}
	return &Pipe{l, newBridge(l.remote)}, nil
}

// Send implements carrier. A process that fails ends the link.
func (s *stdio) Send(_ context.Context, message []byte, _ func(*fault.Error)) {
	select {
	case s.outgoing <- append(message[:len(message):len(message)], '\n'):
	case <-s.Done():
	}
}

// split returns the JSON-RPC messages in a line, an event or a body, each on one line.
func split(raw []byte) [][]byte {
	if jsonc.DeeperThan(raw, maxRelayedDepth) >= 0 || !gjson.ValidBytes(raw) {
		// Whoever waits for a reply that cannot be passed on is told so.
		member := gjson.GetManyBytes(raw, "jsonrpc", "id", "method")
		if bytes.HasPrefix(raw, []byte("{")) && member[0].Str == "2.0" && gjson.Valid(member[1].Raw) && member[1].Type != gjson.JSON && !member[2].Exists() {
			return [][]byte{errorReply(member[1].Raw, jsonrpc.CodeInternalError, "MCP Desk: the reply is not valid JSON", "")}
		}
		return nil
	}
	var messages [][]byte
	for _, item := range gjson.ParseBytes(raw).Array() {
		if item.Get("jsonrpc").Str == "2.0" {
			messages = append(messages, oneLine([]byte(item.Raw)))
		}
	}
	return messages
}

// maxRelayedDepth only protects the stack: how deep a message may be is the client's business.
const maxRelayedDepth = 10_000

func passOn(raw []byte, deliver func([]byte)) (ok bool) {
	messages := split(raw)
	for _, message := range messages {
		deliver(message)
	}
	return len(messages) > 0
}

// ReadMessages passes on a client's messages until its input ends.
func ReadMessages(from io.Reader, deliver func([]byte), stray func()) error {
	reader := bufio.NewReaderSize(from, 32<<10)
	for {
		line, err := stream.ReadLine(reader, MaxMessage)
		if errors.Is(err, stream.ErrTooLong) {
			return fault.New(fault.TooLarge, "a message from the client is larger than %d MiB, which is the limit", MaxMessage>>20)
		}
		if !passOn(line, deliver) && len(bytes.TrimSpace(line)) > 0 {
			stray()
		}
		if err != nil {
			return nil
		}
	}
}
