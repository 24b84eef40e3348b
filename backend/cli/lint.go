package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/desk"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/lint"
	"mcpdesk/backend/policy"
)

type lintReport struct {
	Findings []lint.Finding `json:"findings"`
	// Encoding names the tokenizer behind the estimates.
	Encoding string       `json:"encoding"`
	Tokens   int          `json:"estimatedTokens"`
	Servers  []lintServer `json:"servers"`
}

type lintServer struct {
	listing
	Tokens int        `json:"estimatedTokens"`
	Tools  []lintTool `json:"tools"`
}

type lintTool struct {
	Name   string `json:"name"`
	Tokens int    `json:"estimatedTokens"`
	Denied bool   `json:"denied,omitempty"`
}

func (c *cli) lintCommand() *cobra.Command {
	var strict bool
	cmd := &cobra.Command{
		Use: "lint [NAME…]", Short: "Find what providers and clients would reject, and estimate the tools' cost in tokens",
		RunE: func(cmd *cobra.Command, names []string) error {
			all, err := c.listTools(cmd.Context(), names)
			if err != nil {
				return err
			}
			report := c.lint(all)
			if c.json {
				err = c.printJSON(report)
			} else if len(all) > 0 {
				err = c.write(display.Printable(report.text()))
			}
			if err == nil {
				err = c.unlisted(all)
			}
			if err == nil && slices.ContainsFunc(report.Findings, func(f lint.Finding) bool { return strict || f.Severity == lint.Error }) {
				return exitStatus(fault.ExitToolError)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "exit with 1 for warnings too")
	return cmd
}

func (c *cli) lint(all []listing) lintReport {
	costs := c.desk.Costs()
	report := lintReport{Findings: costs.Findings, Encoding: costs.Encoding, Tokens: costs.Tokens, Servers: []lintServer{}}
	for _, l := range all {
		server := lintServer{listing: l, Tools: []lintTool{}}
		if i := slices.IndexFunc(costs.Servers, func(cost desk.Cost) bool { return cost.Name == l.Name }); i >= 0 {
			server.Tokens = costs.Servers[i].Tokens
		}
		for _, marks := range c.desk.Marks(l.Name, nil) {
			server.Tools = append(server.Tools, lintTool{marks.Name, marks.Tokens, marks.Access == policy.Deny})
		}
		slices.SortStableFunc(server.Tools, func(a, b lintTool) int { return b.Tokens - a.Tokens })
		report.Servers, report.Findings = append(report.Servers, server), append(report.Findings, c.desk.Findings(l.Name, 0, math.MaxInt).Items...)
	}
	lint.Sort(report.Findings)
	return report
}

// text puts the costs first, so that the findings are what stays on the screen.
func (r lintReport) text() string {
	rows := [][]string{{"TOOL", "TOKENS"}}
	for _, server := range r.Servers {
		if server.Error == nil {
			rows = append(rows, []string{server.Name, strconv.Itoa(server.Tokens)})
		}
		for _, tool := range server.Tools {
			rows = append(rows, []string{"  " + tool.Name, strconv.Itoa(tool.Tokens) + map[bool]string{true: " (denied, so not counted)"}[tool.Denied]})
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%sAbout %d tokens in all, in each request to a model (an estimate, with %s).\n", table(rows), r.Tokens, r.Encoding)
	// Findings that differ only in their place are told once.
	var kinds []lint.Finding
	places, counts := map[lint.Finding][]string{}, map[string]int{}
	for _, f := range r.Findings {
		place := strings.Join(strings.Fields(f.Server+" "+f.Tool+" "+f.Path), " ")
		if f.Server, f.Tool, f.Path = "", "", ""; places[f] == nil {
			kinds = append(kinds, f)
		}
		places[f] = append(places[f], place)
		counts[f.Severity]++
	}
	for _, f := range kinds {
		fmt.Fprintf(&text, "\n%s: %s [%s]\n", f.Severity, f.Reason, f.Rule)
		for _, place := range slices.DeleteFunc(places[f], func(place string) bool { return place == "" }) {
			fmt.Fprintln(&text, "  at", place)
		}
		if fmt.Fprintln(&text, "  fix:", f.Fix); f.Source != "" {
			fmt.Fprintln(&text, "  source:", f.Source)
		}
	}
	fmt.Fprintf(&text, "\n%s, %s\n", plural(counts[lint.Error], "error"), plural(counts[lint.Warning], "warning"))
	return text.String()
}
