package relay

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// Guard is what the user has decided about a server's tools. The zero value lets everything through.
type Guard struct {
	// Hides reports whether a tool is denied, and Refuse returns the refusal of a call.
	Hides  func(tool string) bool
	Refuse func(tool, arguments string) *fault.Error
	// Withhold is set for a pinned server. It returns why a tool that is defined so may not be used.
	Withhold func(definition string) *fault.Error
	// Enter admits a call under the limits, and Queues says that this can take a while.
	Enter  func(context.Context) (leave func(), err error)
	Queues bool
}

func (g Guard) active() bool { return g.Refuse != nil }

const (
	// ownID starts the id of each request that the relay makes itself.
	ownID = "mcpdesk-launcher-"
	// listTimeout bounds the reading of all pages.
	listTimeout = 20 * time.Second
)

// guardCall sends a call or refuses it. One that has to wait does not hold up the client's other messages.
func (r *relay) guardCall(ctx context.Context, p *pending, params map[string]gjson.Result, message []byte) {
	g, tool := r.Guard(), params["name"].Str
	if !g.active() {
		r.send(ctx, p, message)
		return
	}
	arguments := "{}"
	if params["arguments"].Type != gjson.Null {
		arguments = params["arguments"].Raw
	}
	if refusal := g.Refuse(tool, arguments); refusal != nil {
		r.fail(p, refusal)
		return
	}
	proceed := func() {
		if refusal := r.withheld(ctx, g, tool, params["_meta"]); refusal != nil {
			r.fail(p, refusal)
			return
		}
		leave, err := g.Enter(ctx)
		if err != nil {
			r.fail(p, fault.From(err))
			return
		}
		defer leave()
		if ctx.Err() == nil {
			r.send(ctx, p, message)
		}
		if g.Queues {
			<-p.ended
		}
	}
	if g.Queues || g.Withhold != nil && r.definitions(tool) == nil {
		go proceed()
	} else {
		proceed()
	}
}

func (r *relay) definitions(tool string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.listed[tool]
}

// withheld compares a tool with its pin. A client may call from a list that it kept, so the relay asks for one if need be.
func (r *relay) withheld(ctx context.Context, g Guard, tool string, meta gjson.Result) (refusal *fault.Error) {
	if g.Withhold == nil {
		return nil
	}
	definitions := r.definitions(tool)
	if definitions == nil {
		var err *fault.Error
		if definitions, err = r.lookUp(ctx, tool, meta); err != nil {
			return fault.New(fault.Withheld, "%q cannot be compared with its pin: %s", tool, err.Message).WithHint("%s", err.Hint)
		}
	}
	if definitions == nil {
		return fault.New(fault.Withheld, "the server is pinned, and does not list %q", tool).WithHint("list the tools again")
	}
	for _, definition := range definitions {
		refusal = cmp.Or(refusal, g.Withhold(definition))
	}
	return refusal
}

// lookUp reads the server's list until it has a tool. meta is that of the client's request, which says in what era it speaks.
func (r *relay) lookUp(ctx context.Context, tool string, meta gjson.Result) ([]string, *fault.Error) {
	ctx, stop := context.WithTimeoutCause(ctx, listTimeout, fault.New(fault.Timeout, "the server did not list its tools within %s", listTimeout))
	defer stop()
	r.listing.Lock()
	defer r.listing.Unlock()
	var params jsonc.Object
	if era := members(meta, func(key string) bool { return strings.HasPrefix(key, "io.modelcontextprotocol/") }); era != nil {
		params = append(params, jsonc.Member{Key: "_meta", Value: era})
	}
	found := r.definitions(tool)
	for page, seen := params, map[string]bool{}; found == nil; {
		id := jsonc.Quote(ownID + session.NewTrace())
		waiting, p := r.await(ctx, session.Record{Request: transport.Request{ID: id, Method: "tools/list"}}, true)
		r.send(waiting, p, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"method":"tools/list","params":%s}`, id, jsonc.OneLine(page)))
		select {
		case <-p.ended:
		case <-ctx.Done():
			r.fail(p, fault.From(context.Cause(ctx)))
			<-p.ended
		}
		found = byName(lastWins(p.reply)["tools"])[tool]
		cursor := p.reply.Get("nextCursor").String()
		if p.Err != nil || cursor == "" || seen[cursor] {
			return found, p.Err
		}
		page, seen[cursor] = append(params[:len(params):len(params)], jsonc.Member{Key: "cursor", Value: cursor}), true
	}
	return found, nil
}

func members(object gjson.Result, keep func(key string) bool) (kept jsonc.Object) {
	object.ForEach(func(key, value gjson.Result) bool {
		if object.IsObject() && keep(key.Str) {
			kept = append(kept, jsonc.Member{Key: key.Str, Value: jsonc.Raw(value.Raw)})
		}
		return true
	})
	return kept
}

func byName(list gjson.Result) map[string][]string {
	definitions := map[string][]string{}
	for _, tool := range list.Array() {
		name := lastWins(tool)["name"].Str
		definitions[name] = append(definitions[name], tool.Raw)
	}
	return definitions
}

// guardList returns a reply without the tools that are denied or withheld.
func (r *relay) guardList(message []byte, result gjson.Result) []byte {
	g, list := r.Guard(), lastWins(result)["tools"]
	if !g.active() || !list.IsArray() {
		return message
	}
	if g.Withhold != nil {
		r.mu.Lock()
		maps.Copy(r.listed, byName(list))
		r.mu.Unlock()
	}
	var kept []string
	for _, tool := range list.Array() {
		if !g.Hides(lastWins(tool)["name"].Str) && (g.Withhold == nil || g.Withhold(tool.Raw) == nil) {
			kept = append(kept, tool.Raw)
		}
	}
	// Written anew, the reply has no second "tools" or "result" for a client to prefer.
	with := func(object gjson.Result, key, value string) string {
		var parts []string
		for _, m := range members(object, func(other string) bool { return other != key }) {
			parts = append(parts, fmt.Sprint(jsonc.Quote(m.Key), ":", m.Value))
		}
		return "{" + strings.Join(append(parts, jsonc.Quote(key)+":"+value), ",") + "}"
	}
	return []byte(with(gjson.ParseBytes(message), "result", with(result, "tools", "["+strings.Join(kept, ",")+"]")))
}
