package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/pins"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
)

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

// Run compares servers with their pins and runs their checks: servers side by side, and the checks of each in order.
// The results of a server stand together. An error means that nothing was run.
func (s *Suite) Run(ctx context.Context, t Test) ([]Result, error) {
	chosen, err := s.choose(t)
	if err != nil {
		return nil, err
	}
	var servers []string
	byServer := map[string][]Check{}
	for _, check := range chosen {
		if byServer[check.Server] == nil {
			servers = append(servers, check.Server)
		}
		byServer[check.Server] = append(byServer[check.Server], check)
		s.keep(running(check))
	}
	s.Changed()
	results := make([][]Result, len(servers))
	var group errgroup.Group
	group.SetLimit(s.AtOnce)
	for i, server := range servers {
		group.Go(func() error {
			results[i] = s.runServer(ctx, server, byServer[server], t.Confirmed)
			return nil
		})
	}
	err = group.Wait()
	return append([]Result{}, slices.Concat(results...)...), err
}

// choose returns what a test asks for. The pins of a server are a check without a tool, and come first.
func (s *Suite) choose(t Test) ([]Check, error) {
	saved, err := Beside(s.File).Read()
	if err != nil {
		return nil, err
	}
	lock, unreadable := s.Pins.Lock()
	if unreadable != nil {
		return nil, unreadable.Unwrap()
	}
	var all []Check
	for _, server := range slices.Sorted(maps.Keys(lock)) {
		all = append(all, Check{ID: pinsID(server), Name: "tools are as pinned", Server: server})
	}
	leavesOut := func(list []string, item string) bool { return len(list) > 0 && !slices.Contains(list, item) }
	return slices.DeleteFunc(append(all, saved...), func(check Check) bool {
		return leavesOut(t.Servers, check.Server) || leavesOut(t.Only, check.ID)
	}), nil
}

func running(c Check) Result {
	return Result{ID: c.ID, Name: c.Name, Server: c.Server, Tool: c.Tool, State: Running}
}

func (s *Suite) runServer(ctx context.Context, server string, list []Check, confirmed bool) (results []Result) {
	// A server that cannot start is tried once, and not for each check.
	done, err := s.Servers.Prepare(ctx, server)
	defer done()
	down := fault.From(err)
	for _, check := range list {
		r := running(check)
		switch {
		case check.Error != nil:
			r.Error = check.Error
		case ctx.Err() != nil:
			r.Error = fault.From(ctx.Err())
		case fault.Is(down, fault.UnknownServer) && check.Tool == "":
			r.Error = fault.New(fault.UnknownServer, "%q is pinned, but is not in the file", server).
				WithHint(hintUnpinOrRestore())
		case down != nil && (check.Tool == "" || !down.Code.IsRefusal()):
			r.Error = down
		case check.Tool == "":
			s.judgePins(&r)
		default:
			s.runCheck(ctx, check, confirmed, &r)
		}
		switch {
		case fault.Is(r.Error, fault.Disabled), fault.Is(r.Error, fault.Cancelled) && ctx.Err() != nil:
			r.State = Skipped
		case r.Error != nil || len(r.Findings) > 0:
			r.State = Failed
		default:
			r.State = Passed
		}
		results = append(results, r)
		s.keep(r)
		s.Changed()
	}
	return results
}

func (s *Suite) judgePins(r *Result) {
	report, err := s.Pins.Compare(r.Server, pins.DriftsShown)
	r.Error = fault.From(err)
	for _, drift := range report.Changes {
		r.Findings = append(r.Findings, Finding{Message: drift.Describe(), Diff: drift.Diff})
	}
	if more := report.Changed - len(report.Changes); more > 0 {
		r.Findings = append(r.Findings, Finding{Message: fmt.Sprintf("and %d more tools differ", more)})
	}
}

// argumentsOf fills in a check's inputs. One from the keyring goes into a tool's arguments only by agreement.
func (s *Suite) argumentsOf(ctx context.Context, check Check, confirmed bool) (string, error) {
	doc := s.Servers.Document()
	e, err := doc.Entry(check.Server)
	if err != nil {
		return "", err
	}
	var stored []string
	var unread error
	arguments, err := fillInputs(check.ArgumentsJSON, secret.Inputs(e), func(id string) string {
		value, source, err := s.Servers.Value(ctx, id)
		unread = cmp.Or(unread, err)
		if input, _ := doc.Input(id); input.Password && source != secret.FromEnvironment {
			stored = append(stored, id)
		}
		return value
	})
	if err = cmp.Or(err, unread); err != nil {
		return "", err
	}
	if len(stored) > 0 && !confirmed {
		why := confirmSecret(secret.References(stored), check.Tool)
		return "", fault.Phrased(fault.ConfirmationNeeded, why)
	}
	return arguments, nil
}

func (s *Suite) runCheck(ctx context.Context, check Check, confirmed bool, r *Result) {
	var err error
	if check.ArgumentsJSON, err = s.argumentsOf(ctx, check, confirmed); err != nil {
		r.Error = fault.From(err)
		return
	}
	late := fault.New(fault.Timeout, "there was no answer within the limit of %s", check.Expect.Within).
		WithHint(hintRaiseTimeLimit())
	sending := ctx
	var deadline Deadline
	if limit := check.Expect.Limit(); limit > 0 {
		deadline = func(admitted context.Context) (_ context.Context, stop context.CancelFunc) {
			// A little past the limit, an answer still tells by how much it was missed.
			sending, stop = context.WithTimeoutCause(admitted, limit+time.Second, late)
			return sending, stop
		}
	}
	answer, err := s.Servers.Send(ctx, check, confirmed, deadline)
	r.DurationMs, r.RunID = session.Milliseconds(answer.Took), answer.RunID
	switch {
	case err == nil:
		r.Findings = s.findings(check, answer)
	case errors.Is(context.Cause(sending), late):
		r.Error = late
	default:
		r.Error = fault.From(err)
	}
}

// findings judges an answer. What they show of it is masked before it is cut.
func (s *Suite) findings(check Check, answer Answer) (findings []Finding) {
	if answer.Misfit != "" {
		findings = append(findings, Finding{Message: answer.Misfit})
	}
	for _, failure := range check.Expect.Judge(answer.Outcome, secret.Masked(s.Masker, answer.Outcome)) {
		finding := Finding{Message: failure.Message.Text, Phrase: failure.Message}
		if failure.Want == "" {
			finding.Got = excerpt(failure.Got)
		} else {
			diff, _ := display.Diff(s.Masker.Text(failure.Want), failure.Got)
			finding.Diff = excerpt(diff)
		}
		findings = append(findings, finding)
	}
	return findings
}

// excerpt returns the start of a text that is too long to read in a report.
func excerpt(text string) string {
	const maxLines, maxLine = 60, 500
	lines := slices.Collect(strings.Lines(text))
	var out strings.Builder
	for _, line := range display.Page(lines, 0, maxLines) {
		if len(line) > maxLine {
			line = display.Head(line, maxLine) + "…\n"
		}
		out.WriteString(line)
	}
	if len(lines) > maxLines {
		fmt.Fprintf(&out, " … and %d more lines\n", len(lines)-maxLines)
	}
	return out.String()
}
