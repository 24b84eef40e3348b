package checks

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
)

// The states of a [Result].
const (
	Running = "running"
	Passed  = "passed"
	Failed  = "failed"
	Skipped = "skipped"
)

// Result is that of a check, or of comparing a server with its pins. It is masked.
type Result struct {
	// ID is the check's, or "pins:" and the server's name.
	ID     string `json:"id"`
	Name   string `json:"name"`
	Server string `json:"server"`
	// Tool is empty for pins.
	Tool string `json:"tool"`
	// State is running, passed, failed or skipped.
	State      string  `json:"state"`
	DurationMs float64 `json:"durationMs"`
	// Error is why there is no answer to judge.
	Error    *fault.Error `json:"error,omitempty"`
	Findings []Finding    `json:"findings,omitempty"`
	// RunID is that of the call, which the window can show while it is kept.
	RunID string `json:"runId,omitempty"`
}

// Finding is one reason for a failure.
type Finding struct {
	Message string `json:"message"`
	// Phrase is the message, for translation. It may be nil.
	Phrase *phrase.Phrase `json:"phrase,omitempty"`
	// Diff is unified: - is what was expected, and + what came. Without one, Got may show what came.
	Diff string `json:"diff,omitempty"`
	Got  string `json:"got,omitempty"`
}

// Details returns the lines that explain a failure.
func (r Result) Details() string {
	var text strings.Builder
	if r.Error != nil {
		fmt.Fprintln(&text, strings.Join(append(append([]string{r.Error.Message}, r.Error.Evidence()...), "hint: "+r.Error.Hint), "\n"))
	}
	for _, f := range r.Findings {
		fmt.Fprintln(&text, f.Message)
		for line := range strings.Lines(f.Diff) {
			if !strings.HasPrefix(line, "@@") || strings.Count(f.Diff, "@@ -") > 1 {
				text.WriteString("  " + line)
			}
		}
		for line := range strings.Lines(f.Got) {
			text.WriteString("  | " + strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return text.String()
}

type junitCounts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type seconds float64

func (s seconds) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.3f", float64(s)), nil }

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Time    seconds    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Skipped *junitNote `xml:"skipped"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

// WriteJUnit writes results as JUnit XML, with a suite for each server.
func WriteJUnit(to io.Writer, results []Result) error {
	var report struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}
	report.Name = "mcpdesk"
	suites := map[string]*junitSuite{}
	for _, r := range results {
		if suites[r.Server] == nil {
			suites[r.Server] = &junitSuite{junitCounts: junitCounts{Name: r.Server}}
			report.Suites = append(report.Suites, suites[r.Server])
		}
		suite, c := suites[r.Server], junitCase{Name: r.Name, Class: r.Server, Time: seconds(r.DurationMs / 1000)}
		first, _, _ := strings.Cut(r.Details(), "\n")
		for _, counts := range []*junitCounts{&report.junitCounts, &suite.junitCounts} {
			counts.Tests, counts.Time = counts.Tests+1, counts.Time+c.Time
			switch r.State {
			case Failed:
				counts.Failures, c.Failure = counts.Failures+1, &junitNote{first, r.Details()}
			case Skipped:
				counts.Skipped, c.Skipped = counts.Skipped+1, &junitNote{Message: first}
			}
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(to, "%s%s\n", xml.Header, text)
	}
	return err
}
