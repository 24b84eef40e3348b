package transport

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

const methodCancelled = "notifications/cancelled"

// sending registers a message that is about to go out.
func (l *Link) sending(ctx context.Context, message []byte) *request {
	r := &request{exchange: exchangeOf(ctx), trace: Trace(ctx)}
	id := gjson.GetBytes(message, "id").Raw
	if r.At, r.Method = time.Now(), gjson.GetBytes(message, "method").Str; r.Method != "" {
		r.ID = id
	} else if message != nil {
		r.trace = "" // a reply goes out under the context that the connection was made with
	}
	if message != nil {
		l.report(Event{Kind: Sent, Method: r.Method, ID: id, Reply: r.Method == "", Trace: r.trace, Text: string(message)})
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if r.ID != "" {
		l.pending[r.ID] = r
	}
	if r.exchange != nil && r.Method != methodCancelled && (r.Method != "" || message == nil) {
		r.exchange.requests = append(r.exchange.requests, r)
	}
	return r
}

// sent follows sending once the message is on its way, or cannot go.
func (r *request) sent() {
	if r.exchange != nil && r.Method == methodCancelled {
		select {
		case r.exchange.cancelled <- struct{}{}:
		default:
		}
	}
}

// receive takes a line, an event or a body, and returns the messages in it as
// the SDK should see them. ok is false if it is not JSON-RPC at all. answers is
// the request that it came back for, if the transport can tell.
func (l *Link) receive(raw []byte, answers *request) (messages [][]byte, ok bool) {
	if l.deliver != nil {
		return nil, passOn(raw, l.deliver)
	}
	raw = bytes.TrimSpace(raw)
	if len(raw) == 0 || raw[0] != '{' && raw[0] != '[' {
		return nil, false
	}
	var flaw *fault.Error
	if jsonc.DeeperThan(raw, jsonc.MaxDepth) >= 0 {
		flaw = fault.New(fault.ReplyTooLarge, "the reply is nested more than %d deep, which is the limit", jsonc.MaxDepth)
	} else if !gjson.ValidBytes(raw) {
		flaw = fault.New(fault.Protocol, "the reply is not valid JSON").
			WithHint("the server may have written NaN, or mixed other output into the message")
	}
	batch := []gjson.Result{gjson.ParseBytes(raw)}
	if batch[0].IsArray() {
		batch = batch[0].Array()
	}
	for _, item := range batch {
		message, isMessage := l.receiveOne(item, flaw, answers)
		if ok = ok || isMessage; message != nil {
			messages = append(messages, message)
		}
	}
	return messages, ok
}

func (l *Link) receiveOne(item gjson.Result, flaw *fault.Error, answers *request) (message []byte, ok bool) {
	member := map[string]gjson.Result{}
	if item.IsObject() {
		item.ForEach(func(key, value gjson.Result) bool { member[key.Str] = value; return true })
	}
	result, rpcError, versioned := member["result"], member["error"], member["jsonrpc"].Str == "2.0"
	if member["method"].Exists() {
		if flaw != nil || !versioned {
			return nil, false
		}
		if _, err := jsonrpc.DecodeMessage([]byte(item.Raw)); err != nil {
			return nil, false
		}
		// A progress token is the trace of its call.
		event := Event{Kind: Received, Method: member["method"].Str, ID: member["id"].Raw, Text: item.Raw}
		if event.Trace = member["params"].Get("progressToken").Str; answers != nil {
			event.Trace = answers.trace
		}
		if l.report(event); event.ID != "" && isQuestion(event.Method) {
			return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,%s}`, event.ID, questionForSDK(item)), true
		}
		return []byte(item.Raw), true
	}
	// A log line can have an id and a result too; only over HTTP is it certain that a reply is meant.
	if !versioned && (answers == nil || !result.Exists() || !member["id"].Exists()) {
		return nil, false
	}

	event := Event{Kind: Received, ID: member["id"].Raw, Reply: true, Text: item.Raw}
	event.Failed = !result.IsObject() || flaw != nil || strings.Contains(result.Raw, "isError") && result.Get("isError").Bool()
	defer func() { l.report(event) }()
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.addressee(member["id"], rpcError.IsObject(), answers)
	if r == nil {
		return nil, true // a late reply to a request that was given up
	}
	delete(l.pending, r.ID)
	r.Took = time.Since(r.At)
	event.Method, event.Trace, event.Took = r.Method, r.trace, r.Took
	switch {
	case flaw != nil:
		r.Failure = flaw
	case !versioned:
		r.Failure = fault.New(fault.Protocol, `the reply lacks "jsonrpc": "2.0"`)
	case rpcError.Type != gjson.Null:
		r.Error = []byte(rpcError.Raw)
		return errorReply(r.ID, rpcError.Get("code").Int(), rpcError.Get("message").Str, rpcError.Get("data").Raw), true
	case !result.IsObject():
		r.Failure = fault.New(fault.Protocol, "the reply to %s has neither a result object nor an error", r.Method)
	default:
		r.Result = []byte(result.Raw)
		return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":%s}`, r.ID, forSDK(r.Method, result)), true
	}
	r.Failure = withDetail(r.Failure, item.Raw)
	return errorReply(r.ID, jsonrpc.CodeInternalError, r.Failure.Message, ""), true
}

// addressee finds the request that a reply is for. Servers that fail to parse a
// request answer with a null id, or over HTTP with an id of their own.
func (l *Link) addressee(id gjson.Result, isError bool, answers *request) *request {
	if r := l.pending[id.String()]; r != nil || !isError {
		return r
	}
	if answers != nil {
		return l.pending[answers.ID]
	}
	if id.Type == gjson.Null && len(l.pending) == 1 {
		for _, only := range l.pending {
			return only
		}
	}
	return nil
}

func errorReply(id string, code int64, message, data string) []byte {
	if data != "" {
		data = `,"data":` + data
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s%s}}`, id, code, jsonc.Quote(message), data)
}

// withDetail returns a copy of err that holds the start of what the server sent.
func withDetail(err *fault.Error, sent string) *fault.Error {
	detailed := *err
	detailed.Detail = strings.TrimSpace(display.Printable(sent[:min(len(sent), maxLine)]))
	return &detailed
}

func tooLarge() *fault.Error {
	return fault.New(fault.ReplyTooLarge, "a message from the server is larger than %d MiB, which is the limit", MaxMessage>>20)
}
