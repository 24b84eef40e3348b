package relay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpdesk/backend/call"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// A modern client takes no requests. It is asked for input in the reply to one of its own, and then sends that
// again with the answers. An older server keeps its call running meanwhile, so the launcher parks the call.

const (
	// statePrefix starts the requestState by which a parked call is found.
	statePrefix = "mcpdesk-parked-"
	// maxParked is how long a call waits for the client to come back.
	maxParked = 10 * time.Minute
)

// parking is the part of a request that lets it carry questions.
type parking struct {
	// mayCarry is set once it is running, if its reply may ask for input.
	mayCarry bool
	isParked bool
	expiry   *time.Timer
	// heldReply is the server's, if that came while the call was parked.
	heldReply []byte
	// progressToken is that of the request which last resumed it, as JSON.
	progressToken string
}

func (r *relay) letCarryQuestions(req *request) {
	if req.isModern() && call.HasBody(req.method) {
		r.mu.Lock()
		defer r.mu.Unlock()
		req.mayCarry = true
		r.carryQuestions()
	}
}

// carryQuestions gives the client the questions that it has not got. Without a running request,
// they wait for the next. It needs the mutex.
func (r *relay) carryQuestions() {
	demands := map[*request]string{}
	for _, q := range r.questions {
		if q.carrier != nil {
			continue
		}
		if q.carrier = r.carrierFor(q); q.carrier != nil {
			asked := jsonc.With(`{"method":`+jsonc.Quote(q.method)+"}", "params", cmp.Or(q.params, "{}"))
			demands[q.carrier] = jsonc.With(demands[q.carrier], q.id, asked)
		}
	}
	for req, demand := range demands {
		r.park(req, demand)
	}
}

// carrierFor returns the request during which a question came or, where that is not known, the latest.
func (r *relay) carrierFor(q *question) (latest *request) {
	for req := range r.open {
		switch {
		case !req.mayCarry:
		case transport.Trace(req.ctx) == q.trace:
			return req
		case latest == nil || req.arrived.After(latest.arrived):
			latest = req
		}
	}
	return latest
}

// park needs the mutex.
func (r *relay) park(req *request, demand string) {
	state := statePrefix + session.NewTrace()
	asks := result(fmt.Sprintf(`{"resultType":"input_required","inputRequests":%s,"requestState":%q}`, demand, state))
	r.deliver(req, r.forClient(asks.tail()))
	r.parked[state] = req
	req.isParked = true
	req.expiry = time.AfterFunc(maxParked, func() { r.giveUpParked(state) })
}

func (r *relay) giveUpParked(state string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	req := r.parked[state]
	if req == nil {
		return
	}
	delete(r.parked, state)
	req.cancel()
	for _, q := range r.questions {
		if q.carrier == req {
			r.settle(q, ownError(errorCode, "the client did not answer"))
		}
	}
}

func resumesParkedCall(m message) bool {
	return call.HasBody(m.method) && strings.Contains(m.params, statePrefix) &&
		strings.HasPrefix(m.param("requestState").Str, statePrefix)
}

// resume gives the server the client's answers, and has the parked call answer this request. Nothing is run again.
func (r *relay) resume(m message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	state := m.param("requestState").Str
	req := r.parked[state]
	if req == nil || req.method != m.method {
		r.replyTo(m.id, ownError(jsonrpc.CodeInvalidParams, "the request that asked for this input has ended"))
		return
	}
	delete(r.parked, state)
	req.expiry.Stop()
	req.isParked = false
	req.progressToken = metaOf(m.params, "progressToken").Raw
	r.open[req] = m.id
	responses := jsonc.MembersOf(m.param("inputResponses"))
	for _, q := range r.questions {
		if q.carrier != req {
			continue
		}
		// One without an answer is asked again.
		q.carrier = nil
		if response := responses[q.id]; response.Exists() {
			r.settle(q, result(response.Raw))
		}
	}
	if req.heldReply != nil {
		r.deliver(req, req.heldReply)
	}
	r.carryQuestions()
}

// withLatestToken has the progress of a call that was parked go to the request that resumed it. It needs the mutex.
func (r *relay) withLatestToken(m message) message {
	if m.method != "notifications/progress" {
		return m
	}
	for req := range r.open {
		if req.progressToken != "" && sameID(metaOf(req.params, "progressToken").Raw, m.param("progressToken").Raw) {
			m.params = jsonc.With(m.params, "progressToken", req.progressToken)
			break
		}
	}
	return m
}

// strandedAfter is how long a question may hold up a request that cannot carry it.
const strandedAfter = 3 * time.Second

// refuseStrandedQuestions answers those for the client, as the server may be waiting with such a request.
func (r *relay) refuseStrandedQuestions() {
	r.mu.Lock()
	defer r.mu.Unlock()
	isHeldUp := func(req *request) bool { return req.method != methodListen && time.Since(req.arrived) > strandedAfter }
	if !r.client.Modern() || !slices.ContainsFunc(slices.Collect(maps.Keys(r.open)), isHeldUp) {
		return
	}
	for _, q := range r.questions {
		if q.carrier == nil {
			r.settle(q, ownError(errorCode, "this client can be asked only during a call, a read or a prompt"))
		}
	}
}
