package policy

import (
	"slices"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
)

// refuseUnchecked returns the denial of a call in which the rules on paths, or those on dates, find nothing to check.
// Such a call may carry its paths or dates under other names, as move_file does where a rule for *_file names "path".
func refuseUnchecked(rules []compiled, arguments gjson.Result, tool *catalog.Tool) *fault.Error {
	var why *phrase.Phrase
	if expected := unmetExpectations(rules, Rule.pathArguments, arguments, tool); expected != nil {
		why = ruleNoPaths(expected)
	} else if expected := unmetExpectations(rules, Rule.dateArguments, arguments, tool); expected != nil {
		why = ruleNoDates(expected)
	} else {
		return nil
	}
	return fault.Phrased(fault.Denied, why).
		WithHint(hintNameOwnArguments())
}

// unmetExpectations says which arguments each rule expects, if the call gives none of them. Otherwise it returns nil.
// One argument of one rule is enough, so that a rule for a single tool can add to a rule for many.
func unmetExpectations(rules []compiled, namesOf func(Rule) []string, arguments gjson.Result, tool *catalog.Tool) *phrase.Phrase {
	var all []string
	for _, c := range rules {
		all = append(all, namesOf(c.Rule)...)
	}
	isGiven := func(name string) bool { return hasValue(arguments, name) && mayRead(tool, name) }
	if len(all) == 0 || slices.ContainsFunc(all, isGiven) || carriesNothing(arguments, all) {
		return nil
	}
	var expectations []*phrase.Phrase
	for _, c := range rules {
		names := slices.Compact(slices.Sorted(slices.Values(namesOf(c.Rule))))
		if len(names) > 0 {
			choices := phrase.Or(phrase.Each(names))
			expectations = append(expectations, ruleExpects(c.Pattern, choices))
		}
	}
	return phrase.And(expectations)
}

// mayRead is false for an argument that a tool's schema leaves out. Servers ignore such a one,
// so a call could otherwise get past a rule by adding it.
func mayRead(tool *catalog.Tool, name string) bool {
	return tool == nil || len(gjson.Get(tool.InputSchema, "properties").Map()) == 0 || tool.Takes(name)
}

// hasValue reports whether an argument holds something that could be a path or a date.
// Null, an empty text, an empty list and an object do not count, and neither does a dotted name whose last part is absent.
func hasValue(arguments gjson.Result, name string) bool {
	return slices.ContainsFunc(find(located{Result: arguments}, name), func(value located) bool {
		return value.Type == gjson.Number || value.Str != ""
	})
}

// carriesNothing reports whether a call has no arguments, or only empty lists under the given names.
func carriesNothing(arguments gjson.Result, names []string) bool {
	for key, value := range arguments.Map() {
		isEmptyList := value.IsArray() && len(value.Array()) == 0
		if !isEmptyList || !slices.Contains(names, key) {
			return false
		}
	}
	return true
}
