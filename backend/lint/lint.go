// Package lint finds what in a server's tools is invalid, is rejected by providers and clients, or misleads a model.
package lint

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/policy"
)

// Finding is one problem that a rule has found.
type Finding struct {
	// Server is empty for a finding about all servers together, and Tool for one about a whole server.
	Server string `json:"server" mask:"-"`
	Tool   string `json:"tool"`
	Rule   string `json:"rule" mask:"-"`
	// Severity is error or warning.
	Severity string `json:"severity" mask:"-"`
	// Path is a JSON Pointer into the tool's definition, or for a rule of the policy into the server's entry.
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Phrase is the reason, for translation.
	Phrase *phrase.Phrase `json:"phrase"`
	Fix    string         `json:"fix"`
	// Source is the page that states or reports the behaviour. Rules of our own have none.
	Source string `json:"source,omitempty" mask:"-"`
}

// Server is a server to lint, with the tools that it lists.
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
	l.found = append(l.found, Finding{
		Server:   l.server,
		Tool:     catalog.Reveal(l.tool),
		Rule:     r.id,
		Severity: r.severity,
		Path:     catalog.Reveal(path),
		Reason:   reason.Text,
		Phrase:   reason,
		Fix:      fix,
		Source:   r.source,
	})
}

var unsafeInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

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
	l.checkName()
	if strings.TrimSpace(tool.Description) == "" {
		reason := phrase.New("lint.no-description", "a model has only the name to tell when to use the tool")
		l.add(noDescription, "/description", reason, "say what it does, and when to use it")
	}
	l.checkHiddenCharacters("", gjson.Parse(tool.JSON))
	inputFlaw, outputFlaw := tool.SchemaFlaws()
	l.checkSchema("/inputSchema", gjson.Parse(tool.InputSchema), inputFlaw)
	l.checkSchema("/outputSchema", gjson.Parse(tool.OutputSchema), outputFlaw)
	l.checkInputSchema(gjson.Parse(tool.InputSchema))
	if dialect := gjson.Get(tool.OutputSchema, "$schema").Str; strings.Contains(dialect, "/draft-0") {
		reason := phrase.New("lint.output-dialect", "versions of Claude Code and Claude Desktop refuse to call a tool whose output schema declares an older draft")
		l.add(outputDialect, "/outputSchema/$schema", reason, `write the schema in 2020-12, or leave "$schema" out`)
	}
	l.checkClashes(others)
	Sort(l.found)
	return l.found
}

// Sort puts errors first.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return strings.Compare(a.Severity, b.Severity) })
}

// firstFew lists at most five names, and says how many more there are.
func firstFew(names []string) *phrase.Phrase {
	if len(names) > 5 {
		return phrase.New("list.more", "%s and %d more", strings.Join(names[:5], ", "), len(names)-5)
	}
	return phrase.Plain(strings.Join(names, ", "))
}

// checkClashes looks for a tool of the same name in the other servers.
func (l *linter) checkClashes(others []Server) {
	var clashes []string
	for _, other := range others {
		if other.Name != l.server && other.Tools.Lookup(l.tool) != nil && other.Policy.Access(l.tool) != policy.Deny {
			clashes = append(clashes, other.Name)
		}
	}
	if len(clashes) > 0 {
		reason := phrase.New("lint.name-clash", "the name is also that of a tool of %s, which a client without prefixes cannot tell apart",
			firstFew(clashes))
		l.add(nameClash, "/name", reason, "rename one, or deny the one that you do not need")
	}
}

func (l *linter) checkName() {
	if bad := unsafeInName.FindString(l.tool); bad != "" {
		reason := phrase.New("lint.name-characters", "OpenAI rejects a name with %q in it", bad)
		l.add(nameCharacters, "/name", reason, "use only letters, digits, _ and -")
	}
	length := utf8.RuneCountInString(l.tool)
	prefixed := length + utf8.RuneCountInString(l.server) + 1
	if length > 64 {
		reason := phrase.New("lint.name-length", "it has %d characters, and OpenAI rejects more than 64", length)
		l.add(nameLength, "/name", reason, "shorten the name")
	} else if prefixed > 60 {
		reason := phrase.New("lint.prefixed-length", "with the server's name it has %d characters, and Cursor leaves out a tool with more than 60",
			prefixed)
		l.add(prefixedLength, "/name", reason, "shorten the name of the server or the tool")
	}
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
	// A rule with a misspelled name has no effect, though the user relies on it.
	matched := map[string][]*catalog.Tool{}
	for _, tool := range server.Tools.All {
		for _, rule := range server.Policy.RulesFor(tool.Name) {
			matched[rule.Pattern] = append(matched[rule.Pattern], tool)
		}
	}
	for _, rule := range server.Policy.Rules {
		path := catalog.Pointer("mcpdesk", "tools", rule.Pattern)
		if matched[rule.Pattern] == nil {
			reason := phrase.New("lint.idle-rule", "this rule of the policy matches no tool")
			l.add(idleRule, path, reason, "correct the name, or remove the rule")
			continue
		}
		for _, name := range rule.Arguments() {
			if !slices.ContainsFunc(matched[rule.Pattern], func(t *catalog.Tool) bool { return t.Takes(name) }) {
				reason := phrase.New("lint.idle-rule-argument", "no tool that this rule matches declares an argument %q", name)
				l.add(idleRule, path, reason, "correct the argument's name")
			}
		}
	}
	return l.found
}

// Count returns the finding about the number of tools that all servers offer a model together, if there is one.
func Count(tools int) []Finding {
	const fix = "deny the tools that you do not need, or install fewer servers in that client"
	l := &linter{}
	if tools > 128 {
		reason := phrase.New("lint.tool-count-vscode", "there are %d tools in all, and VS Code allows 128 in a request", tools)
		l.add(vsCodeCount, "", reason, fix)
	} else if tools > 100 {
		reason := phrase.New("lint.tool-count-windsurf", "there are %d tools in all, and Windsurf allows 100", tools)
		l.add(windsurfCount, "", reason, fix)
	}
	return l.found
}
