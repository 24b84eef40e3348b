package checks

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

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

func newJUnitCase(r Result) junitCase {
	c := junitCase{Name: r.Name, Class: r.Server, Time: seconds(r.DurationMs / 1000)}
	firstLine, _, _ := strings.Cut(r.Details(), "\n")
	switch r.State {
	case Failed:
		c.Failure = &junitNote{Message: firstLine, Text: r.Details()}
	case Skipped:
		c.Skipped = &junitNote{Message: firstLine}
	}
	return c
}

func (counts *junitCounts) count(c junitCase) {
	counts.Tests++
	counts.Time += c.Time
	if c.Failure != nil {
		counts.Failures++
	}
	if c.Skipped != nil {
		counts.Skipped++
	}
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
		c := newJUnitCase(r)
		report.count(c)
		suite := suites[r.Server]
		suite.count(c)
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(to, "%s%s\n", xml.Header, text)
	}
	return err
}
