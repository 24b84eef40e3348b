package policy

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

func must(t *testing.T, rules ...Rule) *Policy {
	t.Helper()
	p, problem := New(rules, Limits{})
	if problem != nil {
		t.Fatalf("got %v, want valid rules", problem)
	}
	return p
}

func TestTheNarrowerRuleHoldsAndElseTheStricter(t *testing.T) {
	var rules []Rule
	for pattern, access := range map[string]string{
		"*": Confirm, "read_*": Allow, "*_secret": Deny, "delete_*": Deny, "delete_draft": Allow,
		"a.?": Allow, "a.*": Deny, "Foo": Deny, "foo": Allow,
	} {
		rules = append(rules, Rule{Pattern: pattern, Access: access})
	}
	p := must(t, rules...)
	for tool, want := range map[string]string{
		"other": Confirm, "read_file": Allow, "read_secret": Deny, "delete_all/x\ny": Deny, "delete_draft": Allow,
		"a.b": Allow, "a.bc": Deny, "axb": Confirm,
		"DELETE_all": Deny, " delete_all": Deny, "Delete_Draft": Deny, "READ_file": Confirm, "foo": Allow, "Foo": Deny,
	} {
		if got := p.Access(tool); got != want {
			t.Errorf("%q: %s, want %s", tool, got, want)
		}
	}
}

// checkCalls maps each set of arguments to a text that its refusal must hold, or to "" if the call must pass.
func checkCalls(t *testing.T, rule Rule, world World, cases map[string]string) {
	t.Helper()
	rule.Pattern = "t*"
	p := must(t, rule, Rule{Pattern: "tool", Access: Allow})
	for arguments, want := range cases {
		checkRefusal(t, arguments, p.RefuseArguments("tool", arguments, world), want)
	}
}

func checkRefusal(t *testing.T, call string, err *fault.Error, want string) {
	t.Helper()
	switch {
	case want == "" && err != nil:
		t.Errorf("%s: got %v, want it to pass", call, err)
	case want != "" && (!fault.Is(err, fault.Denied) || !strings.Contains(err.Message, want)):
		t.Errorf("%s: got %v, want a denial with %q", call, err, want)
	}
}

func TestACapHoldsHoweverTheAmountIsWritten(t *testing.T) {
	checkCalls(t, Rule{ArgumentsJSON: `{"properties": {"amount": {"maximum": 9007199254740992}, "to": {"format": "email"},
		"lines": {"maxItems": 1, "items": {"properties": {"n": {"not": {"minimum": 3}}}}}}}`}, World{}, map[string]string{
		`{}`: "",
		`{"amount": 9007199254740992, "to": "a@b.example", "lines": [{"n": 2}]}`: "",

		`{"amount": null}`:                  "needs to be a number",
		`{"amount": 9007199254740993}`:      "amount must be at most 9007199254740992",
		`{"amount": 1e30}`:                  "at most",
		`{"amount": 1e999999999}`:           "amount",
		`{"amount": "99999999999999999"}`:   "needs to be a number",
		`{"amount": [1e30]}`:                "needs to be a number",
		`{"amount": 1e30, "amount": 1}`:     "given twice",
		`{"amount": 1e30, "\u0061mount":1}`: "given twice",
		`{"Amount": 1e30}`:                  "must be spelled amount",
		`{"to": "nobody"}`:                  "valid email",
		`{"lines": "[1, 2]"}`:               "needs to be a list",
		`{"lines": [{"n": "5"}]}`:           "lines.0.n",
		`{"lines": [{"N": 5}]}`:             "must be spelled n",
		`"{\"amount\": 1e30}"`:              "not an object",
	})
}

func TestPathsStayInTheirFolder(t *testing.T) {
	const root, data = "/project", "/project/data"
	world := World{
		Folder: func(written string) (string, error) { return filepath.Join(root, written), nil },
		Resolve: func(path string) string {
			return strings.Replace(path, filepath.Join(data, "up"), root, 1)
		},
	}
	cases := map[string]string{
		`{}`: "", `{"path": null}`: "absolute", `{"path": 7}`: "absolute", `{"edits": "[{\"file\": \"/\"}]"}`: "absolute",
	}
	shapes := []string{
		`{"path": @}`, `{"path": [` + jsonc.Quote(data) + `, @]}`, `{"edits": [{"file": @}]}`, `{"edits.file": @}`,
	}
	for path, want := range map[string]string{
		data: "", data + "/new.txt": "", "file://" + data + "/a%20b": "", data + "/..hidden": "",
		data + "-other/x": "must be inside", root: "must be inside", data + "/up/x": "leads to",
		data + "/../x": "without ..", data + `/..\x`: "without ..", "file://" + data + "/%2e%2e/x": "without ..",
		"data/x": "absolute", "~/x": "absolute", "": "absolute", "file://host" + data: "absolute", data + "/x\x00": "absolute",
	} {
		for _, shape := range shapes {
			cases[strings.Replace(shape, "@", jsonc.Quote(path), 1)] = want
		}
	}
	checkCalls(t, Rule{Paths: []PathRule{{"path", []string{"data"}}, {"edits.file", []string{"other", "data"}}}}, world, cases)
}

func TestDateRanges(t *testing.T) {
	rule := Rule{Dates: []DateRange{
		{Argument: "from", Earliest: "today-30d"},
		{Argument: "to", Latest: "2026-03-31", After: "from", MaxDays: "7"},
	}}
	world := World{Now: time.Date(2026, 3, 31, 23, 0, 0, 0, time.FixedZone("", -8*3600))}
	checkCalls(t, rule, world, map[string]string{
		`{}`: "",
		`{"from": "2026-03-01", "to": "2026-03-08"}`:                  "",
		`{"from": "2026-03-31T10:00:00.5+02:00", "to": "2026-03-31"}`: "",
		`{"from": "2026-03-30 09:00", "to": "2026-03-31T23:59:59"}`:   "",
		`{"from": "2026-02-28", "to": "2026-03-01"}`:                  "from must be 2026-03-01 or later",
		`{"from": "2026-03-30", "to": "2026-04-01"}`:                  "to must be 2026-03-31 or earlier",
		`{"from": "2026-03-01", "to": "2026-03-09"}`:                  "at most 7 days after from",
		`{"from": "2026-03-09", "to": "2026-03-01"}`:                  "not be before from",
		`{"from": "2026-03-09"}`:                                      "must be given together",
		`{"to": "2026-03-09"}`:                                        "must be given together",
		`{"from": "last year", "to": "2026-03-09"}`:                   "must be a date",
		`{"from": "2026-03-01", "to": 1772323200}`:                    "must be a date",
	})
}
