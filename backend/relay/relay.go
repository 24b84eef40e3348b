// Package relay is the launcher: a stdio server that passes a client's messages to a real server and back.
// It applies the user's policy and pins; confirming, validating, timing out and retrying are the client's business.
package relay

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

const (
	// errorCode is that of the relay's own errors, from the range that JSON-RPC leaves to servers.
	errorCode = -32000
	// lastReplies is how long running requests get once the client's input has ended.
	lastReplies = 3 * time.Second
	// readAhead is how many of the client's messages can wait for the server.
	readAhead = 64
)

// Options are a relay's surroundings.
type Options struct {
	// In and Out are the client's. Out carries protocol only.
	In  io.Reader
	Out io.Writer
	// Explain returns an error as the client may read it.
	Explain func(*fault.Error) string
	// Record is told of each call, read and prompt that has ended, with the name that the client gave.
	Record func(client string, r session.Record)
	// Guard is asked for each call and each list of tools.
	Guard func() Guard
}

type relay struct {
	Options
	pipe *transport.Pipe
	end  context.CancelCauseFunc

	writing  sync.Mutex
	replying atomic.Int32

	mu      sync.Mutex
	client  string
	pending map[string]*pending
	// listed holds the definitions that a pinned server last gave, by name.
	listed map[string][]string
	// listing is held while the relay itself reads the list.
	listing sync.Mutex
}

// pending is a client's request that has no reply yet.
type pending struct {
	session.Record
	cancel context.CancelFunc
	// ended is closed when it has. Until then, reply must not be read.
	ended chan struct{}
	reply gjson.Result
	// own marks a request that the relay made, of which the client knows nothing.
	own bool
}

// Run relays until the client or the server ends, or ctx does. It returns the server's failure, if that was the end.
func Run(ctx context.Context, spec transport.Spec, opts Options) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	r := &relay{Options: opts, end: end, pending: map[string]*pending{}, listed: map[string][]string{}}
	pipe, err := transport.OpenPipe(spec, r.fromServer)
	if err != nil {
		return Refuse(ctx, fault.From(err), opts)
	}
	defer pipe.Close()
	r.pipe = pipe
	go r.passOn(ctx, r.read(ctx))
	var failure *fault.Error
	select {
	case <-ctx.Done():
		failure = fault.From(context.Cause(ctx))
	case <-pipe.Done():
		failure = pipe.Err()
	}
	r.mu.Lock()
	open := r.pending
	r.pending = map[string]*pending{}
	r.mu.Unlock()
	for _, p := range open {
		if r.finish(p, nil, failure); failure.Code != fault.Cancelled && !p.own {
			r.write(r.errorReply(p.ID, failure))
		}
	}
	if failure.Code == fault.Cancelled {
		return nil
	}
	return failure
}

// read returns the client's messages. It runs ahead of the server, so that the
// end of the client is noticed also while the server takes nothing.
func (r *relay) read(ctx context.Context) <-chan []byte {
	messages := make(chan []byte, readAhead)
	go func() {
		defer close(messages)
		err := transport.ReadMessages(r.In, func(message []byte) {
			select {
			case messages <- message:
			case <-ctx.Done():
			}
		}, func() {
			r.write([]byte(`{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"that is not a JSON-RPC message"}}`))
		})
		if err != nil {
			r.end(err)
		}
		time.AfterFunc(lastReplies, func() { r.end(nil) })
	}()
	return messages
}

func (r *relay) passOn(ctx context.Context, messages <-chan []byte) {
	for message := range messages {
		if ctx.Err() == nil {
			r.fromClient(ctx, message)
		}
	}
	for r.waiting() && ctx.Err() == nil {
		time.Sleep(2 * time.Millisecond)
	}
	r.end(nil)
}

// Refuse tells a client why its server cannot start, in reply to its first request, and returns that failure.
func Refuse(ctx context.Context, failure *fault.Error, opts Options) error {
	ctx, end := context.WithCancelCause(ctx)
	r := &relay{Options: opts, end: end}
	go func() {
		end(transport.ReadMessages(opts.In, func(message []byte) {
			if id := gjson.GetBytes(message, "id").Raw; id != "" {
				// After server/discover fails, a client tries initialize, and shows only that error.
				if r.write(r.errorReply(id, failure)); gjson.GetBytes(message, "method").Str != "server/discover" {
					end(nil)
				}
			}
		}, func() {}))
	}()
	<-ctx.Done()
	return failure
}

func (r *relay) errorReply(id string, failure *fault.Error) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`, id, errorCode, jsonc.Quote(r.Explain(failure)))
}

func (r *relay) write(message []byte) {
	r.writing.Lock()
	defer r.writing.Unlock()
	if _, err := r.Out.Write(append(message[:len(message):len(message)], '\n')); err != nil {
		r.end(nil)
	}
}

func (r *relay) waiting() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, p := range r.pending {
		if p.Method != "subscriptions/listen" {
			return true
		}
	}
	return r.replying.Load() > 0
}

// take returns a request that is still pending, which it then no longer is.
func (r *relay) take(id gjson.Result) *pending {
	r.mu.Lock()
	defer r.mu.Unlock()
	p := r.pending[id.String()]
	delete(r.pending, id.String())
	return p
}

func (r *relay) fromClient(ctx context.Context, message []byte) {
	// Of two equal keys the last counts, as it will for the server.
	member := lastWins(gjson.ParseBytes(message))
	id, method, params := member["id"], member["method"].Str, lastWins(member["params"])
	if method == "notifications/cancelled" {
		if p := r.take(params["requestId"]); p != nil {
			// The notification goes first: for an older server, a closed stream is no cancellation.
			defer r.finish(p, nil, fault.From(context.Canceled))
		}
	}
	if !id.Exists() || method == "" {
		// A call without an id could not be refused in words, nor be known to have ended.
		if method != "tools/call" || !r.Guard().active() {
			r.pipe.Send(ctx, message, func(*fault.Error) {})
		}
		return
	}
	ctx, p := r.await(ctx, session.Record{
		Request: transport.Request{ID: id.Raw, Method: method}, Name: params["name"].Str + params["uri"].Str, Arguments: []byte(params["arguments"].Raw),
	}, false)
	if name := params["clientInfo"].Get("name").Str + params["_meta"].Get(`io\.modelcontextprotocol/clientInfo.name`).Str; name != "" {
		r.mu.Lock()
		r.client = name
		r.mu.Unlock()
	}
	if method == "tools/call" {
		r.guardCall(ctx, p, params, message)
	} else {
		r.send(ctx, p, message)
	}
}

// await makes a request pending. The context ends with it.
func (r *relay) await(ctx context.Context, request session.Record, own bool) (context.Context, *pending) {
	p := &pending{Record: request, ended: make(chan struct{}), own: own}
	p.At, p.Trace = time.Now(), session.NewTrace()
	ctx, p.cancel = context.WithCancel(ctx)
	r.mu.Lock()
	key := gjson.Parse(p.ID).String()
	replaced := r.pending[key]
	r.pending[key] = p
	r.mu.Unlock()
	if replaced != nil {
		r.finish(replaced, nil, fault.New(fault.Protocol, "the client used the id of a running request again"))
	}
	return ctx, p
}

func (r *relay) send(ctx context.Context, p *pending, message []byte) {
	r.pipe.Send(ctx, message, func(failure *fault.Error) { r.fail(p, failure) })
}

// fail answers a request with an error, unless it has ended.
func (r *relay) fail(p *pending, failure *fault.Error) {
	r.replying.Add(1)
	defer r.replying.Add(-1)
	if p := r.take(gjson.Parse(p.ID)); p != nil {
		if r.finish(p, nil, failure); !p.own {
			r.write(r.errorReply(p.ID, failure))
		}
	}
}

func lastWins(object gjson.Result) map[string]gjson.Result {
	members := map[string]gjson.Result{}
	object.ForEach(func(key, value gjson.Result) bool { members[key.Str] = value; return true })
	return members
}

func (r *relay) fromServer(message []byte) {
	member := lastWins(gjson.ParseBytes(message))
	var p *pending
	// A request that has been taken no longer keeps the relay alive, so its reply must.
	r.replying.Add(1)
	defer r.replying.Add(-1)
	if !member["method"].Exists() {
		p = r.take(member["id"])
	}
	if member["method"].Str == "notifications/tools/list_changed" {
		r.mu.Lock()
		clear(r.listed)
		r.mu.Unlock()
	}
	// A client may take for its list what is no proper reply to it.
	if member["result"].Exists() && (p == nil || p.Method == "tools/list") {
		message = r.guardList(message, member["result"])
	}
	if !strings.HasPrefix(member["id"].Str, ownID) || member["method"].Exists() {
		r.write(message)
	}
	if p != nil {
		r.finish(p, member, nil)
	}
}

// finish records a request that ended with a reply or a failure.
func (r *relay) finish(p *pending, reply map[string]gjson.Result, failure *fault.Error) {
	defer close(p.ended)
	p.reply = reply["result"]
	if p.Took, p.Err = time.Since(p.At), failure; failure != nil {
		p.cancel()
	} else {
		// The end of an HTTP reply is still being read.
		time.AfterFunc(time.Second, p.cancel)
	}
	if refusal := reply["error"]; refusal.Exists() {
		p.Error, p.Err = []byte(refusal.Raw), session.RPCFault(p.Method, refusal)
	} else if failure == nil {
		p.Result = []byte(reply["result"].Raw)
	}
	if p.Method == "tools/call" || p.Method == "resources/read" || p.Method == "prompts/get" {
		r.mu.Lock()
		client := r.client
		r.mu.Unlock()
		r.Record(client, p.Record)
	}
}
