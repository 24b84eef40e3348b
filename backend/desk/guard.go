package desk

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/policy"
	"mcpdesk/backend/relay"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
	"mcpdesk/backend/store"
	"mcpdesk/backend/throttle"
)

// deny returns the policy's refusal of a call, or nil.
func (d *Desk) deny(e *config.Entry, tool, arguments string) *fault.Error {
	p := e.Options.Policy
	return cmp.Or(p.Refuse(tool), p.RefuseArguments(tool, arguments, policy.World{
		Now: time.Now(), Resolve: store.Resolve,
		Folder: func(written string) (string, error) {
			return secret.ExpandPath(written, "the rule", config.Workspace(d.opts.Path))
		},
	}))
}

func (d *Desk) throttle(e *config.Entry) throttle.Throttle {
	t := throttle.Throttle{
		Dir: string(d.opts.Home), Key: d.identity + "\n" + e.Name, Patience: cmp.Or(d.opts.Timeout, e.Options.Timeout, session.DefaultTimeout),
	}
	t.PerMinute, t.AtOnce = e.Options.Policy.Calls()
	return t
}

// guardOf returns how a launcher learns its server's policy and pins. It runs for days, so it follows
// them as they change. While a change is not approved, the policy from before holds.
func (d *Desk) guardOf(name string) func() relay.Guard {
	var mu sync.Mutex
	var seen [2]store.Stamp
	var missed *fault.Error
	e := d.document().Lookup(name)
	return func() relay.Guard {
		mu.Lock()
		defer mu.Unlock()
		if now := [2]store.Stamp{store.StampOf(d.opts.Path), store.StampOf(d.approvalFile.Path)}; now != seen {
			seen = now
			d.refresh()
			d.mu.Lock()
			if next := d.doc.Lookup(name); next != nil && (d.termsOf(next).approved || fault.Is(next.Err, fault.PolicyInvalid)) {
				e = next
			}
			// A version that was approved and then replaced, both since the last look, may have been stricter.
			if missed = nil; e != nil && !d.userLevel && cmp.Or(d.approvals[name].Fingerprint, e.Fingerprint) != e.Fingerprint {
				missed = d.unapproved(e)
			}
			d.mu.Unlock()
		}
		if fault.Is(e.Err, fault.PolicyInvalid) {
			return d.guard(e, e.Err)
		}
		return d.guard(e, missed)
	}
}

// guard refuses everything if the policy is unknown.
func (d *Desk) guard(e *config.Entry, unknown *fault.Error) relay.Guard {
	lock, unreadable := d.lock()
	unreadable = cmp.Or(unknown, unreadable)
	if unreadable != nil {
		return relay.Guard{Hides: func(string) bool { return true }, Refuse: func(string, string) *fault.Error { return unreadable }}
	}
	p, limits := e.Options.Policy, d.throttle(e)
	if p == nil && lock[e.Name] == nil {
		return relay.Guard{}
	}
	g := relay.Guard{
		Enter: limits.Enter, Queues: limits.AtOnce > 0,
		Hides: func(tool string) bool { return p.Refuse(tool) != nil },
		Refuse: func(tool, arguments string) *fault.Error {
			if denial := d.deny(e, tool, arguments); denial != nil || p.Access(tool) != policy.Confirm {
				return denial
			}
			return fault.New(fault.Denied, "a rule asks for confirmation before %q runs, and nobody can be asked here", tool)
		},
	}
	if pinned := lock[e.Name]; pinned != nil {
		g.Withhold = func(definition string) *fault.Error { return d.withhold(pinned, definition) }
	}
	return g
}

// ChangePolicy saves what change makes of a server's rules and limits.
func (d *Desk) ChangePolicy(ctx context.Context, server string, change func(*config.Draft) error) error {
	edit, err := d.Edit(server)
	if err == nil {
		err = change(&edit.Draft)
	}
	if err != nil {
		return err
	}
	return d.SaveServer(ctx, edit)
}

// Policy returns a server's rules and limits as JSON.
func (d *Desk) Policy(server string) (string, error) {
	e, err := d.document().Entry(server)
	if err != nil {
		return "", err
	} else if fault.Is(e.Err, fault.PolicyInvalid) {
		return "", d.shown(e.Err)
	}
	return d.maskJSON(e.Options.PolicyJSON()), nil
}

// SetAccess makes allow, confirm or deny hold for one tool, with a rule of its own only if the others say otherwise.
func (d *Desk) SetAccess(ctx context.Context, server, tool, access string) error {
	if listed, err := d.findTool(server, tool); err == nil {
		tool = listed.Name
	}
	return d.ChangePolicy(ctx, server, func(draft *config.Draft) error {
		with := func(own string) []policy.Rule {
			rules := slices.Clone(draft.Rules)
			policy.Own(&rules, tool).Access = own
			return slices.DeleteFunc(rules, policy.Rule.Empty)
		}
		if others, _ := policy.New(with(""), policy.Limits{}); cmp.Or(others.Access(tool), policy.Allow) == access {
			access = ""
		}
		draft.Rules = with(access)
		return nil
	})
}
