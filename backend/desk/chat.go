package desk

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/chat"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/history"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// Chat asks for one turn of a conversation.
type Chat struct {
	// ID is the conversation's. The caller chooses that of a new one, and cancels with it.
	ID string `json:"id"`
	// Prompt is empty to go on after a failure, a stop or the cap on steps.
	Prompt   string        `json:"prompt"`
	Settings chat.Settings `json:"settings"`
}

// Attendant is who watches a turn on the command line.
type Attendant struct {
	// Confirmed runs every call without asking. Otherwise Ask decides, and without it calls are declined.
	Confirmed bool
	Ask       func(context.Context, chat.Call) (chat.Decision, error)
	// Changed follows each change of the conversation, from any goroutine.
	Changed func()
}

// Conversation is part of one.
type Conversation struct {
	ID      string `json:"id"`
	Running bool   `json:"running"`
	// Count is the number of all steps. One that is done never changes.
	Count int         `json:"count"`
	Steps []chat.Step `json:"steps"`
	// Settings are those of its latest turn.
	Settings chat.Settings `json:"settings"`
}

// liveChat is a conversation while a turn runs.
type liveChat struct {
	*chat.Conversation
	mu        sync.Mutex
	decisions map[[2]int]chan chat.Decision
	// storing keeps an older state from being written over a newer one.
	storing sync.Mutex
}

// decision returns where the user's on a call goes.
func (l *liveChat) decision(step, call int) chan chat.Decision {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.decisions[[2]int{step, call}] == nil {
		l.decisions[[2]int{step, call}] = make(chan chat.Decision, 1)
	}
	return l.decisions[[2]int{step, call}]
}

func (d *Desk) conversation(id string) (c *chat.Conversation, running bool, err error) {
	if live, ok := d.chats.Load(id); ok {
		return live.(*liveChat).Conversation, true, nil
	}
	stored, err := d.history.Conversation(id)
	if err == nil {
		c, err = chat.Load(stored)
	}
	return c, false, err
}

// Conversation returns the steps from one on. One that is not known has none.
func (d *Desk) Conversation(id string, from int) (Conversation, error) {
	c, running, err := d.conversation(id)
	if err != nil {
		return Conversation{}, err
	}
	view := Conversation{ID: id, Running: running}
	view.Steps, view.Count, view.Settings = c.Steps(from)
	view.Settings.Servers = append([]string{}, view.Settings.Servers...)
	for i := range view.Steps {
		step := &view.Steps[i]
		step.Text, step.Reasoning = d.Mask(step.Text), d.Mask(step.Reasoning)
	}
	return view, nil
}

// Conversations lists the stored ones, latest first.
func (d *Desk) Conversations() ([]history.Conversation, error) { return d.history.Conversations() }

// DeleteConversation forgets one. Its calls stay in the history.
func (d *Desk) DeleteConversation(id string) error {
	if _, running := d.chats.Load(id); running {
		return stillRunning()
	}
	defer d.notify("conversations", "chat:"+id)
	return d.history.SaveConversation(id, "", "")
}

func stillRunning() error {
	return fault.New(fault.Usage, "that conversation is still running").WithHint("wait for it, or stop it")
}

// Received returns the request of a step, as a run with one part.
func (d *Desk) Received(id string, step int) (Run, error) {
	c, _, err := d.conversation(id)
	if err != nil {
		return Run{}, err
	}
	body := c.Request(step, d.Mask)
	if body == nil {
		return Run{}, fault.New(fault.Usage, "that step has sent nothing").WithHint("choose another")
	}
	r := run{Run: Run{ID: fmt.Sprint("request-", id, "-", step), Outcome: "success", Bytes: len(body)}}
	r.show(layOut(result.Part{Kind: "raw", Text: string(body)}))
	d.runs.put(r)
	return r.Run, nil
}

// Chat runs a turn to its end. In the window, a call that has to ask waits for [Desk.Decide].
// The conversation is stored as it goes, and can go on after any error.
func (d *Desk) Chat(ctx context.Context, req Chat, attendant Attendant) error {
	c, _, err := d.conversation(req.ID)
	if err != nil {
		return err
	}
	live := &liveChat{Conversation: c, decisions: map[[2]int]chan chat.Decision{}}
	if _, running := d.chats.LoadOrStore(req.ID, live); running {
		return stillRunning()
	}
	defer d.notify("chat:" + req.ID)
	defer d.chats.Delete(req.ID)
	ctx, done := d.runs.cancellable(ctx, req.ID)
	defer done()
	// A desk that closes ends the turn, and waits until it is stored.
	if !d.enlist() {
		return fault.From(d.ctx.Err())
	}
	defer d.workers.Done()
	defer context.AfterFunc(d.ctx, done)()

	host := chat.Surroundings{Mask: d.Mask, Search: d.searchForModel, Tools: d.toolsForModel(req.Settings), Call: d.callForModel(req.ID, attendant)}
	if host.Model, err = d.chosenModel(ctx, req.Settings); err != nil {
		return d.shown(err)
	}
	req.Settings.BaseURL = host.Model.URL
	host.Ask = d.askAbout(live, attendant)
	host.Changed = func(settled bool) {
		if settled {
			live.storing.Lock()
			stored, title := c.Stored()
			err = d.history.SaveConversation(req.ID, title, stored)
			live.storing.Unlock()
			d.notify("conversations")
		}
		if d.notify("chat:" + req.ID); attendant.Changed != nil {
			attendant.Changed()
		}
	}
	if failure := c.Turn(ctx, host, req.Settings, req.Prompt); failure != nil {
		return d.shown(failure)
	}
	return err
}

// enlist adds a worker, unless the desk is closing.
func (d *Desk) enlist() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ctx.Err() == nil {
		d.workers.Add(1)
	}
	return d.ctx.Err() == nil
}

func (d *Desk) askAbout(live *liveChat, attendant Attendant) func(context.Context, int, int, chat.Call) (chat.Decision, error) {
	if d.opts.Origin != inWindow && attendant.Ask == nil {
		return nil
	}
	return func(ctx context.Context, step, number int, call chat.Call) (chat.Decision, error) {
		if attendant.Ask != nil {
			return attendant.Ask(ctx, call)
		}
		select {
		case decision := <-live.decision(step, number):
			return decision, nil
		case <-ctx.Done():
			return chat.Decision{}, ctx.Err()
		}
	}
}

// Decide answers a call that is asking. Edited arguments that are no JSON object fail with usage, and it goes on asking.
func (d *Desk) Decide(id string, step, call int, decision chat.Decision) error {
	view, err := d.Conversation(id, step)
	live, running := d.chats.Load(id)
	if err != nil || !running || step < 0 || len(view.Steps) == 0 || call < 0 || call >= len(view.Steps[0].Calls) || view.Steps[0].Calls[call].State != chat.Asking {
		return fault.New(fault.Usage, "that call no longer waits").WithHint("ask the model again")
	}
	if decision.Run && decision.ArgumentsJSON != "" {
		arguments, err := catalog.Arguments(decision.ArgumentsJSON)
		if decision.ArgumentsJSON = string(arguments); err != nil {
			return d.shown(err)
		}
	}
	select {
	case live.(*liveChat).decision(step, call) <- decision:
	default:
	}
	return nil
}

func (d *Desk) callForModel(conversation string, attendant Attendant) func(context.Context, chat.Ref, string, bool) chat.Outcome {
	return func(ctx context.Context, ref chat.Ref, arguments string, confirmed bool) chat.Outcome {
		trace := session.NewTrace()
		reply, err := d.Send(transport.WithTrace(ctx, trace), Request{
			Call:       Call{Server: ref.Server, Tool: ref.Tool, ArgumentsJSON: arguments, Confirmed: confirmed || attendant.Confirmed},
			Unattended: d.opts.Origin != inWindow && attendant.Ask == nil, origin: "model", conversation: conversation,
		})
		if failure := fault.From(err); failure != nil {
			return chat.Outcome{Err: failure.Masked(d.Mask), TraceID: map[bool]string{true: trace}[failure.Code.IsRefusal()]}
		}
		return chat.Outcome{Result: d.masker.JSON(reply.Result), Err: reply.Err, Took: reply.Took, TraceID: trace}
	}
}

// refuseMasks keeps a model from having a secret put where it says: it gets no value back for a mask, and no tool is sent one.
func (d *Desk) refuseMasks(arguments []byte) error {
	var masks []string
	d.masker.Unmask(arguments, func(mask string) bool {
		masks = append(masks, mask)
		return false
	})
	if i := slices.IndexFunc(masks, d.masker.Knows); i >= 0 {
		return fault.New(fault.Denied, "%s stands for a secret, which a model cannot pass to a tool", masks[i]).WithHint("make that call by hand")
	}
	return nil
}
