package chat

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/session"
)

// Host is what a turn needs from around it. Its functions are called from any goroutine.
type Host struct {
	Model Model
	// Tools returns those that may be offered now, and what had to be left out. called are the servers that the step before used.
	Tools func(ctx context.Context, first bool, called []string) (tools []Tool, notes []string)
	// Search ranks all known tools.
	Search func(query string) []Ref
	// Call takes the one path of every call. It fails with confirmation_needed if the user has to be asked.
	Call func(ctx context.Context, ref Ref, arguments string, confirmed bool) Outcome
	// Ask puts a call to the user. Without it, the call is declined.
	Ask  func(ctx context.Context, step, number int, call Call) (Decision, error)
	Mask func(string) string
	// Changed follows every change. settled says that it is worth storing.
	Changed func(settled bool)
}

// Outcome is the end of a call. It is masked.
type Outcome struct {
	Result  []byte
	Err     *fault.Error
	Took    time.Duration
	TraceID string
}

// Decision is the user's on one call.
type Decision struct {
	Run bool `json:"run"`
	// ArgumentsJSON replaces the model's, unless it is empty.
	ArgumentsJSON string `json:"argumentsJSON"`
}

const (
	defaultSteps = 10
	callsAtOnce  = 16
	done         = "done"
)

type turn struct {
	*Conversation
	Host
	settings Settings
}

// Turn adds a prompt, and runs steps until the model answers without a call. With no prompt it goes on
// from a failure or from the cap on steps. Whatever it returns, the conversation stays one that can go on.
func (c *Conversation) Turn(ctx context.Context, host Host, settings Settings, prompt string) *fault.Error {
	t := &turn{c, host, settings}
	t.settings.System = host.Mask(settings.System)
	steps, count, _ := c.Steps(0)
	if strings.TrimSpace(prompt) == "" {
		if prompt = ""; count == 0 || steps[count-1].Error == nil && len(steps[count-1].Calls) == 0 {
			return fault.New(fault.Usage, "the prompt is empty").WithHint("say what the model should do")
		}
	}
	limit := cmp.Or(max(settings.MaxSteps, 0), defaultSteps)
	var called []string
	for i := range limit {
		number := t.begin(prompt)
		tools, notes := t.Tools(ctx, i == 0, called)
		calls, err := t.askModel(ctx, number, tools, notes)
		if err != nil || len(calls) == 0 {
			return err
		}
		if called, prompt = t.runCalls(ctx, number, calls, tools), ""; ctx.Err() != nil {
			return fault.From(context.Cause(ctx))
		}
	}
	return fault.New(fault.StepLimit, "the model was still calling tools at step %d, which is the cap", limit)
}

func (t *turn) begin(prompt string) (number int) {
	defer t.Changed(true)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.t.Settings = t.settings
	t.t.Steps = append(t.t.Steps, Step{
		Prompt: t.Mask(prompt), BaseURL: t.Model.URL, Model: t.Model.Name, System: t.settings.System, State: "connecting", Toolset: -1,
	})
	return len(t.t.Steps) - 1
}

func (t *turn) change(number int, settled bool, change func(*Step)) {
	t.mu.Lock()
	change(&t.t.Steps[number])
	t.mu.Unlock()
	t.Changed(settled)
}

func (t *turn) askModel(ctx context.Context, number int, tools []Tool, notes []string) (calls []Call, err *fault.Error) {
	t.mu.Lock()
	found := slices.Clone(t.t.Found)
	t.mu.Unlock()
	offered, offer := Choose(tools, t.settings.Search, found)
	t.change(number, false, func(s *Step) {
		toolset := declare(offered)
		if s.Toolset = slices.Index(t.t.Toolsets, toolset); s.Toolset < 0 {
			s.Toolset, t.t.Toolsets = len(t.t.Toolsets), append(t.t.Toolsets, toolset)
		}
		s.State, s.Offer, s.Notes = "waiting", offer, notes
	})
	body, began := t.Request(number, t.Mask), time.Now()
	reply, err := t.Model.Complete(ctx, body, func(r *Reply) {
		if r.Text.Len()+r.Reasoning.Len()+len(r.calls) > 0 {
			t.change(number, false, func(s *Step) {
				s.State, s.Text, s.Reasoning = "streaming", r.Text.String(), r.Reasoning.String()
				s.FirstTokenMs = cmp.Or(s.FirstTokenMs, session.Milliseconds(time.Since(began)))
			})
		}
	})
	took := time.Since(began)
	var rejected *Ref
	if err == nil {
		calls = t.callsOf(reply, tools)
	} else if err = err.Masked(t.Mask); err.Code == fault.Cancelled {
		err = fault.New(fault.Cancelled, "stopped").WithHint("go on, or send another message")
	} else if tool := blame(err, offered); tool != nil && tool.Server != "" {
		rejected, err.Message = &tool.Ref, fmt.Sprintf("the endpoint rejected the tool %q of %s (HTTP %d)", tool.Tool, tool.Server, err.HTTPStatus)
		err.Hint = "leave that tool out, or mend its schema; lint says what providers reject"
	}
	if err != nil {
		err.Detail = display.Head(err.Detail, 2000)
	}
	estimated := reply.InputTokens == 0 && err == nil
	if estimated {
		reply.InputTokens, reply.OutputTokens = catalog.CountTokens(string(body)), catalog.CountTokens(reply.Reasoning.String()+reply.Text.String())
		for _, call := range calls {
			reply.OutputTokens += catalog.CountTokens(call.Name + call.ArgumentsJSON)
		}
	}
	t.change(number, true, func(s *Step) {
		s.State, s.Calls, s.Error, s.Rejected = map[bool]string{true: done, false: "calling"}[len(calls) == 0], slices.Clone(calls), err, rejected
		s.Text, s.Reasoning, s.KeepsReasoning = t.Mask(reply.Text.String()), t.Mask(reply.Reasoning.String()), reply.KeepsReasoning
		s.DurationMs, s.InputTokens, s.OutputTokens, s.Estimated = session.Milliseconds(took), reply.InputTokens, reply.OutputTokens, estimated
		for i := range s.Calls {
			s.Calls[i].ArgumentsJSON = t.Mask(s.Calls[i].ArgumentsJSON)
		}
		switch {
		case reply.Finish == "length":
			s.Notes = append(s.Notes, "the reply was cut at the model's limit on its length")
		case reply.Finish == "content_filter":
			s.Notes = append(s.Notes, "the provider's content filter ended the reply")
		case err == nil && s.Text == "" && len(calls) == 0:
			s.Notes = append(s.Notes, "the model answered with nothing")
		}
	})
	return calls, err
}

// callsOf maps a reply's calls back to their tools, and gives each an id of its own.
func (t *turn) callsOf(reply *Reply, tools []Tool) (calls []Call) {
	for _, streamed := range reply.calls {
		call := Call{ID: streamed.id, Name: streamed.name, ArgumentsJSON: cmp.Or(strings.TrimSpace(streamed.arguments.String()), "{}"), ExtraJSON: streamed.extra, State: Running}
		if call.ID == "" || slices.ContainsFunc(calls, func(other Call) bool { return other.ID == call.ID }) {
			call.ID = "call_" + session.NewTrace()[:16]
		}
		if i := slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == call.Name }); i >= 0 {
			call.Server, call.Tool = tools[i].Server, tools[i].Tool
		}
		calls = append(calls, call)
	}
	return calls
}

// runCalls runs them side by side, and returns their servers.
func (t *turn) runCalls(ctx context.Context, number int, calls []Call, tools []Tool) (servers []string) {
	var group errgroup.Group
	group.SetLimit(callsAtOnce)
	for i, call := range calls {
		servers = append(servers, call.Server)
		group.Go(func() error {
			t.runCall(ctx, number, i, call, tools)
			return nil
		})
	}
	_ = group.Wait() // a failure is the call's result
	t.change(number, true, func(s *Step) { s.State = done })
	return servers
}
