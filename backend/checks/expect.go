package checks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/result"
)

// Expect is what must be true of a call's result. The zero value asks for success alone.
type Expect struct {
	// Error asks for an error from the server in place of success: isError, or a JSON-RPC error.
	Error bool `json:"error"`
	// Contains and Matches (regular expressions) are about the result's text and structured content.
	Contains []string `json:"contains,omitempty"`
	Matches  []string `json:"matches,omitempty"`
	Values   []Value  `json:"values,omitempty"`
	// Within is a time limit such as "2s", or empty. Connecting does not count.
	Within string `json:"within"`
}

// Value is what must stand at a path of the result.
type Value struct {
	// Path is as in $.structuredContent.lines[0]. It goes on into a text that is JSON, as in $.content[0].text.total.
	Path string `json:"path"`
	JSON string `json:"json"`
}

// tidy brings the values into the form that reading them gives, and returns what cannot be used.
func (e *Expect) tidy() *fault.Problem {
	flaw := func(path string, why *phrase.Phrase) *fault.Problem { return new(fault.ProblemAt(path, why)) }
	if i := slices.Index(e.Contains, ""); i >= 0 {
		return flaw(fmt.Sprint("/contains/", i), phrase.New("check.emptyText", "the text to contain is empty, so it would always be found"))
	}
	for i, pattern := range e.Matches {
		if _, err := regexp.Compile(pattern); err != nil {
			return flaw(fmt.Sprint("/matches/", i), phrase.Plain(err.Error()))
		} else if pattern == "" {
			return flaw(fmt.Sprint("/matches/", i), phrase.New("check.emptyPattern", "the pattern is empty, so it would always match"))
		}
	}
	e.Values = slices.Clone(e.Values)
	for i := range e.Values {
		v := &e.Values[i]
		v.Path = strings.TrimSpace(v.Path)
		if _, ok := parsePath(v.Path); !ok {
			return flaw(fmt.Sprintf("/values/%d/path", i), phrase.New("check.path", "%q is not a path, as $.structuredContent.lines[0] is", v.Path))
		} else if slices.ContainsFunc(e.Values[:i], func(other Value) bool { return other.Path == v.Path }) {
			return flaw(fmt.Sprintf("/values/%d/path", i), phrase.New("form.twice", "%s is given twice", v.Path))
		}
		parsed, err := jsonc.Parse([]byte(v.JSON))
		if err != nil {
			return flaw(fmt.Sprintf("/values/%d/json", i), phrase.New("check.value", "the value for %s is not JSON; text goes in double quotes", v.Path))
		}
		v.JSON = jsonc.Compact(&parsed)
	}
	if e.Within = strings.TrimSpace(e.Within); e.Within != "" && e.Limit() == 0 {
		return flaw("/within", phrase.New("check.within", `the time limit must be above zero and have its unit, as in "500ms" or "2s"`))
	}
	return nil
}

// Limit returns the time limit, or zero.
func (e Expect) Limit() time.Duration {
	limit, _ := config.ParseTimeout(e.Within)
	return limit
}

// Outcome is a server's answer.
type Outcome struct {
	// JSON is the result, or with RPCError the error object.
	JSON     string
	RPCError bool
	Took     time.Duration
}

// Failure is an expectation that does not hold.
type Failure struct {
	Message *phrase.Phrase
	// Want and Got are for a diff. Want is empty if only what came is to be shown.
	Want, Got string
}

// Judge returns what does not hold. An expectation may name a secret by its
// mask or by its value, so it holds if it does for either form of the answer.
// The failures show the masked one.
func (e Expect) Judge(sent, masked Outcome) (failures []Failure) {
	asSent, asMasked := read(sent), read(masked)
	judge := func(test func(answer) *Failure) {
		if failure := test(asMasked); failure != nil && (sent.JSON == masked.JSON || test(asSent) != nil) {
			failures = append(failures, *failure)
		}
	}
	if judge(e.judgeKind); len(failures) > 0 {
		return failures
	}
	for _, want := range e.Contains {
		judge(func(a answer) *Failure {
			return a.unless(func(text string) bool { return strings.Contains(text, want) }, phrase.New("failure.contains", "the result does not contain %s", jsonc.Quote(want)))
		})
	}
	for _, pattern := range e.Matches {
		judge(func(a answer) *Failure {
			return a.unless(regexp.MustCompile(pattern).MatchString, phrase.New("failure.matches", "the result does not match %s", pattern))
		})
	}
	for _, v := range e.Values {
		judge(v.judge)
	}
	if limit := e.Limit(); limit > 0 && sent.Took > limit {
		failures = append(failures, Failure{Message: phrase.New("failure.slow", "it took %s, and the limit is %s", sent.Took.Round(time.Microsecond), e.Within)})
	}
	return failures
}

// answer is an outcome taken apart.
type answer struct {
	root                     gjson.Result
	isError, task, malformed bool
	// texts are searched one by one, and shown is what a person reads.
	texts []string
	shown string
}

func read(o Outcome) answer {
	a := answer{root: gjson.Parse(o.JSON), isError: o.RPCError}
	if o.RPCError {
		a.shown = a.root.Get("message").Str
		a.texts = []string{a.shown, a.root.Get("data").String()}
		return a
	}
	r := result.Read("tools/call", []byte(o.JSON))
	a.isError, a.task, a.shown = r.IsError, r.Task, r.Plain()
	a.malformed = !r.IsError && r.Structured == "" && !a.root.Get("content").IsArray()
	a.texts = []string{strings.TrimSuffix(a.shown, "\n")}
	for _, block := range r.Blocks {
		a.texts = append(a.texts, block.Text)
	}
	if r.Structured != "" {
		indented, _ := result.Indent(r.Structured)
		a.texts = append(a.texts, r.Structured, indented)
		jsonc.MapStrings([]byte(r.Structured), func(text string) string { a.texts = append(a.texts, text); return text })
	}
	return a
}

func (a answer) unless(holds func(string) bool, message *phrase.Phrase) *Failure {
	if slices.ContainsFunc(a.texts, holds) {
		return nil
	}
	return &Failure{Message: message, Got: a.shown}
}

func (e Expect) judgeKind(a answer) *Failure {
	switch {
	case a.task:
		return &Failure{Message: phrase.New("failure.task", "the server started a task in place of answering")}
	case a.malformed:
		return &Failure{Message: phrase.New("failure.content", `the result has no "content" list`), Got: a.root.Raw}
	case a.isError && !e.Error:
		return &Failure{Message: phrase.New("failure.error", "the server reported an error"), Got: a.shown}
	case e.Error && !a.isError:
		return &Failure{Message: phrase.New("failure.success", "an error was expected, but the call succeeded"), Got: a.shown}
	}
	return nil
}

func (v Value) judge(a answer) *Failure {
	steps, _ := parsePath(v.Path)
	found, reached := follow(a.root, steps)
	if reached < len(steps) {
		got, _ := result.Indent(found.Raw)
		return &Failure{Message: phrase.New("failure.absent", "there is nothing at %s; %s is:", v.Path, formatPath(steps[:reached])), Got: got}
	}
	want := jsonc.Decode(v.JSON)
	if _, isText := want.(string); !isText {
		found = entered(found)
	}
	if got := jsonc.Decode(found.Raw); !jsonc.Equal(want, got) {
		return &Failure{Message: phrase.New("failure.value", "%s is not as expected", v.Path), Want: lines(want), Got: lines(got)}
	}
	return nil
}

// lines lays a value out so that a diff shows only what differs.
func lines(value any) string {
	if text, ok := value.(string); ok && strings.Contains(strings.TrimSpace(text), "\n") {
		return `"` + text + "\"\n"
	}
	return jsonc.Sorted(value)
}
