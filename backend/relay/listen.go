package relay

import (
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/servers"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// listener is a modern client's subscriptions/listen. It outlasts the server's connections.
type listener struct {
	*request
	// wanted is its filter.
	wanted gjson.Result

	// The relay's mutex guards the rest. serverID is the id under which a modern server knows it.
	serverID       string
	isAcknowledged bool
}

func (l *listener) wants(notice message) bool {
	if notice.method == methodUpdated {
		return slices.Contains(l.resources(), notice.param("uri").Str)
	}
	return slices.ContainsFunc(lists, func(list string) bool {
		return notice.method == listChanged(list).method && l.wanted.Get(list+"ListChanged").Bool()
	})
}

func (l *listener) resources() (uris []string) {
	for _, uri := range l.wanted.Get("resourceSubscriptions").Array() {
		uris = append(uris, uri.Str)
	}
	return uris
}

// addressed returns a notification as one of this stream.
func (l *listener) addressed(m message) message {
	m.params = withMeta(m.params, mcp.MetaKeySubscriptionID, l.id)
	return m
}

// listen keeps a stream open on each connection in turn, until the client or the server ends it on purpose.
func (r *relay) listen(req *request) {
	l := &listener{request: req, wanted: req.param("notifications")}
	r.mu.Lock()
	r.listeners[l] = true
	r.mu.Unlock()
	defer r.forgetListener(l)
	for req.ctx.Err() == nil {
		r.mu.Lock()
		info, next := r.server, r.nextConnection
		r.mu.Unlock()
		switch server, err := r.gate.Servers.Use(r.name); {
		case err != nil:
		case !info.Modern():
			r.listenToLegacy(l, server, info)
		case r.listenToModern(l, server):
			return
		}
		req.markUnderway()
		select {
		case <-next:
		case <-req.ctx.Done():
		}
	}
}

// listenToModern forwards the stream for as long as the connection lasts. It reports whether the client has its reply.
func (r *relay) listenToModern(l *listener, server servers.Usable) (ended bool) {
	record := server.Forward(l.ctx, session.Forwarded{
		Method: methodListen, Params: l.params, Answered: func(transport.Request) {},
		Sending: func(id string) {
			defer l.markUnderway()
			r.mu.Lock()
			defer r.mu.Unlock()
			l.serverID = id
		},
	})
	r.mu.Lock()
	l.serverID = ""
	wasOpen := l.isAcknowledged
	r.mu.Unlock()
	switch {
	case record.Err == nil:
		r.reply(l.request, result(withMeta(string(record.Result), mcp.MetaKeySubscriptionID, l.id)))
	case wasOpen && record.Err.Code != fault.RPCError:
		return false
	default:
		r.replyFrom(l.request, record)
	}
	return true
}

// hearOnStream passes on a modern server's notification under the client's id. It needs the mutex.
func (r *relay) hearOnStream(serverID string, m message) {
	for l := range r.listeners {
		if sameID(l.serverID, serverID) {
			r.tellOnStream(l, m)
		}
	}
}

// tellOnStream needs the mutex. To the client, a stream that was opened again is still the first.
func (r *relay) tellOnStream(l *listener, m message) {
	if m.method != methodAcknowledged || !l.isAcknowledged {
		r.tell(l.addressed(m))
	}
	l.isAcknowledged = l.isAcknowledged || m.method == methodAcknowledged
}

// listenToLegacy subscribes in the older way, and acknowledges what the server offers.
func (r *relay) listenToLegacy(l *listener, server servers.Usable, info session.Info) {
	agreed := map[string]any{}
	for _, list := range lists {
		if l.wants(listChanged(list)) && gjson.Get(info.CapabilitiesJSON, list+".listChanged").Bool() {
			agreed[list+"ListChanged"] = true
		}
	}
	var followed []string
	for _, uri := range l.resources() {
		if slices.Contains(server.Status().Subscribed, uri) || server.Subscribe(l.ctx, uri, true) == nil {
			followed = append(followed, uri)
			agreed["resourceSubscriptions"] = followed
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tellOnStream(l, message{method: methodAcknowledged, params: string(jsonc.Encode(map[string]any{"notifications": agreed}))})
}

// forgetListener ends the subscriptions that were made for this stream alone.
func (r *relay) forgetListener(l *listener) {
	r.mu.Lock()
	delete(r.listeners, l)
	var stillWanted []string
	for other := range r.listeners {
		stillWanted = append(stillWanted, other.resources()...)
	}
	r.mu.Unlock()
	server, err := r.gate.Servers.Use(r.name)
	if err != nil || r.ctx.Err() != nil {
		return
	}
	for _, uri := range server.Status().Subscribed {
		if slices.Contains(l.resources(), uri) && !slices.Contains(stillWanted, uri) {
			server.KeepSubscription(uri, false)
			if server.Ready() {
				_ = server.Subscribe(r.ctx, uri, false) // at worst, its notices are dropped here
			}
		}
	}
}
