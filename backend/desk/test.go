package desk

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/checks"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
)

const fromCheck = "check"

// StartsAtOnce keeps a long file from starving its own servers into timeouts.
const StartsAtOnce = 32

// Test says what to run. What is left empty chooses all.
type Test struct {
	// ID is chosen by the caller, who needs it to cancel.
	ID      string   `json:"id"`
	Servers []string `json:"servers,omitempty"`
	// Only holds the ids of checks, and "pins:NAME" for a server's pins.
	Only []string `json:"only,omitempty"`
	// Confirmed lets the checks run that would fail with confirmation_needed.
	Confirmed bool `json:"confirmed"`
}

func pinsID(server string) string { return "pins:" + server }

// Test compares servers with their pins and runs their checks: servers side by side, and the checks of each in order.
// The results of a server stand together. An error means that nothing was run.
func (d *Desk) Test(ctx context.Context, t Test) ([]checks.Result, error) {
	ctx, done := d.runs.cancellable(ctx, t.ID)
	defer done()
	all, err := checks.Beside(d.file).Read()
	if err != nil {
		return nil, d.shown(err)
	}
	lock, unreadable := d.lock()
	if unreadable != nil {
		return nil, d.shown(unreadable.Unwrap())
	}
	for _, server := range slices.Backward(slices.Sorted(maps.Keys(lock))) {
		all = slices.Insert(all, 0, checks.Check{ID: pinsID(server), Name: "tools are as pinned", Server: server})
	}
	var servers []string
	byServer := map[string][]checks.Check{}
	for _, check := range all {
		if (len(t.Servers) == 0 || slices.Contains(t.Servers, check.Server)) && (len(t.Only) == 0 || slices.Contains(t.Only, check.ID)) {
			if byServer[check.Server] == nil {
				servers = append(servers, check.Server)
			}
			byServer[check.Server] = append(byServer[check.Server], check)
			d.verdicts.Store(check.ID, d.unjudged(check))
		}
	}
	d.notify("checks")
	results := make([][]checks.Result, len(servers))
	var group errgroup.Group
	group.SetLimit(StartsAtOnce)
	for i, server := range servers {
		group.Go(func() error {
			results[i] = d.testServer(ctx, server, byServer[server], t.Confirmed)
			return nil
		})
	}
	err = group.Wait()
	return append([]checks.Result{}, slices.Concat(results...)...), err
}

func (d *Desk) unjudged(c checks.Check) checks.Result {
	return checks.Result{ID: c.ID, Name: d.Mask(c.Name), Server: c.Server, Tool: d.Mask(c.Tool), State: checks.Running}
}

func (d *Desk) testServer(ctx context.Context, server string, list []checks.Check, confirmed bool) (results []checks.Result) {
	// A server that cannot start is tried once, and not for each check.
	down := fault.From(d.ListAfresh(ctx, server))
	if d.opts.Origin != inWindow {
		defer func() { _ = d.Disconnect(server) }() // an unknown name has failed its checks
	}
	for _, check := range list {
		r := d.unjudged(check)
		switch {
		case check.Error != nil:
			r.Error = check.Error
		case ctx.Err() != nil:
			r.Error = fault.From(ctx.Err())
		case fault.Is(down, fault.UnknownServer) && check.Tool == "":
			r.Error = fault.New(fault.UnknownServer, "%q is pinned, but is not in the file", server).WithHint("unpin it, or put it back")
		case down != nil && (check.Tool == "" || !down.Code.IsRefusal()):
			r.Error = down
		case check.Tool == "":
			d.judgePins(&r)
		default:
			d.runCheck(ctx, check, confirmed, &r)
		}
		switch r.Error = r.Error.Masked(d.Mask); {
		case fault.Is(r.Error, fault.Disabled), fault.Is(r.Error, fault.Cancelled) && ctx.Err() != nil:
			r.State = checks.Skipped
		case r.Error != nil || len(r.Findings) > 0:
			r.State = checks.Failed
		default:
			r.State = checks.Passed
		}
		results = append(results, r)
		d.verdicts.Store(r.ID, r)
		d.notify("checks")
	}
	return results
}

func (d *Desk) judgePins(r *checks.Result) {
	view, err := d.Pins(r.Server, DriftsShown)
	r.Error = fault.From(err)
	for _, drift := range view.Changes {
		r.Findings = append(r.Findings, checks.Finding{Message: drift.Describe(), Diff: drift.Diff})
	}
	if more := view.Changed - len(view.Changes); more > 0 {
		r.Findings = append(r.Findings, checks.Finding{Message: fmt.Sprintf("and %d more tools differ", more)})
	}
}

// Describe names the change, with a line for each reason.
func (c Drift) Describe() string {
	mark := map[bool]string{true: "breaking", false: "not breaking"}
	text := fmt.Sprintf("%s was %s (%s)", catalog.Reveal(c.Tool), c.Kind, mark[c.Breaking])
	for _, reason := range c.Reasons {
		if text += "\n  " + reason.Path + ": " + reason.Text; reason.Breaking {
			text += " (breaking)"
		}
	}
	return text
}

// checkArguments fills in a check's inputs. One from the keyring goes into a tool's arguments only by agreement.
func (d *Desk) checkArguments(ctx context.Context, check checks.Check, confirmed bool) (string, error) {
	e, err := d.document().Entry(check.Server)
	if err != nil {
		return "", err
	}
	var stored []string
	arguments, err := fillCheck(check.ArgumentsJSON, secret.Inputs(e), func(id string) string {
		if input, _ := d.document().Input(id); input.Password && os.Getenv(secret.Variable(id)) == "" {
			stored = append(stored, id)
		}
		value, _, _ := d.vault.Find(ctx, id) // the server was started with it
		return value
	})
	if err == nil && len(stored) > 0 && !confirmed {
		err = fault.Phrased(fault.ConfirmationNeeded, phrase.New("confirm.secret", "the check gives the stored value of %s to %q as an argument", references(stored), check.Tool))
	}
	return arguments, err
}

func (d *Desk) runCheck(ctx context.Context, check checks.Check, confirmed bool, r *checks.Result) {
	arguments, err := d.checkArguments(ctx, check, confirmed)
	if err != nil {
		r.Error = fault.From(err)
		return
	}
	late := fault.New(fault.Timeout, "there was no answer within the limit of %s", check.Expect.Within).WithHint("raise the limit, or find what slows the tool")
	if limit := check.Expect.Limit(); limit > 0 {
		// A little past the limit, an answer still tells by how much it was missed.
		var stop context.CancelFunc
		ctx, stop = context.WithTimeoutCause(ctx, limit+time.Second, late)
		defer stop()
	}
	var reply Reply
	send := func(ctx context.Context) (Reply, error) {
		// An error that is expected is the server's to give.
		call := Call{Server: check.Server, Tool: check.Tool, ArgumentsJSON: arguments, Confirmed: confirmed, SkipValidation: check.Expect.Error}
		reply, err = d.Send(ctx, Request{Call: call, Unattended: true, origin: fromCheck})
		return reply, err
	}
	if d.opts.Origin == inWindow {
		r.RunID = "check-" + session.NewTrace()
		_, _ = d.keep(ctx, r.RunID, "tools/call", send)
	} else {
		_, _ = send(ctx)
	}
	r.DurationMs = session.Milliseconds(reply.Took)
	if failure := cmp.Or(fault.From(err), reply.Err); failure != nil && (err != nil || failure.Code != fault.RPCError) {
		if r.Error, r.RunID = failure, ""; context.Cause(ctx) == late { //nolint:errorlint // it is never wrapped
			r.Error = late
		}
		return
	}
	if reply.misfit != "" {
		r.Findings = append(r.Findings, checks.Finding{Message: reply.misfit})
	}
	sent := checks.Outcome{JSON: string(reply.Result), RPCError: reply.Err != nil, Took: reply.Took}
	masked := sent
	masked.JSON = d.maskJSON(sent.JSON)
	for _, failure := range check.Expect.Judge(sent, masked) {
		message := failure.Message.Map(d.Mask)
		finding := checks.Finding{Message: message.Text, Phrase: message, Got: excerpt(failure.Got)}
		if failure.Want != "" {
			diff, _ := unifiedDiff([]byte(d.Mask(failure.Want)), []byte(failure.Got))
			finding.Diff, finding.Got = excerpt(diff), ""
		}
		r.Findings = append(r.Findings, finding)
	}
}

// excerpt returns the start of a text that is too long to read in a report.
func excerpt(text string) string {
	const maxLines, maxLine = 60, 500
	var out strings.Builder
	count := 0
	for line := range strings.Lines(text) {
		if count++; count <= maxLines && len(line) > maxLine {
			line = display.Head(line, maxLine) + "…\n"
		}
		if count <= maxLines {
			out.WriteString(line)
		}
	}
	if count > maxLines {
		fmt.Fprintf(&out, " … and %d more lines\n", count-maxLines)
	}
	return out.String()
}
