package policy

import (
	"strings"
	"testing"
)

// plainWorld has no links, and takes each folder as it is written.
var plainWorld = World{
	Folder:  func(written string) (string, error) { return written, nil },
	Resolve: func(path string) string { return path },
}

func confine(pattern string, arguments ...string) Rule {
	rule := Rule{Pattern: pattern}
	for _, argument := range arguments {
		rule.Paths = append(rule.Paths, PathRule{argument, []string{"/data"}})
	}
	return rule
}

func TestACallMustGiveAnArgumentThatTheRulesCheck(t *testing.T) {
	const (
		noPaths = "whose paths are checked"
		noDates = "whose dates are checked"
	)
	files := confine("*_file", "path")
	move := confine("move_file", "source", "destination")
	period := Rule{Pattern: "move_*", Dates: []DateRange{{Argument: "to", After: "from"}}}

	// Every call is to move_file. Its arguments map to a text that the refusal must hold, or to "" if it must pass.
	for _, c := range []struct {
		name  string
		rules []Rule
		calls map[string]string
	}{
		{"one argument", []Rule{files}, map[string]string{
			`{}`:                                    "",
			`{"path": "/data/a", "force": true}`:    "",
			`{"path": []}`:                          "",
			`{"source": "/a", "destination": "/b"}`: `the rule for "*_file" expects path`,
			`{"source": "/data/a"}`:                 noPaths,
			`{"source": []}`:                        noPaths,
			`{"options": {"path": "/a"}}`:           noPaths,
			`{"path": [], "source": "/a"}`:          noPaths,
			`{"path": [[]], "source": "/a"}`:        noPaths,
			`{"path": null, "source": "/a"}`:        "must be an absolute path",
			`{"path": "", "source": "/a"}`:          "must be an absolute path",
		}},
		{"several arguments", []Rule{move}, map[string]string{
			`{"source": "/data/a"}`:                    "",
			`{"source": [], "destination": "/data/b"}`: "",
			`{"from": "/a"}`:                           "expects destination or source",
		}},
		{"a dotted name", []Rule{confine("*", "edits.file")}, map[string]string{
			`{"edits": [{"file": "/data/a"}]}`:          "",
			`{"edits.file": "/data/a"}`:                 "",
			`{"edits": {"target": "/a"}}`:               "expects edits.file",
			`{"edits": [{"target": "/a"}]}`:             noPaths,
			`{"edits": [{"file": []}], "source": "/a"}`: noPaths,
			`{"edits": [], "source": "/a"}`:             noPaths,
			`{"edits": {}, "source": "/a"}`:             noPaths,
		}},
		{"two rules", []Rule{files, move}, map[string]string{
			`{"source": "/data/a", "destination": "/data/b"}`: "",
			`{"source": "/data/a", "destination": "/b"}`:      "destination must be inside",
			`{"path": "/data/a", "source": "/a"}`:             "source must be inside",
			`{"path": "/a", "source": "/data/a"}`:             "path must be inside",
			`{"from": "/a"}`:                                  `"*_file" expects path and the rule for "move_file" expects`,
		}},
		{"a rule for another tool", []Rule{files, confine("copy_file", "source")}, map[string]string{
			`{"source": "/data/a"}`: noPaths,
		}},
		{"access is no exception", []Rule{files, {Pattern: "move_file", Access: Allow}}, map[string]string{
			`{"source": "/a"}`: noPaths,
		}},
		{"a schema is no exception", []Rule{files, {Pattern: "move_file", ArgumentsJSON: `{"required": ["source"]}`}},
			map[string]string{`{"source": "/a"}`: noPaths},
		},
		{"no rule on paths or dates", []Rule{{Pattern: "*", ArgumentsJSON: `{"properties": {"path": {}}}`}},
			map[string]string{`{"source": "/a"}`: ""},
		},
		{"dates", []Rule{period}, map[string]string{
			`{}`:                                    "",
			`{"to": "2026-01-31"}`:                  "",
			`{"from": "2026-01-31"}`:                "",
			`{"since": "1999-01-01"}`:               `the rule for "move_*" expects from or to`,
			`{"to": [], "since": "1999-01-01"}`:     noDates,
			`{"from": null, "since": "1999-01-01"}`: noDates,
			`{"from": "", "since": "1999-01-01"}`:   noDates,
			`{"from": {}, "since": "1999-01-01"}`:   noDates,
			`{"to": null, "since": "1999-01-01"}`:   "must be a date",
		}},
		{"paths and dates count apart", []Rule{files, period}, map[string]string{
			`{"path": "/data/a", "to": "2026-01-31"}`:    "",
			`{"source": "/a", "to": "2026-01-31"}`:       noPaths,
			`{"path": "/data/a", "since": "1999-01-01"}`: noDates,
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := must(t, c.rules...)
			for arguments, want := range c.calls {
				checkRefusal(t, arguments, p.RefuseArguments("move_file", arguments, plainWorld), want)
			}
		})
	}
}

func TestTheRefusalOfAnUncheckedCallSaysWhatToDo(t *testing.T) {
	err := must(t, confine("*_file", "path")).RefuseArguments("move_file", `{"source": "/a"}`, plainWorld)
	const want = "add the tool's own arguments to a rule"
	if err == nil || !strings.Contains(err.Hint, want) || err.Phrase == nil {
		t.Errorf("got %#v, want a phrase to translate and the hint %q", err, want)
	}
}
