package doctor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/display"
	"mcpdesk/backend/oauth"
)

// examineSignIn offers the setting that gets a sign-in past the step which failed.
func examineSignIn(trail *oauth.Trail) finding {
	found := finding{stage: "authorization"}
	remedy := trail.Remedy
	if remedy == nil {
		return found
	}
	found.fix = newFix(remedy.Label, func(d *config.Draft, _ func(string) string) {
		for _, key := range slices.Sorted(maps.Keys(remedy.Settings)) {
			d.More = append(d.More, config.Pair{Key: "oauth." + key, Value: remedy.Settings[key]})
		}
	})
	found.fix.Risk, found.fix.RiskPhrase = remedy.Risk.String(), remedy.Risk
	return found
}

// shownOfExchange is how much of a request or a reply a line has.
const shownOfExchange = 300

// signInLines lays out the steps of a sign-in.
func signInLines(steps []oauth.Step) (lines []string) {
	oneLine := func(text string) string {
		text = strings.Join(strings.Fields(text), " ")
		if len(text) > shownOfExchange {
			return display.Head(text, shownOfExchange) + "…"
		}
		return text
	}
	for _, step := range steps {
		name := strings.ReplaceAll(step.Name, "-", " ")
		lines = append(lines, strings.TrimRight(fmt.Sprintf("  %s %-18s %s", marks[step.State], name, step.Verdict), " "))
		for _, exchange := range step.Exchanges {
			lines = append(lines, "           > "+oneLine(exchange.Request), "           < "+oneLine(exchange.Reply))
		}
	}
	return lines
}

// withoutExchanges returns steps as a public report has them.
func withoutExchanges(steps []oauth.Step) []oauth.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Exchanges = nil
	}
	return steps
}
