package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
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

func (c *cli) policyCommand() *cobra.Command {
	var change policyChange
	cmd := &cobra.Command{
		Use: "policy NAME [TOOL]", Short: "Show or change a server's rules and limits", Args: arguments(1, 2),
		Long: `Show or change a server's rules and limits.

TOOL is a name in which * and ? match any text and any character.
An empty value takes a setting away.`,
		Example: `  mcpdesk policy files 'delete_*' --access deny
  mcpdesk policy files '*' --path path=./data
  mcpdesk policy ledger pay --arguments '{"properties": {"amount": {"maximum": 100}}}'
  mcpdesk policy ledger report --date to --after from --max-days 31 --latest today
  mcpdesk policy ledger --calls-per-minute 30 --memory 512MiB`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ofRule := change.given("access", "arguments", "path", "date", "remove")
			if change.given("earliest", "latest", "after", "max-days") && !change.given("date") {
				return fault.New(fault.Usage, "--date must name the argument that the bounds are for")
			} else if !ofRule && len(args) == 2 && change.given("calls-per-minute", "calls-at-once", "memory") {
				return fault.New(fault.Usage, "a limit is for the whole server").WithHint("leave the tool out")
			} else if ofRule != (len(args) == 2) {
				return fault.New(fault.Usage, "a rule needs both a tool and what to say of it").WithHint("see mcpdesk policy --help")
			}
			if err := c.open(opening{names: args[:1]}); err != nil {
				return err
			}
			if ofRule || change.given("calls-per-minute", "calls-at-once", "memory") {
				if err := c.desk.ChangePolicy(cmd.Context(), args[0], func(draft *config.Draft) error { return change.apply(draft, args[1:]) }); err != nil {
					return err
				}
			}
			if ofRule && !change.remove {
				defer c.remark("The server was not started. %s tells whether the rule names its tools and arguments.", c.command("lint", args[0]))
			}
			text, err := c.desk.Policy(args[0])
			if err == nil && text == "{}\n" && !c.json {
				c.remark("%s has no rules and no limits.", args[0])
			} else if err == nil {
				err = c.write(text)
			}
			return err
		},
	}
	flags := cmd.Flags()
	change.flags, flags.SortFlags = flags, false
	flags.StringVar(&change.rule.Access, "access", "", "`allow`, confirm or deny")
	flags.StringVar(&change.rule.ArgumentsJSON, "arguments", "", "a JSON `schema` that the arguments must meet")
	flags.StringArrayVar(&change.paths, "path", nil, "confine the paths in an argument, as `ARGUMENT=FOLDER`")
	flags.StringVar(&change.dates.Argument, "date", "", "bound the dates in this `argument`")
	flags.StringVar(&change.dates.Earliest, "earliest", "", "the first `day` allowed: 2026-01-31, today or today-30d")
	flags.StringVar(&change.dates.Latest, "latest", "", "the last `day` allowed")
	flags.StringVar(&change.dates.After, "after", "", "the `argument` that starts the range")
	flags.StringVar(&change.dates.MaxDays, "max-days", "", "the most `days` from that start")
	flags.BoolVar(&change.remove, "remove", false, "delete the rule")
	flags.StringVar(&change.limits.CallsPerMinute, "calls-per-minute", "", "the `number` of calls allowed in a minute")
	flags.StringVar(&change.limits.CallsAtOnce, "calls-at-once", "", "the `number` of calls that may run together")
	flags.StringVar(&change.limits.Memory, "memory", "", "stop a stdio server past this `size`, such as 512MiB")
	return cmd
}

func (p policyChange) given(flags ...string) bool { return slices.ContainsFunc(flags, p.flags.Changed) }

func (p policyChange) apply(draft *config.Draft, tool []string) error {
	set := func(flag string, to *string, value string) {
		if p.given(flag) {
			*to = value
		}
	}
	set("calls-per-minute", &draft.Limits.CallsPerMinute, p.limits.CallsPerMinute)
	set("calls-at-once", &draft.Limits.CallsAtOnce, p.limits.CallsAtOnce)
	set("memory", &draft.Limits.Memory, p.limits.Memory)
	if len(tool) == 0 {
		return nil
	}
	rule := policy.Own(&draft.Rules, tool[0])
	if p.remove && rule.Empty() {
		return fault.New(fault.Usage, "there is no rule for %q", tool[0]).WithHint("mcpdesk policy NAME shows them")
	} else if p.remove {
		*rule = policy.Rule{}
	}
	set("access", &rule.Access, p.rule.Access)
	set("arguments", &rule.ArgumentsJSON, p.rule.ArgumentsJSON)
	var paths []policy.PathRule
	for _, word := range p.paths {
		argument, folder, found := strings.Cut(word, "=")
		if !found {
			return fault.New(fault.Usage, "--path takes ARGUMENT=FOLDER").WithHint("as in --path path=./data")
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
	if p.given("date") {
		dates := policy.DateRange{Argument: p.dates.Argument}
		if i := slices.IndexFunc(rule.Dates, func(other policy.DateRange) bool { return other.Argument == dates.Argument }); i >= 0 {
			dates, rule.Dates = rule.Dates[i], slices.Delete(slices.Clone(rule.Dates), i, i+1)
		}
		set("earliest", &dates.Earliest, p.dates.Earliest)
		set("latest", &dates.Latest, p.dates.Latest)
		set("after", &dates.After, p.dates.After)
		set("max-days", &dates.MaxDays, p.dates.MaxDays)
		if dates != (policy.DateRange{Argument: dates.Argument}) || !p.given("earliest", "latest", "after", "max-days") {
			rule.Dates = append(rule.Dates, dates)
		}
	}
	draft.Rules = slices.DeleteFunc(draft.Rules, policy.Rule.Empty)
	return nil
}
