// Package policy decides whether a call may go out, by the rules that the user wrote for its server.
// What it cannot be sure of, it refuses.
package policy

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
)

// What a rule can say of a tool. Without one, or with Allow, only a destructive tool asks first.
const (
	Allow   = "allow"
	Confirm = "confirm"
	Deny    = "deny"
)

var byStrictness = []string{"", Allow, Confirm, Deny}

// Rule is what is written under one name or glob.
type Rule struct {
	// Pattern is a tool's name, in which * and ? match any text and any character.
	Pattern string `json:"pattern"`
	// Access is allow, confirm, deny or empty.
	Access string `json:"access"`
	// ArgumentsJSON is a JSON Schema that the arguments must meet, or empty.
	ArgumentsJSON string      `json:"argumentsJSON"`
	Paths         []PathRule  `json:"paths,omitempty"`
	Dates         []DateRange `json:"dates,omitempty"`
}

// Limits are as written. One that is empty does not apply.
type Limits struct {
	CallsPerMinute string `json:"callsPerMinute"`
	CallsAtOnce    string `json:"callsAtOnce"`
	// Memory is a size such as "512MiB", for a stdio server with its descendants.
	Memory string `json:"memory"`
}

// Fields returns the limits by their keys in the file.
func (l *Limits) Fields() map[string]*string {
	return map[string]*string{"callsPerMinute": &l.CallsPerMinute, "callsAtOnce": &l.CallsAtOnce, "memory": &l.Memory}
}

// Policy is one server's. It is not changed once it is made, and a nil one allows everything.
type Policy struct {
	Rules  []Rule
	Limits Limits

	compiled          []compiled
	perMinute, atOnce int
	memory            uint64
}

type compiled struct {
	Rule
	// names matches the tools of the rule, and covers the patterns that match no others.
	names, covers *regexp.Regexp
	schema        *catalog.Strict
}

// maxCalls bounds the limits on calls, which are counted in files.
const maxCalls = 10_000

// New checks a policy. The problem's path leads into "rules" or "limits".
func New(rules []Rule, limits Limits) (*Policy, *fault.Problem) {
	if len(rules) == 0 && limits == (Limits{}) {
		return nil, nil
	}
	p := &Policy{Rules: rules, Limits: limits}
	for i, rule := range rules {
		c, problem := compile(rule)
		if slices.ContainsFunc(rules[:i], func(other Rule) bool { return other.Pattern == rule.Pattern }) {
			problem = flaw("/pattern", phrase.New("rule.twice", "there is another for the same tools"))
		}
		if problem != nil {
			return nil, flaw(fmt.Sprint("/rules/", i, problem.Path), phrase.New("rule.named", "the rule for %q: %s", rule.Pattern, problem.Phrase))
		}
		p.compiled = append(p.compiled, c)
	}
	var err error
	for key, count := range map[string]*int{"callsPerMinute": &p.perMinute, "callsAtOnce": &p.atOnce} {
		if text := *limits.Fields()[key]; text != "" {
			if *count, err = strconv.Atoi(text); err != nil || *count < 1 || *count > maxCalls {
				return nil, flaw("/limits/"+key, phrase.New("rule.calls", "%q must be a whole number from 1 to 10000", key))
			}
		}
	}
	if limits.Memory != "" {
		if p.memory, err = humanize.ParseBytes(limits.Memory); err != nil || p.memory < 1e6 || strings.Trim(limits.Memory, "0123456789.") == "" {
			return nil, flaw("/limits/memory", phrase.New("rule.memory", `"memory" must be a size of 1 MB or more with its unit, as in "512MiB"`))
		}
	}
	return p, nil
}

func flaw(path string, why *phrase.Phrase) *fault.Problem {
	return new(fault.ProblemAt(path, why))
}

func compile(rule Rule) (c compiled, problem *fault.Problem) {
	switch {
	case rule.Pattern == "":
		return c, flaw("/pattern", phrase.New("rule.pattern", "it needs a tool's name, or * for all"))
	case !slices.Contains(byStrictness, rule.Access):
		return c, flaw("/access", phrase.New("rule.access", `"access" must be allow, confirm or deny`))
	case rule.Empty():
		return c, flaw("/access", phrase.New("rule.empty", `it needs "access", "arguments", "paths" or "dates"`))
	}
	glob := func(flags, oneCharacter string) *regexp.Regexp {
		return regexp.MustCompile(flags + "^" + strings.NewReplacer(`\*`, ".*", `\?`, oneCharacter).Replace(regexp.QuoteMeta(rule.Pattern)) + "$")
	}
	// Some servers take a name in any letter case.
	c = compiled{Rule: rule, names: glob("(?is)", "."), covers: glob("(?s)", "[^*]")}
	if rule.ArgumentsJSON != "" {
		var err error
		if c.schema, err = catalog.NewStrict(rule.ArgumentsJSON); err != nil {
			return c, flaw("/argumentsJSON", phrase.New("rule.schema", `"arguments" is not a schema that can be used: %v`, err))
		}
	}
	for i, path := range rule.Paths {
		if path.Argument == "" || len(path.Folders) == 0 || slices.Contains(path.Folders, "") {
			return c, flaw(fmt.Sprint("/paths/", i), phrase.New("rule.paths", `each of "paths" needs an argument's name and a folder`))
		}
	}
	for i, dates := range rule.Dates {
		if problem := dates.check(); problem != nil {
			return c, flaw(fmt.Sprint("/dates/", i, problem.Path), problem.Phrase)
		}
	}
	return c, nil
}

// Empty reports whether a rule says nothing.
func (r Rule) Empty() bool { return r.Access == "" && !r.RestrictsArguments() }

// Own returns the rule with that very pattern, which is added if there is none.
func Own(rules *[]Rule, pattern string) *Rule {
	i := slices.IndexFunc(*rules, func(r Rule) bool { return r.Pattern == pattern })
	if i < 0 {
		i, *rules = len(*rules), append(*rules, Rule{Pattern: pattern})
	}
	return &(*rules)[i]
}

// RestrictsArguments reports whether a rule says anything of them.
func (r Rule) RestrictsArguments() bool {
	return r.ArgumentsJSON != "" || len(r.Paths)+len(r.Dates) > 0
}

// Guards reports whether a rule restricts the arguments of a tool as a whole, or one that it declares.
func (p *Policy) Guards(tool *catalog.Tool) bool {
	return slices.ContainsFunc(p.RulesFor(tool.Name), func(r Rule) bool {
		names := r.Arguments()
		return r.RestrictsArguments() && len(names) == 0 || slices.ContainsFunc(names, tool.Takes)
	})
}

func (p *Policy) matching(tool string) []compiled {
	if p == nil {
		return nil
	}
	var found []compiled
	for _, c := range p.compiled {
		if c.names.MatchString(strings.TrimSpace(tool)) || c.Pattern == tool {
			found = append(found, c)
		}
	}
	return found
}

// RulesFor returns the rules that match a tool.
func (p *Policy) RulesFor(tool string) (rules []Rule) {
	for _, c := range p.matching(tool) {
		rules = append(rules, c.Rule)
	}
	return rules
}

// Access returns what the rules say of a tool, or "". A rule gives way to a
// narrower one, and of those that are left the strictest holds.
func (p *Policy) Access(tool string) string {
	found := slices.DeleteFunc(p.matching(tool), func(c compiled) bool {
		return c.Access == "" || c.Access == Allow && c.Pattern != tool && !c.covers.MatchString(tool)
	})
	strictest := 0
	for _, c := range found {
		if c.Pattern == tool {
			return c.Access
		}
		if !slices.ContainsFunc(found, func(other compiled) bool {
			return c.covers.MatchString(other.Pattern) && !other.covers.MatchString(c.Pattern)
		}) {
			strictest = max(strictest, slices.Index(byStrictness, c.Access))
		}
	}
	return byStrictness[strictest]
}

// Calls returns the limits on calls in a minute and at once. Zero is no limit.
func (p *Policy) Calls() (perMinute, atOnce int) {
	if p == nil {
		return 0, 0
	}
	return p.perMinute, p.atOnce
}

// MaxMemory returns the ceiling in bytes, or zero.
func (p *Policy) MaxMemory() uint64 {
	if p == nil {
		return 0
	}
	return p.memory
}
