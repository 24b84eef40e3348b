package chat

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/session"
)

// runCall gives a call its result, whatever happens: a provider rejects a conversation in which one has none.
func (t *turn) runCall(ctx context.Context, number, i int, call Call, tools []Tool) {
	show := func() {
		shown := call
		shown.ArgumentsJSON, shown.EditedJSON = t.Mask(call.ArgumentsJSON), t.Mask(call.EditedJSON)
		t.change(number, false, func(s *Step) { s.Calls[i] = shown })
	}
	switch {
	case ctx.Err() != nil:
		call.fail(fault.From(context.Cause(ctx)))
	case call.Server == "" && call.Name != searchName:
		call.fail(fault.New(fault.UnknownTool, "no tool named %q is available", call.Name).WithHint("it may be denied, withheld or not chosen, or the model made it up"))
	case !isObject(call.ArgumentsJSON):
		excerpt, _ := cut(t.Mask(call.ArgumentsJSON))
		call.fail(fault.New(fault.ArgumentsInvalid, "the arguments are not a valid JSON object, so nothing was run: %s", excerpt))
	case call.Server == "":
		call.State, call.Result = t.search(gjson.Get(call.ArgumentsJSON, "query").Str, tools)
	default:
		t.send(ctx, number, i, &call, show)
	}
	if fault.Is(call.Error, fault.ArgumentsInvalid) {
		call.Error.Hint = "the model was told, and can correct them"
	}
	call.Question, call.QuestionPhrase = "", nil
	call.Result, call.Cut = cut(t.Mask(call.Result))
	show()
}

func (c *Call) fail(err *fault.Error) {
	switch c.State, c.Error, c.Result = Failed, err, failureForModel(err); {
	case err.Code == fault.Cancelled:
		c.State, c.Error, c.Result = Cancelled, nil, asError("the user stopped this call; what it had already done is not undone")
	case err.Code.IsRefusal():
		c.State = Refused
	}
}

func (t *turn) send(ctx context.Context, number, i int, call *Call, show func()) {
	ref := Ref{call.Server, call.Tool}
	outcome := t.Call(ctx, ref, call.ArgumentsJSON, false)
	if fault.Is(outcome.Err, fault.ConfirmationNeeded) {
		if t.Ask == nil {
			call.State, call.Error, call.TraceID = Declined, outcome.Err, outcome.TraceID
			call.Result = asError("the call was declined, as it needs the user's confirmation and nobody can be asked; it did not run")
			return
		}
		call.State, call.Question, call.QuestionPhrase = Asking, outcome.Err.Message, outcome.Err.Phrase
		show()
		decision, err := t.Ask(ctx, number, i, *call)
		if ctx.Err() != nil {
			call.State, call.Result = Cancelled, asError("the user stopped before this call; it did not run")
			return
		} else if err != nil || !decision.Run {
			call.State, call.Result = Declined, asError("the user declined this call; it did not run")
			return
		}
		arguments := call.ArgumentsJSON
		if edited := decision.ArgumentsJSON; edited != "" && !jsonc.Equal(jsonc.Decode(edited), jsonc.Decode(arguments)) {
			arguments, call.EditedJSON = edited, edited
			defer func() { call.Result = "[The user changed the arguments to " + edited + "]\n" + call.Result }()
		}
		call.State, call.Question, call.QuestionPhrase = Running, "", nil
		show()
		outcome = t.Call(ctx, ref, arguments, true)
	}
	if call.TraceID, call.DurationMs = outcome.TraceID, session.Milliseconds(outcome.Took); outcome.Err != nil {
		call.fail(outcome.Err)
		return
	}
	text, isError := forModel(outcome.Result)
	call.State, call.Result = map[bool]string{true: Failed, false: Succeeded}[isError], text
}

// search finds tools among the chosen ones, and puts them on offer.
func (t *turn) search(query string, tools []Tool) (state, text string) {
	if strings.TrimSpace(query) == "" {
		return Failed, asError(`"query" must be a few words`)
	}
	chosen := map[Ref]Tool{}
	for _, tool := range tools {
		chosen[tool.Ref] = tool
	}
	var found []Ref
	for _, ref := range t.Search(query) {
		if tool, ok := chosen[ref]; ok && len(found) < searchFinds {
			line, _, _ := strings.Cut(strings.TrimSpace(tool.Description), "\n")
			found, text = append(found, ref), text+fmt.Sprintf("\n%s: %.200s", tool.Name, line)
		}
	}
	if found == nil {
		return Succeeded, "No tool was found. Try other words."
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.t.Found = append(slices.DeleteFunc(t.t.Found, func(ref Ref) bool { return slices.Contains(found, ref) }), found...)
	t.t.Found = t.t.Found[max(0, len(t.t.Found)-foundKept):]
	return Succeeded, "You can now call these tools:" + text
}
