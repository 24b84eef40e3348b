package desk

import (
	"cmp"
	"slices"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/lint"
	"mcpdesk/backend/policy"
)

// Costs are the tokens that the tools of the listed servers add to each request to a model. They are estimates.
type Costs struct {
	// Encoding names the tokenizer.
	Encoding string `json:"encoding"`
	Tools    int    `json:"tools"`
	Tokens   int    `json:"tokens"`
	// Servers are those that have listed their tools.
	Servers []Cost `json:"servers"`
	// Findings are about all servers together.
	Findings []lint.Finding `json:"findings"`
}

// Cost is one server's. Denied tools count only as saved.
type Cost struct {
	Name        string `json:"name"`
	Tools       int    `json:"tools"`
	Tokens      int    `json:"tokens"`
	Denied      int    `json:"denied"`
	SavedTokens int    `json:"savedTokens"`
}

// Marks are the badges of one tool.
type Marks struct {
	Name   string `json:"name"`
	Tokens int    `json:"tokens"`
	// Access is what the policy says: allow, confirm or deny.
	Access string `json:"access"`
	// Guarded is true if a rule restricts an argument that it takes.
	Guarded bool `json:"guarded"`
	// Withheld is true if it is new or changed since its server was pinned.
	Withheld bool `json:"withheld"`
	// Findings have errors first. A denied tool has none, as no client sees it.
	Findings []lint.Finding `json:"findings"`
}

// FindingPage is a window onto a server's findings, errors first.
type FindingPage struct {
	Errors   int            `json:"errors"`
	Warnings int            `json:"warnings"`
	Items    []lint.Finding `json:"items"`
}

// listed returns the servers that have listed their tools, in the file's order.
func (d *Desk) listed() (servers []lint.Server) {
	for _, e := range d.document().Entries {
		if status, _, _ := d.status(e.Name); status.Tools != nil { // one that was removed just now has none
			servers = append(servers, lint.Server{Name: e.Name, Tools: status.Tools, Policy: e.Options.Policy})
		}
	}
	return servers
}

func among(servers []lint.Server, name string) lint.Server {
	if i := slices.IndexFunc(servers, func(s lint.Server) bool { return s.Name == name }); i >= 0 {
		return servers[i]
	}
	return lint.Server{Name: name}
}

// Costs counts the cached tools. It never connects.
func (d *Desk) Costs() Costs {
	costs := Costs{Encoding: catalog.Encoding, Servers: []Cost{}}
	for _, server := range d.listed() {
		cost := Cost{Name: server.Name}
		for _, tool := range server.Tools.All {
			if server.Policy.Access(tool.Name) == policy.Deny {
				cost.Denied, cost.SavedTokens = cost.Denied+1, cost.SavedTokens+tool.Tokens()
			} else {
				cost.Tools, cost.Tokens = cost.Tools+1, cost.Tokens+tool.Tokens()
			}
		}
		costs.Tools, costs.Tokens, costs.Servers = costs.Tools+cost.Tools, costs.Tokens+cost.Tokens, append(costs.Servers, cost)
	}
	costs.Findings = d.maskFindings(lint.Count(costs.Tools))
	return costs
}

func (d *Desk) maskFindings(findings []lint.Finding) []lint.Finding {
	masked := []lint.Finding{}
	for _, f := range findings {
		f.Tool, f.Path, f.Reason, f.Phrase = d.Mask(f.Tool), d.Mask(f.Path), d.Mask(f.Reason), f.Phrase.Map(d.Mask)
		masked = append(masked, f)
	}
	return masked
}

// Marks returns the badges of some cached tools, or without names of all. A name that is not known is left out.
func (d *Desk) Marks(server string, names []string) []Marks {
	servers := d.listed()
	own, all := among(servers, server), []Marks{}
	tools := own.Tools.Filter("")
	if len(names) > 0 {
		tools = nil
	}
	for _, name := range names {
		if tool, err := d.findTool(server, name); err == nil {
			tools = append(tools, tool)
		}
	}
	for _, tool := range tools {
		all = append(all, Marks{
			Name: d.Mask(tool.Name), Tokens: tool.Tokens(), Access: cmp.Or(own.Policy.Access(tool.Name), policy.Allow),
			Guarded:  own.Policy.Guards(tool),
			Withheld: d.withheld(server, tool) != nil, Findings: d.maskFindings(lint.Tool(own, tool, servers)),
		})
	}
	return all
}

// Findings lints a server's cached tools and its policy. It never connects.
func (d *Desk) Findings(server string, offset, limit int) FindingPage {
	servers := d.listed()
	own := among(servers, server)
	found := lint.Whole(own)
	for _, tool := range own.Tools.Filter("") {
		found = append(found, lint.Tool(own, tool, servers)...)
	}
	lint.Sort(found)
	page := FindingPage{Errors: len(found), Items: d.maskFindings(window(found, offset, limit))}
	if i := slices.IndexFunc(found, func(f lint.Finding) bool { return f.Severity == lint.Warning }); i >= 0 {
		page.Errors, page.Warnings = i, len(found)-i
	}
	return page
}
