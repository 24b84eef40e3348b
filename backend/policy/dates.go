package policy

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
)

// DateRange bounds the dates in an argument. What is empty does not apply.
type DateRange struct {
	// Argument is a name, in which dots reach into objects. Each item of a list counts.
	Argument string `json:"argument"`
	// Earliest and Latest are days, both allowed: "2026-01-31", "today", "today-30d" or "today+7d".
	Earliest string `json:"earliest"`
	Latest   string `json:"latest"`
	// After names the argument that starts the range which this one ends, and MaxDays is the most days from that to this.
	After   string `json:"after"`
	MaxDays string `json:"maxDays"`
}

// Fields returns the settings by their keys in the file.
func (r *DateRange) Fields() map[string]*string {
	return map[string]*string{"earliest": &r.Earliest, "latest": &r.Latest, "after": &r.After, "maxDays": &r.MaxDays}
}

var relativeDay = regexp.MustCompile(`^today(?:([+-]\d{1,5})d)?$`)

// bound returns the day that a rule names, as midnight in UTC.
func bound(written string, now time.Time) (time.Time, bool) {
	if m := relativeDay.FindStringSubmatch(strings.ReplaceAll(written, " ", "")); m != nil {
		days, _ := strconv.Atoi(m[1]) // none is zero
		return day(now).AddDate(0, 0, days), true
	}
	t, err := time.Parse(time.DateOnly, written)
	return t, err == nil
}

func day(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }

// moment reads an argument's date, which may have a time.
func moment(value gjson.Result) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if t, err := time.Parse(layout, strings.Replace(value.Str, " ", "T", 1)); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

func (r DateRange) check() *fault.Problem {
	for _, key := range []string{"earliest", "latest"} {
		if _, ok := bound(*r.Fields()[key], time.Time{}); !ok && *r.Fields()[key] != "" {
			return flaw("/"+key, phrase.New("rule.day", `%q must be a day, as in "2026-01-31", "today" or "today-30d"`, key))
		}
	}
	switch days, err := strconv.Atoi(r.MaxDays); {
	case r.Argument == "":
		return flaw("/argument", phrase.New("rule.dates", `each of "dates" needs an argument's name`))
	case r.MaxDays != "" && (err != nil || days < 0 || days > 100_000):
		return flaw("/maxDays", phrase.New("rule.maxDays", `"maxDays" must be a whole number from 0 to 100000`))
	case r.MaxDays != "" && r.After == "":
		return flaw("/after", phrase.New("rule.after", `"maxDays" needs "after", the argument that starts the range`))
	case r.Earliest+r.Latest+r.After == "":
		return flaw("/earliest", phrase.New("rule.bounds", `the dates of %q need "earliest", "latest" or "after"`, r.Argument))
	}
	return nil
}

var notADate = phrase.New("argument.date", "must be a date, as in 2026-01-31 or 2026-01-31T09:00:00Z")

func (r DateRange) problems(arguments gjson.Result, now time.Time) (found []fault.Problem) {
	refuse := func(path string, why *phrase.Phrase) { found = append(found, fault.ProblemAt(path, why)) }
	ends := find(located{Result: arguments}, r.Argument)
	for _, end := range ends {
		t, isDate := moment(end.Result)
		if earliest, set := bound(r.Earliest, now); !isDate {
			refuse(end.path, notADate)
		} else if set && day(t).Before(earliest) {
			refuse(end.path, phrase.New("argument.earliest", "must be %s or later", earliest.Format(time.DateOnly)))
		} else if latest, set := bound(r.Latest, now); set && day(t).After(latest) {
			refuse(end.path, phrase.New("argument.latest", "must be %s or earlier", latest.Format(time.DateOnly)))
		}
	}
	if r.After == "" || len(found) > 0 {
		return found
	}
	starts := find(located{Result: arguments}, r.After)
	// A range that is open at one end is longer than any limit.
	if len(starts) != len(ends) && (r.MaxDays != "" || len(starts)*len(ends) > 0) {
		return []fault.Problem{fault.ProblemAt("", phrase.New("argument.together", "%s and %s must be given together", r.After, r.Argument))}
	}
	for i := range min(len(starts), len(ends)) {
		from, isDate := moment(starts[i].Result)
		to, _ := moment(ends[i].Result)
		if len(ends[i].Str) == len(time.DateOnly) {
			from = day(from)
		}
		if days, err := strconv.Atoi(r.MaxDays); !isDate {
			refuse(starts[i].path, notADate)
		} else if to.Before(from) {
			refuse(ends[i].path, phrase.New("argument.notBefore", "must not be before %s", r.After))
		} else if err == nil && to.After(from.AddDate(0, 0, days)) {
			refuse(ends[i].path, phrase.New("argument.maxDays", "must be at most %d days after %s", days, r.After))
		}
	}
	return found
}
