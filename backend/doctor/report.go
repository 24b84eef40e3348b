package doctor

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"mcpdesk/backend/config"
)

var marks = map[string]string{"ok": "ok    ", "failed": "FAILED", "skipped": "-     "}

// Lines lays out a report for a person. It leaves out the Fix, which the caller offers in its own way.
func (r Report) Lines() []string {
	var lines []string
	for _, stage := range r.Stages {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%s %-13s %s", marks[stage.State], stage.Name, stage.Detail), " "))
	}
	for _, warning := range r.Warnings {
		lines = append(lines, "warning: "+warning)
	}
	if r.Error == nil {
		return lines
	}
	lines = append(lines, "", "error: "+r.Error.Message)
	lines = append(lines, r.Error.Evidence()...)
	if r.Cause != "" {
		lines = append(lines, "cause: "+r.Cause)
	}
	return append(lines, "fix: "+r.Error.Hint)
}

// Mask hides the secrets in a report, and writes its public text.
func (r Report) Mask(c Case, version string, mask func(string) string) Report {
	r.Error = r.Error.Masked(mask)
	r.Cause = mask(r.Cause)
	r.CausePhrase = r.CausePhrase.Map(mask)
	r.Stages = slices.Clone(r.Stages)
	for i, stage := range r.Stages {
		r.Stages[i].Detail = mask(stage.Detail)
		r.Stages[i].Phrase = stage.Phrase.Map(mask)
	}
	r.Warnings = slices.Clone(r.Warnings)
	for i := range r.Warnings {
		r.Warnings[i] = mask(r.Warnings[i])
	}
	if r.Fix != nil {
		r.Fix = newFix(r.Fix.Phrase.Map(mask), r.Fix.Apply)
	}
	heading := fmt.Sprintf("MCP Desk %s on %s/%s", version, runtime.GOOS, runtime.GOARCH)
	lines := slices.Concat([]string{heading}, describeEntry(c.Entry, mask), []string{""}, r.Lines())
	r.Text = redact(strings.Join(lines, "\n"), c) + "\n"
	return r
}

// describeEntry gives the masked command or URL, and the names of the variables and headers.
func describeEntry(e *config.Entry, mask func(string) string) []string {
	masked := *e
	masked.Command = mask(e.Command)
	masked.URL = mask(e.URL)
	masked.Args = slices.Clone(e.Args)
	for i, arg := range e.Args {
		masked.Args[i] = mask(arg)
	}
	lines := []string{e.Transport + ": " + masked.Target()}
	addNames := func(label string, pairs []config.Pair) {
		var names []string
		for _, p := range pairs {
			names = append(names, p.Key)
		}
		if names != nil {
			lines = append(lines, label+" (names only): "+strings.Join(names, ", "))
		}
	}
	addNames("env", e.Env)
	addNames("headers", e.Headers)
	return lines
}
