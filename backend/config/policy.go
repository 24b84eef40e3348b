package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/policy"
)

// readPolicy refuses what it does not know: a rule that is passed over would let calls through.
func (r *reader) readPolicy(server *hujson.Value) {
	own, options := reader{r.text, &Entry{}}, field(server, "mcpdesk")
	own.refuseMisplaced(server, entryKeys)
	for _, m := range own.members(options, `"mcpdesk"`) {
		key := jsonc.Key(m)
		if folded := strings.ToLower(key); key != folded && (folded == "tools" || folded == "limits") {
			own.failShape(&m.Name, "%q is spelled %q", key, folded)
		} else if misplaced := (&policy.Limits{}).Fields(); misplaced[key] != nil {
			own.failShape(&m.Name, `%q goes under "limits"`, key)
		} else if !slices.Contains(optionKeys, key) && m.Value.Value.Kind() == '{' {
			own.failShape(&m.Name, `%q is not a setting; a policy has "tools" and "limits"`, key)
		}
	}
	var rules []policy.Rule
	written := own.members(field(options, "tools"), `"mcpdesk.tools"`)
	for _, m := range written {
		rules = append(rules, own.readRule(m))
	}
	var limits policy.Limits
	own.readFields(field(options, "limits"), `"mcpdesk.limits"`, limits.Fields())
	compiled, problem := policy.New(rules, limits)
	if problem != nil {
		at, i := field(options, "limits"), 0
		if _, err := fmt.Sscanf(problem.Path, "/rules/%d", &i); err == nil {
			at = &written[i].Value
		}
		own.fail(at, problem.Path, problem.Phrase)
	}
	r.entry.Options.Policy = compiled
	r.entry.refuseForPolicy(own.entry.Err)
}

func (e *Entry) refuseForPolicy(err *fault.Error) {
	if err != nil {
		err.Code, err.Hint = fault.PolicyInvalid, fault.New(fault.PolicyInvalid, "").Hint
		e.Err, e.textOnly = err, true
	}
}

// refuseMisplaced looks for a policy under the keys of an object that are not read.
func (r *reader) refuseMisplaced(v *hujson.Value, read []string) {
	for _, m := range jsonc.Members(v) {
		if key := jsonc.Key(m); !slices.Contains(read, key) && isPolicy(m) {
			r.failShape(&m.Name, `a policy is read only from a server's "mcpdesk", not from %q here`, key)
		}
	}
}

func isPolicy(m hujson.ObjectMember) bool {
	key := jsonc.Key(m)
	value, _ := jsonc.Scalar(&m.Value)
	return key == "access" && (value == policy.Deny || value == policy.Confirm) || key == "callsPerMinute" || key == "callsAtOnce" ||
		key == "arguments" && jsonc.Find(&m.Value, "properties") != nil || slices.ContainsFunc(jsonc.Members(&m.Value), isPolicy)
}

func (r *reader) readRule(m hujson.ObjectMember) policy.Rule {
	rule, v := policy.Rule{Pattern: jsonc.Key(m)}, &m.Value
	for _, part := range r.members(v, "the rule for "+strconv.Quote(rule.Pattern)) {
		if key := jsonc.Key(part); !slices.Contains([]string{"access", "arguments", "paths", "dates"}, key) {
			r.failShape(&part.Name, `a rule has "access", "arguments", "paths" and "dates", not %q`, key)
		}
	}
	rule.Access, rule.ArgumentsJSON = r.string(v, "access"), indented(field(v, "arguments"))
	for _, path := range r.members(field(v, "paths"), `"paths"`) {
		confined, folders := policy.PathRule{Argument: jsonc.Key(path), Folders: []string{}}, jsonc.Elements(&path.Value)
		if path.Value.Value.Kind() != '[' {
			folders = []hujson.Value{path.Value}
		}
		for _, folder := range folders {
			confined.Folders = append(confined.Folders, r.value(&folder, "", "a folder"))
		}
		rule.Paths = append(rule.Paths, confined)
	}
	for _, dates := range r.members(field(v, "dates"), `"dates"`) {
		bounds := policy.DateRange{Argument: jsonc.Key(dates)}
		r.readFields(&dates.Value, "the dates of "+strconv.Quote(bounds.Argument), bounds.Fields())
		rule.Dates = append(rule.Dates, bounds)
	}
	return rule
}

func indented(v *hujson.Value) string {
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(jsonc.Compact(v)), "", "  ") // nothing stays nothing
	return out.String()
}

// readFields reads an object of texts and numbers, which may have no other keys.
func (r *reader) readFields(v *hujson.Value, what string, fields map[string]*string) {
	for _, m := range r.members(v, what) {
		if key := jsonc.Key(m); fields[key] == nil {
			r.failShape(&m.Name, "%s can have %s, not %q", what, strings.Join(slices.Sorted(maps.Keys(fields)), ", "), key)
		} else if m.Value.Value.Kind() != 'n' {
			*fields[key] = r.value(&m.Value, "", strconv.Quote(key))
		}
	}
}

// tidyPolicy brings a draft's policy into the form that reading it back gives, and refuses one that cannot be read.
func (d *Draft) tidyPolicy() error {
	trim := func(fields map[string]*string) {
		for _, text := range fields {
			*text = strings.TrimSpace(*text)
		}
	}
	trim(d.Limits.Fields())
	d.Rules = slices.Clone(d.Rules)
	for i := range d.Rules {
		rule := &d.Rules[i]
		rule.Pattern, rule.Paths, rule.Dates = strings.TrimSpace(rule.Pattern), slices.Clone(rule.Paths), slices.Clone(rule.Dates)
		if rule.ArgumentsJSON = strings.TrimSpace(rule.ArgumentsJSON); rule.ArgumentsJSON != "" {
			schema, err := jsonc.Parse([]byte(rule.ArgumentsJSON))
			if err != nil {
				return fault.OfField(fault.EntryInvalid, fmt.Sprintf("/rules/%d/argumentsJSON", i), phrase.New("form.schemaNotJSON", "the schema is not JSON: %v", err))
			}
			rule.ArgumentsJSON = indented(&schema)
		}
		seen := map[string]bool{}
		twice := func(kind string, j int, argument *string) error {
			if *argument = strings.TrimSpace(*argument); seen[kind+*argument] {
				return fault.OfField(fault.EntryInvalid, fmt.Sprintf("/rules/%d/%s/%d", i, kind, j), phrase.New("form.twice", "%s is given twice", *argument))
			}
			seen[kind+*argument] = true
			return nil
		}
		var err error
		for j := range rule.Paths {
			err = cmp.Or(err, twice("paths", j, &rule.Paths[j].Argument))
		}
		for j := range rule.Dates {
			trim(rule.Dates[j].Fields())
			err = cmp.Or(err, twice("dates", j, &rule.Dates[j].Argument))
		}
		if err != nil {
			return err
		}
	}
	if _, problem := policy.New(d.Rules, d.Limits); problem != nil {
		return fault.OfField(fault.EntryInvalid, problem.Path, problem.Phrase)
	}
	return nil
}

// policy writes the parts of a policy that differ from the old one.
func (e entryEditor) policy(old *policy.Policy, draft Draft) {
	old = cmp.Or(old, &policy.Policy{})
	had := map[string]policy.Rule{}
	for i, rule := range old.Rules {
		switch wanted := func(r policy.Rule) bool { return r.Pattern == rule.Pattern }; {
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
		var value any = *fields[key]
		if n, err := strconv.Atoi(*fields[key]); err == nil && key != "after" {
			value = jsonc.Raw(strconv.Itoa(n))
		}
		if *fields[key] != "" {
			object = append(object, jsonc.Member{Key: key, Value: value})
		}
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
