package doctor

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"mcpdesk/backend/config"
)

var marks = map[string]string{"ok": "ok    ", "failed": "FAILED", "skipped": "-     "}

// Lines lays out a report for a person, less its fix.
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
	lines = append(append(lines, "", "error: "+r.Error.Message), r.Error.Evidence()...)
	if r.Cause != "" {
		lines = append(lines, "cause: "+r.Cause)
	}
	return append(lines, "fix: "+r.Error.Hint)
}

// Mask hides the secrets in a report, and writes its public text.
func (r Report) Mask(c Case, version string, mask func(string) string) Report {
	r.Error, r.Cause, r.CausePhrase = r.Error.Masked(mask), mask(r.Cause), r.CausePhrase.Map(mask)
	r.Stages, r.Warnings = slices.Clone(r.Stages), slices.Clone(r.Warnings)
	for i := range r.Stages {
		r.Stages[i].Detail, r.Stages[i].Phrase = mask(r.Stages[i].Detail), r.Stages[i].Phrase.Map(mask)
	}
	for i := range r.Warnings {
		r.Warnings[i] = mask(r.Warnings[i])
	}
	if r.Fix != nil {
		r.Fix = newFix(r.Fix.Phrase.Map(mask), r.Fix.Apply)
	}
	shown := *c.Entry
	shown.Command, shown.URL, shown.Args = mask(shown.Command), mask(shown.URL), slices.Clone(shown.Args)
	for i, arg := range shown.Args {
		shown.Args[i] = mask(arg)
	}
	lines := []string{fmt.Sprintf("MCP Desk %s on %s/%s", version, runtime.GOOS, runtime.GOARCH), c.Entry.Transport + ": " + shown.Target()}
	for label, pairs := range map[string][]config.Pair{"env": c.Entry.Env, "headers": c.Entry.Headers} {
		var names []string
		for _, p := range pairs {
			names = append(names, p.Key)
		}
		if names != nil {
			lines = append(lines, label+" (names only): "+strings.Join(names, ", "))
		}
	}
	r.Text = public(strings.Join(slices.Concat(lines, []string{""}, r.Lines()), "\n"), c) + "\n"
	return r
}

var (
	email      = regexp.MustCompile(`\b[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}\b`)
	userInURL  = regexp.MustCompile(`://[^/\s@]+@`)
	queryValue = regexp.MustCompile(`([?&][\w.-]+=)[^&\s"']+`)
	// shortFlag is one of those that often take a password, key or token, unless it has a port.
	shortFlag  = regexp.MustCompile(`( -[pPkt] )\d*[^\d\s:]\S*`)
	webAddress = regexp.MustCompile(`https?://[^\s?"']+`)
	// randomWord is long, and has letters between digits as names and versions do not.
	randomWord = regexp.MustCompile(`[\w+=-]{20,}`)
	mixed      = regexp.MustCompile(`[0-9][A-Za-z]+[0-9]+[A-Za-z]`)
)

// public goes further than masking: it also drops what only might be private.
func public(text string, c Case) string {
	var private []config.Pair
	for _, e := range []*config.Entry{c.Entry, c.expanded()} {
		private = slices.Concat(private, e.Env, e.Headers)
		if u, err := url.Parse(e.URL); err == nil {
			for name, given := range u.Query() {
				private = append(private, config.Pair{Key: name, Value: given[0]})
			}
		}
	}
	slices.SortFunc(private, func(a, b config.Pair) int { return cmp.Compare(len(b.Value), len(a.Value)) })
	for _, p := range private {
		if len(p.Value) >= 6 && !strings.Contains(p.Value, "${") {
			text = strings.ReplaceAll(text, p.Value, "<"+p.Key+">")
		}
	}
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		text = strings.ReplaceAll(text, home, "~")
	}
	text = shortFlag.ReplaceAllString(text, "$1<value>")
	text = webAddress.ReplaceAllStringFunc(text, func(address string) string {
		parts := strings.Split(address, "/")
		for i := 3; i < len(parts); i++ {
			if len(parts[i]) >= 8 && strings.ContainsAny(parts[i], "0123456789") {
				parts[i] = "<hidden>"
			}
		}
		return strings.Join(parts, "/")
	})
	text = queryValue.ReplaceAllString(userInURL.ReplaceAllString(text, "://<user>@"), "$1<value>")
	return randomWord.ReplaceAllStringFunc(email.ReplaceAllString(text, "<email>"), func(word string) string {
		if mixed.MatchString(word) {
			return "<hidden>"
		}
		return word
	})
}

func (c Case) expanded() *config.Entry {
	if c.Spec == nil {
		return c.Entry
	}
	return c.Spec.Entry
}
