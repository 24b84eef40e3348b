package desk

import (
	"cmp"
	"context"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/policy"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// Request is a call with what the page does not set.
type Request struct {
	Call
	// Words are KEY=VALUE arguments, added to the JSON ones.
	Words []string
	// Progress is called for each report, from any goroutine.
	Progress func(session.Progress)
	// Unattended says that nobody will be asked, so that a missing confirmation is a refusal to record.
	Unattended bool

	// origin replaces the desk's own in the history.
	origin string
	// conversation marks a model's call: pins apply, and it asks first unless the tool is read-only.
	conversation string
}

// Reply is the end of a call that was sent.
type Reply struct {
	// Result is as sent, and not masked. If Err is set, it is the JSON-RPC error or nil.
	Result   []byte
	Err      *fault.Error
	Took     time.Duration
	Warnings []string
	// MatchesSchema is true if the structured content was checked, and fits.
	MatchesSchema bool
	// misfit is the warning that it does not.
	misfit string
}

// Send is the one path of every tool call: policy, validation, then the
// server. An error means that nothing was sent.
func (d *Desk) Send(ctx context.Context, req Request) (_ Reply, err error) {
	trace, how := cmp.Or(transport.Trace(ctx), session.NewTrace()), recording{cmp.Or(req.origin, d.opts.Origin), req.conversation, true}
	ctx = transport.WithTrace(ctx, trace)
	d.recordings.Store(trace, how)
	defer func() {
		d.recordings.Delete(trace)
		if refusal := fault.From(err); refusal != nil && refusal.Code.IsRefusal() && (req.Unattended || refusal.Code != fault.ConfirmationNeeded) {
			d.recordRefusal(trace, req.Call, refusal, how)
		}
	}()
	s, e, err := d.usable(req.Server)
	if err == nil {
		if denial := e.Options.Policy.Refuse(req.Tool); denial != nil {
			err = denial
		}
	}
	if err == nil {
		err = s.Ensure(ctx)
	}
	if err != nil {
		return Reply{}, d.shown(err)
	}
	tool, err := d.findTool(req.Server, req.Tool)
	// A check that expects an error must not pass because its tool is gone.
	if err != nil && req.SkipValidation && req.origin != fromCheck {
		tool, err = catalog.Unlisted(req.Tool), nil
	}
	if err != nil {
		return Reply{}, err
	}
	arguments, warnings, err := d.admit(e, tool, req)
	if err != nil {
		return Reply{}, d.shown(err)
	}
	leave, err := d.throttle(e).Enter(ctx)
	if err != nil {
		return Reply{}, d.shown(err)
	}
	defer leave()

	began := time.Now()
	raw, failure := s.Call(ctx, session.Call{
		Tool: tool.Name, Arguments: arguments, Repeatable: tool.ReadOnly || tool.Idempotent,
		Progress: func(p session.Progress) {
			if p.Message = d.Mask(p.Message); req.Progress != nil {
				req.Progress(p)
			}
		},
	})
	reply := Reply{Result: raw, Err: failure.Masked(d.Mask), Took: time.Since(began)}
	if failure == nil && tool.OutputSchema != "" && !result.IsError(raw) {
		misfit, unusable := checkOutput(tool, raw)
		if reply.MatchesSchema, reply.misfit = misfit+unusable == "", d.Mask(misfit); !reply.MatchesSchema {
			warnings = append(warnings, misfit+unusable)
		}
	}
	reply.Warnings = d.masker.Lines(warnings)
	return reply, nil
}

// admit returns the arguments to send, or why the call may not go out.
func (d *Desk) admit(e *config.Entry, tool *catalog.Tool, req Request) (arguments []byte, warnings []string, err error) {
	if withheld := d.withheld(e.Name, tool); withheld != nil && req.conversation != "" {
		return nil, nil, withheld
	} else if withheld != nil {
		warnings = append(warnings, withheld.Message)
	}
	if len(req.ArgumentsJSON) > transport.MaxMessage {
		return nil, nil, fault.New(fault.TooLarge, "the arguments are larger than %d MiB, which is the limit", transport.MaxMessage>>20)
	}
	if arguments, err = d.arguments(tool, req.ArgumentsJSON, req.Words); err != nil {
		return nil, nil, err
	}
	if req.conversation != "" {
		err = d.refuseMasks(arguments)
	} else {
		arguments, err = d.unmask(e.Name, tool.Name, arguments)
	}
	if err != nil {
		return nil, nil, err
	}
	if denial := d.deny(e, tool.Name, string(arguments)); denial != nil {
		return nil, nil, denial
	}
	if tool.TaskOnly {
		warnings = append(warnings, catalog.TaskOnlyWarning)
	}
	if !req.SkipValidation {
		problems, unusable := tool.Validate(arguments)
		if unusable != nil {
			warnings = append(warnings, "the arguments were not checked, as the tool's schema cannot be used: "+unusable.Error())
		}
		if len(problems) > 0 {
			invalid := fault.New(fault.ArgumentsInvalid, "the arguments do not fit the tool's schema: %s", catalog.Summarize(problems))
			invalid.Problems = problems
			return nil, nil, invalid
		}
	}
	switch {
	case req.Confirmed:
	case e.Options.Policy.Access(tool.Name) == policy.Confirm:
		return nil, nil, fault.Phrased(fault.ConfirmationNeeded, phrase.New("confirm.rule", "a rule asks for confirmation before %q runs", tool.Name))
	case tool.Destructive:
		return nil, nil, fault.Phrased(fault.ConfirmationNeeded, phrase.New("confirm.destructive", "%q declares that it is destructive", tool.Name))
	case req.conversation != "" && !tool.ReadOnly:
		return nil, nil, fault.Phrased(fault.ConfirmationNeeded, phrase.New("confirm.writes", "%q does not declare that it only reads", tool.Name))
	}
	return arguments, warnings, nil
}

func checkOutput(tool *catalog.Tool, raw []byte) (misfit, unusable string) {
	structured := gjson.GetBytes(raw, "structuredContent")
	if !structured.Exists() {
		return "the tool has an output schema, but the result has no structured content", ""
	}
	problems, err := tool.ValidateOutput(structured.Raw)
	if err != nil {
		return "", "the result was not checked, as the tool's output schema cannot be used: " + err.Error()
	}
	if len(problems) > 0 {
		return "the structured content does not fit the output schema: " + catalog.Summarize(problems), ""
	}
	return "", ""
}
