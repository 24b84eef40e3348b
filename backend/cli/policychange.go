package cli

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/policy"
)

// policyChange is what the flags of the policy command ask for.
type policyChange struct {
	flags  *pflag.FlagSet
	rule   policy.Rule
	paths  []string
	dates  policy.DateRange
	limits policy.Limits
	remove bool
}

func (p policyChange) given(flags ...string) bool { return slices.ContainsFunc(flags, p.flags.Changed) }

func (p policyChange) isOfRule() bool {
	return p.given("access", "arguments", "path", "date", "remove")
}

func (p policyChange) isOfLimits() bool {
	return p.given("calls-per-minute", "calls-at-once", "memory")
}

func (p policyChange) hasBounds() bool { return p.given("earliest", "latest", "after", "max-days") }

// check refuses flags that do not go together.
func (p policyChange) check(hasTool bool) error {
	switch {
	case p.hasBounds() && !p.given("date"):
		return fault.New(fault.Usage, "--date must name the argument that the bounds are for")
	case hasTool && p.isOfLimits() && !p.isOfRule():
		return fault.New(fault.Usage, "a limit is for the whole server").WithHint(hint("leave the tool out"))
	case hasTool != p.isOfRule():
		return fault.New(fault.Usage, "a rule needs both a tool and what to say of it").
			WithHint(hint("see mcpdesk policy --help"))
	}
	return nil
}

// set changes a setting if its flag was given.
func (p policyChange) set(flag string, setting *string, value string) {
	if p.given(flag) {
		*setting = value
	}
}

func (p policyChange) apply(draft *config.Draft, tool []string) error {
	p.set("calls-per-minute", &draft.Limits.CallsPerMinute, p.limits.CallsPerMinute)
	p.set("calls-at-once", &draft.Limits.CallsAtOnce, p.limits.CallsAtOnce)
	p.set("memory", &draft.Limits.Memory, p.limits.Memory)
	if len(tool) == 0 {
		return nil
	}
	rule := policy.Own(&draft.Rules, tool[0])
	if p.remove && rule.Empty() {
		return fault.New(fault.Usage, "there is no rule for %q", tool[0]).WithHint(hint("mcpdesk policy NAME shows them"))
	}
	if p.remove {
		*rule = policy.Rule{}
	}
	p.set("access", &rule.Access, p.rule.Access)
	p.set("arguments", &rule.ArgumentsJSON, p.rule.ArgumentsJSON)
	if err := p.applyPaths(rule); err != nil {
		return err
	}
	if p.given("date") {
		p.applyDates(rule)
	}
	draft.Rules = slices.DeleteFunc(draft.Rules, policy.Rule.Empty)
	return nil
}

// applyPaths replaces the folders of each argument that is named.
func (p policyChange) applyPaths(rule *policy.Rule) error {
	var paths []policy.PathRule
	for _, word := range p.paths {
		argument, folder, found := strings.Cut(word, "=")
		if !found {
			return fault.New(fault.Usage, "--path takes ARGUMENT=FOLDER").WithHint(hint("as in --path path=./data"))
		}
		same := func(other policy.PathRule) bool { return other.Argument == argument }
		rule.Paths = slices.DeleteFunc(slices.Clone(rule.Paths), same)
		if i := slices.IndexFunc(paths, same); i >= 0 {
			paths[i].Folders = append(paths[i].Folders, folder)
		} else if folder != "" {
			paths = append(paths, policy.PathRule{Argument: argument, Folders: []string{folder}})
		}
	}
	rule.Paths = append(rule.Paths, paths...)
	return nil
}

// applyDates changes the bounds of one argument. A range goes when its last bound is taken away.
func (p policyChange) applyDates(rule *policy.Rule) {
	unbounded := policy.DateRange{Argument: p.dates.Argument}
	dates := unbounded
	if i := slices.IndexFunc(rule.Dates, func(other policy.DateRange) bool { return other.Argument == dates.Argument }); i >= 0 {
		dates = rule.Dates[i]
		rule.Dates = slices.Delete(slices.Clone(rule.Dates), i, i+1)
	}
	p.set("earliest", &dates.Earliest, p.dates.Earliest)
	p.set("latest", &dates.Latest, p.dates.Latest)
	p.set("after", &dates.After, p.dates.After)
	p.set("max-days", &dates.MaxDays, p.dates.MaxDays)
	if dates != unbounded || !p.hasBounds() {
		rule.Dates = append(rule.Dates, dates)
	}
}
