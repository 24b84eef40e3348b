package paste

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdesk/backend/fault"
)

// These messages name lines by their number and never quote them, because any line can hold a credential.

// maxListed is how many lines are named before the rest is only counted.
const maxListed = 10

// whyNoServer returns the most telling of the reasons why a text gave no server.
func (r *mixedReader) whyNoServer() error {
	for _, isTelling := range []func(failure) bool{
		func(f failure) bool { return fault.Is(f.err, fault.FileSyntax) },
		func(f failure) bool { return f.kind != linePiece },
		func(failure) bool { return true },
	} {
		if i := slices.IndexFunc(r.failures, isTelling); i >= 0 {
			return r.failures[i].err
		}
	}
	if r.steps != nil {
		return fault.New(fault.Usage, "this only installs or prepares something, and starts no server").
			WithHint(hintGiveOneLine())
	}
	return notACommand()
}

// leftOut names the parts of a text that gave no server. Prose is not among them.
func (r *mixedReader) leftOut() []string {
	var reasons []string
	lines := map[string][]int{}
	for _, f := range r.failures {
		reason := f.err.Error()
		if lines[reason] == nil {
			reasons = append(reasons, reason)
		}
		lines[reason] = append(lines[reason], f.line)
	}
	var notes []string
	for _, reason := range reasons {
		notes = append(notes, fmt.Sprintf("the text at %s is left out: %s", listLines(lines[reason]), reason))
	}
	if r.steps != nil {
		notes = append(notes, "steps that install or prepare something are not run: "+listLines(r.steps))
	}
	if r.shell.exports != nil && !r.shell.exportsUsed {
		notes = append(notes, "exported, but set for no local server: "+strings.Join(r.shell.exports, ", "))
	}
	return notes
}

// listLines returns "line 3" or "lines 3, 4".
func listLines(numbers []int) string {
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	var texts []string
	for _, number := range numbers[:min(len(numbers), maxListed)] {
		texts = append(texts, strconv.Itoa(number))
	}
	switch {
	case len(numbers) == 1:
		return "line " + texts[0]
	case len(numbers) > maxListed:
		return fmt.Sprintf("lines %s and %d more", strings.Join(texts, ", "), len(numbers)-maxListed)
	}
	return "lines " + strings.Join(texts, ", ")
}
