package call

import (
	"context"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/history"
	"mcpdesk/backend/secret"
)

// ForChecks is the gate as saved checks use it. It implements [checks.Servers].
type ForChecks struct {
	Gate *Gate
	// Keep holds on to a reply for the window, and returns its id there.
	// Without it, each server is disconnected after its checks.
	Keep func(Reply) (runID string)
}

// Prepare implements [checks.Servers].
func (f ForChecks) Prepare(ctx context.Context, server string) (done func(), err error) {
	done = func() {
		if f.Keep == nil {
			_ = f.Gate.Servers.Disconnect(server) // an unknown name has failed its checks
		}
	}
	return done, f.Gate.Servers.Catalog.ListAfresh(ctx, server)
}

// Document implements [checks.Servers].
func (f ForChecks) Document() *config.Document { return f.Gate.Servers.Document() }

// Value implements [checks.Servers].
func (f ForChecks) Value(ctx context.Context, id string) (value, source string, err error) {
	return f.Gate.Servers.Secrets.Value(ctx, id)
}

// MaskArguments implements [checks.Servers].
func (f ForChecks) MaskArguments(ctx context.Context, check checks.Check) (masked, encoded string, err error) {
	if err := f.Gate.Servers.Secrets.LearnAll(ctx); err != nil {
		return "", "", err
	}
	stored := maskArguments(f.Gate.Masker, []byte(check.ArgumentsJSON))
	handedOut := f.Gate.handedOut.masks(check.Server, f.Gate.Masker.Text(check.Tool))
	for _, mask := range secret.MaskPattern.FindAllString(stored.JSON, -1) {
		if reversible, wasHandedOut := handedOut[mask]; wasHandedOut && !reversible || stored.Masking == history.Lossy {
			return stored.JSON, mask, nil
		}
	}
	return stored.JSON, "", nil
}

// StoredName implements [checks.Servers].
func (f ForChecks) StoredName(server, shown string) string { return f.Gate.StoredName(server, shown) }

// Send implements [checks.Servers].
func (f ForChecks) Send(
	ctx context.Context, check checks.Check, confirmed bool, deadline checks.Deadline,
) (checks.Answer, error) {
	// An error that is expected is the server's to give.
	reply, err := f.Gate.Send(ctx, Check(), Request{Deadline: deadline, Call: Call{
		Server: check.Server, Tool: check.Tool, ArgumentsJSON: check.ArgumentsJSON,
		Confirmed: confirmed, SkipValidation: check.Expect.Error,
	}})
	if err != nil {
		return checks.Answer{}, err
	}
	answer := checks.Answer{Misfit: reply.Misfit}
	answer.Outcome = checks.Outcome{JSON: string(reply.Reply()), RPCError: reply.Err != nil, Took: reply.Took}
	if reply.Err != nil && reply.Err.Code != fault.RPCError {
		return answer, reply.Err
	}
	if f.Keep != nil {
		answer.RunID = f.Keep(reply)
	}
	return answer, nil
}
