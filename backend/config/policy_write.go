package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/policy"
)

// tidyPolicy brings a draft's policy into the form that reading it back gives, and refuses one that cannot be read.
func (d *Draft) tidyPolicy() error {
	trimFields(d.Limits.Fields())
	d.Rules = slices.Clone(d.Rules)
	for i := range d.Rules {
		if err := tidyRule(&d.Rules[i], fmt.Sprint("/rules/", i)); err != nil {
			return err
		}
	}
	if _, problem := policy.New(d.Rules, d.Limits); problem != nil {
		return fault.OfField(fault.EntryInvalid, problem.Path, problem.Phrase)
	}
	return nil
}

// tidyRule trims a rule's texts, indents its schema and refuses an argument that is named twice.
// path is the rule's place in the draft.
func tidyRule(rule *policy.Rule, path string) error {
	rule.Pattern = strings.TrimSpace(rule.Pattern)
	rule.ArgumentsJSON = strings.TrimSpace(rule.ArgumentsJSON)
	if rule.ArgumentsJSON != "" {
		schema, err := jsonc.Parse([]byte(rule.ArgumentsJSON))
		if err != nil {
			why := formSchemaNotJSON(err)
			return fault.OfField(fault.EntryInvalid, path+"/argumentsJSON", why)
		}
		rule.ArgumentsJSON = indented(&schema)
	}

	rule.Paths = slices.Clone(rule.Paths)
	seen := map[string]bool{}
	for i := range rule.Paths {
		name := strings.TrimSpace(rule.Paths[i].Argument)
		if seen[name] {
			return givenTwice(fmt.Sprint(path, "/paths/", i), name)
		}
		seen[name] = true
		rule.Paths[i].Argument = name
	}

	rule.Dates = slices.Clone(rule.Dates)
	clear(seen)
	for i := range rule.Dates {
		name := strings.TrimSpace(rule.Dates[i].Argument)
		if seen[name] {
			return givenTwice(fmt.Sprint(path, "/dates/", i), name)
		}
		seen[name] = true
		rule.Dates[i].Argument = name
		trimFields(rule.Dates[i].Fields())
	}
	return nil
}

func trimFields(fields map[string]*string) {
	for _, text := range fields {
		*text = strings.TrimSpace(*text)
	}
}

// policy writes the parts of a policy that differ from the old one.
func (e entryEditor) policy(old *policy.Policy, draft Draft) {
	old = cmp.Or(old, &policy.Policy{})
	had := map[string]policy.Rule{}
	for i, rule := range old.Rules {
		wanted := func(r policy.Rule) bool { return r.Pattern == rule.Pattern }
		switch {
		case slices.ContainsFunc(draft.Rules, wanted):
			had[rule.Pattern] = rule
		case len(draft.Rules) == len(old.Rules) && e.Get(e.at("mcpdesk", "tools", draft.Rules[i].Pattern)...) == nil:
			e.Rename(draft.Rules[i].Pattern, e.at("mcpdesk", "tools", rule.Pattern)...)
			had[draft.Rules[i].Pattern] = rule
		default:
			e.Delete(e.at("mcpdesk", "tools", rule.Pattern)...)
		}
	}
	for _, rule := range draft.Rules {
		e.Change(ruleObject(had[rule.Pattern]), ruleObject(rule), e.at("mcpdesk", "tools", rule.Pattern)...)
	}
	e.Change(fieldsObject(old.Limits.Fields()), fieldsObject(draft.Limits.Fields()), e.at("mcpdesk", "limits")...)
	if len(old.Rules) > 0 {
		e.dropEmpty("mcpdesk", "tools")
	}
	if old.Limits != (policy.Limits{}) {
		e.dropEmpty("mcpdesk", "limits")
	}
}

func ruleObject(rule policy.Rule) (object jsonc.Object) {
	if rule.Access != "" {
		object = append(object, jsonc.Member{Key: "access", Value: rule.Access})
	}
	if rule.ArgumentsJSON != "" {
		object = append(object, jsonc.Member{Key: "arguments", Value: jsonc.Tree(rule.ArgumentsJSON)})
	}
	var paths, dates jsonc.Object
	for _, path := range rule.Paths {
		paths = append(paths, jsonc.Member{Key: path.Argument, Value: path.Folders})
	}
	for _, bounds := range rule.Dates {
		dates = append(dates, jsonc.Member{Key: bounds.Argument, Value: fieldsObject(bounds.Fields())})
	}
	if paths != nil {
		object = append(object, jsonc.Member{Key: "paths", Value: paths})
	}
	if dates != nil {
		object = append(object, jsonc.Member{Key: "dates", Value: dates})
	}
	return object
}

func fieldsObject(fields map[string]*string) (object jsonc.Object) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		text := *fields[key]
		if text == "" {
			continue
		}
		var value any = text
		// "after" names an argument, so it stays text even if it is all digits.
		if n, err := strconv.Atoi(text); err == nil && key != "after" {
			value = jsonc.Raw(strconv.Itoa(n))
		}
		object = append(object, jsonc.Member{Key: key, Value: value})
	}
	return object
}

// PolicyJSON returns the part of the settings that is policy.
func (o Options) PolicyJSON() string {
	object := jsonc.Object{}
	for _, setting := range o.written {
		if setting.Key == "tools" || setting.Key == "limits" {
			object = append(object, jsonc.Member{Key: setting.Key, Value: jsonc.Tree(setting.Value)})
		}
	}
	return jsonc.Indented(object)
}
