// Package lint finds what in a server's tools is invalid, is rejected by providers and clients, or misleads a model.
package lint

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/policy"
)

// Finding is one thing to mend.
type Finding struct {
	// Server is empty for a finding about all servers together, and Tool for one about a whole server.
	Server string `json:"server"`
	Tool   string `json:"tool"`
	Rule   string `json:"rule"`
	// Severity is error or warning.
	Severity string `json:"severity"`
	// Path is a JSON Pointer into the tool's definition, or for a rule of the policy into the server's entry.
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Phrase is the reason, for translation.
	Phrase *phrase.Phrase `json:"phrase"`
	Fix    string         `json:"fix"`
	// Source is the page that states or reports the behaviour. Rules of our own have none.
	Source string `json:"source,omitempty"`
}

// Server is one with its tools as listed.
type Server struct {
	Name   string
	Tools  *catalog.Tools
	Policy *policy.Policy
}

type linter struct {
	server, tool string
	found        []Finding
}

func (l *linter) add(r rule, path string, reason *phrase.Phrase, fix string) {
	reason = reason.Map(catalog.Reveal)
	l.found = append(l.found, Finding{l.server, catalog.Reveal(l.tool), r.id, r.severity, catalog.Reveal(path), reason.Text, reason, fix, r.source})
}

var (
	unsafeInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)
	safeProperty = regexp.MustCompile(`^[a-zA-Z0-9_.-]+$`)
)

// Tool returns the findings about one tool of a server, errors first. others may include that server.
// A denied tool has none, as no client sees it.
func Tool(server Server, tool *catalog.Tool, others []Server) []Finding {
	if server.Policy.Access(tool.Name) == policy.Deny {
		return nil
	}
	l := &linter{server: server.Name, tool: tool.Name}
	for _, warning := range tool.Warnings {
		if warning != catalog.TaskOnlyWarning {
			l.add(malformed, "", phrase.Plain(warning), "send the definition as the specification has it")
		}
	}
	l.name()
	if strings.TrimSpace(tool.Description) == "" {
		l.add(noDescription, "/description", phrase.New("lint.no-description", "a model has only the name to tell when to use the tool"),
			"say what it does, and when to use it")
	}
	l.hidden("", gjson.Parse(tool.JSON))
	inputFlaw, outputFlaw := tool.SchemaFlaws()
	l.schema("/inputSchema", gjson.Parse(tool.InputSchema), inputFlaw)
	l.schema("/outputSchema", gjson.Parse(tool.OutputSchema), outputFlaw)
	l.input(gjson.Parse(tool.InputSchema))
	if dialect := gjson.Get(tool.OutputSchema, "$schema").Str; strings.Contains(dialect, "/draft-0") {
		l.add(outputDialect, "/outputSchema/$schema", phrase.New("lint.output-dialect", "versions of Claude Code and Claude Desktop refuse to call a tool whose output schema declares an older draft"),
			`write the schema in 2020-12, or leave "$schema" out`)
	}
	var clashes []string
	for _, other := range others {
		if other.Name != server.Name && other.Tools.Lookup(tool.Name) != nil && other.Policy.Access(tool.Name) != policy.Deny {
			clashes = append(clashes, other.Name)
		}
	}
	if len(clashes) > 0 {
		l.add(nameClash, "/name", phrase.New("lint.name-clash", "the name is also that of a tool of %s, which a client without prefixes cannot tell apart", some(clashes)),
			"rename one, or deny the one that you do not need")
	}
	Sort(l.found)
	return l.found
}

// Sort puts errors first.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return strings.Compare(a.Severity, b.Severity) })
}

func some(names []string) *phrase.Phrase {
	if len(names) > 5 {
		return phrase.New("list.more", "%s and %d more", strings.Join(names[:5], ", "), len(names)-5)
	}
	return phrase.Plain(strings.Join(names, ", "))
}

func (l *linter) name() {
	if bad := unsafeInName.FindString(l.tool); bad != "" {
		l.add(nameCharacters, "/name", phrase.New("lint.name-characters", "OpenAI rejects a name with %q in it", bad),
			"use only letters, digits, _ and -")
	}
	length := utf8.RuneCountInString(l.tool)
	if prefixed := length + utf8.RuneCountInString(l.server) + 1; length > 64 {
		l.add(nameLength, "/name", phrase.New("lint.name-length", "it has %d characters, and OpenAI rejects more than 64", length),
			"shorten the name")
	} else if prefixed > 60 {
		l.add(prefixedLength, "/name", phrase.New("lint.prefixed-length", "with the server's name it has %d characters, and Cursor leaves out a tool with more than 60", prefixed),
			"shorten the name of the server or the tool")
	}
}

// hidden looks through every name and text of a definition.
func (l *linter) hidden(path string, value gjson.Result) {
	if value.Type == gjson.JSON {
		value.ForEach(func(key, inner gjson.Result) bool {
			l.hidden(path+catalog.Pointer(key.String()), key)
			l.hidden(path+catalog.Pointer(key.String()), inner)
			return true
		})
		return
	}
	count, first, last := 0, rune(0), rune(0)
	for _, r := range value.Str {
		// One joiner or selector shapes an emoji, or a word in scripts such as Persian.
		shapes := (unicode.Is(unicode.Join_Control, r) || r == '\ufe0e' || r == '\ufe0f') && last > unicode.MaxLatin1 &&
			(!catalog.Invisible(last) || last == '\ufe0f' && r == '\u200d') || r == '\ufe0f' && strings.ContainsRune("©®#*0123456789", last)
		if last = r; catalog.Invisible(r) && !shapes {
			if count++; count == 1 {
				first = r
			}
		}
	}
	if count > 0 {
		l.add(hiddenCharacter, path, phrase.New("lint.hidden-character", "a model reads characters here that a person does not see: %d, the first being %s", count, fmt.Sprintf("%U", first)),
			"remove them; in a server that is not yours, they may hide instructions")
	}
}

func (l *linter) schema(path string, schema gjson.Result, flaw error) {
	if at, ok := errors.AsType[*catalog.SchemaFlaw](flaw); ok && at.Path != "" {
		l.add(invalidSchema, path+at.Path, phrase.New("lint.invalid-schema-keyword", "it is not valid JSON Schema: this %s", at.Phrase),
			"correct that keyword")
	} else if flaw != nil {
		l.add(invalidSchema, path, phrase.New("lint.invalid-schema", "it is not valid JSON Schema: %v", flaw),
			"correct it, and keep each $ref inside the schema")
	}
	catalog.Walk(schema, func(inner, under string, part gjson.Result) {
		if part.IsBool() && under == "properties" {
			l.add(booleanSchema, path+inner, phrase.New("lint.boolean-schema", "versions of Claude Code drop all of a server's tools for one property whose schema is %s", part.Raw),
				"give it a type, or write {} for any value")
		}
	})
}

func hasType(schema gjson.Result, name string) bool {
	return slices.ContainsFunc(schema.Get("type").Array(), func(t gjson.Result) bool { return t.Str == name })
}

// input holds the rules for the schema that a model is sent.
func (l *linter) input(root gjson.Result) {
	const path = "/inputSchema"
	if !root.Exists() {
		return
	}
	if root.Get("type").Str != "object" {
		l.add(rootType, path+"/type", phrase.New("lint.root-type", `the protocol demands "type": "object" at the root`),
			"wrap the arguments in an object")
	} else if !root.Get("properties").Exists() {
		l.add(rootProperties, path, phrase.New("lint.root-properties", `OpenAI has rejected an object without "properties"`),
			`add "properties": {}`)
	}
	combined := root.Get("$ref").Exists() || root.Get("patternProperties").Exists()
	for _, keyword := range []string{"anyOf", "oneOf", "allOf"} {
		if root.Get(keyword).Exists() {
			combined = true
			l.add(rootCombinator, path+"/"+keyword, phrase.New("lint.root-combinator", "Anthropic rejects the whole request for %s at the root", keyword),
				"list all the properties at the root, and check their combination in the tool")
		}
	}
	properties := root.Get("properties").Map()
	for _, name := range root.Get("required").Array() {
		if _, declared := properties[name.Str]; !declared && !combined && name.Type == gjson.String {
			l.add(undeclared, path+"/required", phrase.New("lint.undeclared-required", "%q is required but is not among the properties, so a model cannot know its form", name.Str),
				"declare it, or take it out of the list")
		}
	}
	var undescribed []string
	root.Get("properties").ForEach(func(name, property gjson.Result) bool {
		if !safeProperty.MatchString(name.Str) || len(name.Str) > 64 {
			l.add(propertyName, path+catalog.Pointer("properties", name.Str), phrase.New("lint.property-name", "Anthropic rejects the whole request for this name"),
				"use at most 64 letters, digits, _, . and -")
		}
		if strings.TrimSpace(property.Get("description").Str) == "" && !property.Get("$ref").Exists() {
			undescribed = append(undescribed, name.Str)
		}
		return true
	})
	if len(undescribed) > 0 {
		l.add(noDescription, path+"/properties", phrase.New("lint.no-description-arguments", "a model has to guess the meaning of %s", some(undescribed)),
			"give each argument a description")
	}
	catalog.Walk(root, func(inner, _ string, part gjson.Result) {
		if hasType(part, "array") && !part.Get("items").Exists() {
			l.add(arrayItems, path+inner, phrase.New("lint.array-items", `OpenAI rejects the whole request for an array without "items"`),
				`add "items", which may be {}`)
		}
	})
}

// Whole returns the findings about a server that are not about one of its tools.
func Whole(server Server) []Finding {
	l := &linter{server: server.Name}
	if server.Tools == nil {
		return nil
	}
	for _, warning := range server.Tools.Warnings {
		l.add(malformed, "", phrase.Plain(warning), "send the list as the specification has it")
	}
	if server.Policy == nil {
		return l.found
	}
	// A rule with a misspelled name guards nothing.
	matched := map[string][]*catalog.Tool{}
	for _, tool := range server.Tools.All {
		for _, rule := range server.Policy.RulesFor(tool.Name) {
			matched[rule.Pattern] = append(matched[rule.Pattern], tool)
		}
	}
	for _, rule := range server.Policy.Rules {
		path := catalog.Pointer("mcpdesk", "tools", rule.Pattern)
		if matched[rule.Pattern] == nil {
			l.add(idleRule, path, phrase.New("lint.idle-rule", "this rule of the policy matches no tool"),
				"correct the name, or remove the rule")
			continue
		}
		for _, name := range rule.Arguments() {
			if !slices.ContainsFunc(matched[rule.Pattern], func(t *catalog.Tool) bool { return t.Takes(name) }) {
				l.add(idleRule, path, phrase.New("lint.idle-rule-argument", "no tool that this rule matches declares an argument %q", name),
					"correct the argument's name")
			}
		}
	}
	return l.found
}

// Count returns the finding about the number of tools that all servers offer a model together, if there is one.
func Count(tools int) []Finding {
	l, fix := &linter{}, "deny the tools that you do not need, or install fewer servers in that client"
	if tools > 128 {
		l.add(vsCodeCount, "", phrase.New("lint.tool-count-vscode", "there are %d tools in all, and VS Code allows 128 in a request", tools), fix)
	} else if tools > 100 {
		l.add(windsurfCount, "", phrase.New("lint.tool-count-windsurf", "there are %d tools in all, and Windsurf allows 100", tools), fix)
	}
	return l.found
}
