package relay

import (
	"cmp"
	"context"
	"slices"
	"time"

	"mcpdesk/backend/call"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

const (
	// maxRunning is how many requests are served at once. The others wait for their turn.
	maxRunning = 1024
	// notifyPatience is how long later messages wait for the server to accept a notification.
	notifyPatience = time.Second
)

// dispatch starts the client's messages one after the other, so that the server gets them in their order.
func (r *relay) dispatch() {
	running := make(chan struct{}, maxRunning)
	r.inbox.each(r.ctx, func(req *request) {
		if req.id == "" {
			r.notify(req.message)
			return
		}
		for r.outbox.isBehind() && req.ctx.Err() == nil {
			sleep(req.ctx, 10*time.Millisecond)
		}
		// Each request ends with the launcher, so this wait does too.
		running <- struct{}{}
		r.workers.Go(func() {
			r.serve(req)
			req.markUnderway()
			<-running
			// The end of an HTTP reply may still be being read.
			time.AfterFunc(time.Second, req.cancel)
		})
		<-req.underway
	})
}

// notify passes on a notification of the client.
func (r *relay) notify(m message) {
	server, err := r.gate.Servers.Use(r.name)
	switch {
	case err != nil, m.method == methodInitialized:
		// The session ends each handshake by itself.
	case m.method == methodCall:
		r.log.Remark("a call without an id was dropped, as it could be neither refused nor recorded")
	case r.gate.RefuseRelayedMasks(r.name, []byte(m.params)) != nil:
		r.log.Remark("a notification was dropped, as it holds the mask of a secret")
	case r.serverInfo().Modern() && !r.Identity().Modern():
		// The modern era has none of the notifications that an older client sends.
	default:
		accepted, done := context.WithCancel(r.ctx)
		go func() {
			defer done()
			server.Notify(m.encode())
		}()
		sleep(accepted, notifyPatience)
	}
}

// serve gives a request its reply.
func (r *relay) serve(req *request) {
	if req.isModern() && req.version > transport.FirstModern {
		r.reply(req, unsupportedVersion(req.version))
		return
	}
	server, err := r.connect(req)
	if err == nil {
		err = r.gate.RefuseRelayedMasks(r.name, []byte(req.params))
	}
	switch {
	case err != nil:
		r.refuse(req, err)
	case req.method == methodInitialize:
		r.initialize(req, server)
	case req.method == methodDiscover:
		r.discover(req)
	case req.method == methodCall:
		r.callTool(req)
	case req.method == methodListTools:
		r.listTools(req, server)
	case req.method == methodListen && req.isModern():
		r.listen(req)
	case !req.isModern() && r.serverInfo().Modern() && slices.Contains(legacyOnlyMethods, req.method):
		r.standInForServer(req, server)
	default:
		r.pass(req, server)
	}
}

// refuse answers a request that was not sent.
func (r *relay) refuse(req *request, err error) {
	failure := fault.From(err)
	if call.HasBody(req.method) || failure.Code.IsRefusal() {
		name := cmp.Or(req.param("name").Str, req.param("uri").Str)
		r.gate.RecordRefusal(req.ctx, r.caller(), r.name, req.method, name, failure)
	}
	r.fail(req, failure)
	if req.method == methodInitialize {
		r.initializeFailed(failure)
	}
}
