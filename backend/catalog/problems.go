package catalog

import (
	"encoding/json"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
)

func pointer(tokens []string, more ...string) string {
	var path strings.Builder
	for _, token := range slices.Concat(tokens, more) {
		path.WriteString("/" + strings.ReplaceAll(strings.ReplaceAll(token, "~", "~0"), "/", "~1"))
	}
	return path.String()
}

// Summarize puts the first few problems on one line.
func Summarize(problems []fault.Problem) string {
	var texts []string
	for _, p := range problems[:min(len(problems), 5)] {
		dotted := strings.ReplaceAll(strings.TrimPrefix(p.Path, "/"), "/", ".")
		texts = append(texts, strings.TrimSpace(dotted+" "+p.Message))
	}
	if len(problems) > len(texts) {
		texts = append(texts, "and more")
	}
	return strings.Join(texts, "; ")
}

var required = phrase.New("argument.required", "is required")

func problems(e *jsonschema.ValidationError) []fault.Problem {
	var found []fault.Problem
	each := func(names []string, why *phrase.Phrase) []fault.Problem {
		for _, name := range names {
			found = append(found, fault.ProblemAt(pointer(e.InstanceLocation, name), why))
		}
		return found
	}
	switch k := e.ErrorKind.(type) {
	case *kind.Required:
		return each(k.Missing, required)
	case *kind.AdditionalProperties:
		return each(k.Properties, phrase.New("argument.unknown", "is not known to this tool"))
	case *kind.AnyOf, *kind.OneOf:
		if len(e.Causes) > 0 {
			return unionProblems(e)
		}
	case *kind.Schema, *kind.Group, *kind.AllOf, *kind.Reference:
		for _, cause := range e.Causes {
			found = append(found, problems(cause)...)
		}
		return found
	}
	return []fault.Problem{fault.ProblemAt(pointer(e.InstanceLocation), describe(e.ErrorKind))}
}

// unionProblems reports on the branch that the value was meant for, if that can be told.
func unionProblems(e *jsonschema.ValidationError) []fault.Problem {
	here := pointer(e.InstanceLocation)
	var near [][]fault.Problem
	var needs []*phrase.Phrase
	var missing []string
	for _, cause := range e.Causes {
		branch := problems(cause)
		mismatch := slices.IndexFunc(branch, func(p fault.Problem) bool { return isMismatch(p, here) })
		switch {
		case mismatch < 0:
			near = append(near, branch)
		case branch[mismatch].Path == here:
			needs = append(needs, branch[mismatch].Phrase.Params[0])
		}
		if mismatch < 0 && len(branch) == 1 && branch[0].Phrase == required {
			missing = append(missing, strings.TrimPrefix(branch[0].Path, here+"/"))
		}
	}
	switch {
	case len(near) > 1 && len(missing) == len(near):
		choices := phrase.Or(phrase.Each(slices.Compact(missing)))
		return []fault.Problem{fault.ProblemAt(here, phrase.New("argument.needs", "needs %s", choices))}
	case len(near) > 0:
		return slices.MinFunc(near, func(a, b []fault.Problem) int { return len(a) - len(b) })
	case len(needs) == len(e.Causes):
		needs = slices.CompactFunc(needs, func(a, b *phrase.Phrase) bool { return a.Text == b.Text })
		return []fault.Problem{fault.ProblemAt(here, needsType(needs))}
	}
	return []fault.Problem{fault.ProblemAt(here, phrase.New("argument.noForm", "fits none of the allowed forms"))}
}

// isMismatch reports a wrong constant, or a wrong type at here. The first parameter of such a phrase is what is wanted.
func isMismatch(p fault.Problem, here string) bool {
	code := p.Phrase.Code
	return code == "argument.const" || p.Path == here && (code == "argument.type" || code == "argument.otherType")
}

var typeNames = map[string]*phrase.Phrase{
	"string":  phrase.New("type.string", "text"),
	"integer": phrase.New("type.integer", "a whole number"),
	"number":  phrase.New("type.number", "a number"),
	"boolean": phrase.New("type.boolean", "true or false"),
	"object":  phrase.New("type.object", "an object"),
	"array":   phrase.New("type.array", "a list"),
	"null":    phrase.Plain("null"),
}

func needsType(names []*phrase.Phrase) *phrase.Phrase {
	return phrase.New("argument.type", "needs to be %s", phrase.Or(names))
}

func describe(k jsonschema.ErrorKind) *phrase.Phrase {
	switch k := k.(type) {
	case *kind.Type:
		var names []*phrase.Phrase
		for _, name := range k.Want {
			names = append(names, typeNames[name])
		}
		if len(names) > 1 && k.Want[0] == "null" {
			names = append(names[1:], names[0])
		}
		if k.Got == "number" && slices.Contains(k.Want, "integer") {
			return needsType(names)
		}
		return phrase.New("argument.otherType", "needs to be %s, not %s", phrase.Or(names), typeNames[k.Got])
	case *kind.Const:
		return phrase.New("argument.const", "must equal %s", literals(k.Want))
	case *kind.Enum:
		if len(k.Want) == 1 {
			return describe(&kind.Const{Want: k.Want[0]})
		}
		return phrase.New("argument.enum", "must be one of %s", literals(k.Want...))
	case *kind.Minimum:
		return phrase.New("argument.minimum", "must be at least %s", decimal(k.Want))
	case *kind.Maximum:
		return phrase.New("argument.maximum", "must be at most %s", decimal(k.Want))
	case *kind.ExclusiveMinimum:
		return phrase.New("argument.above", "must be more than %s", decimal(k.Want))
	case *kind.ExclusiveMaximum:
		return phrase.New("argument.below", "must be less than %s", decimal(k.Want))
	case *kind.MultipleOf:
		return phrase.New("argument.multiple", "must be a multiple of %s", decimal(k.Want))
	case *kind.MinLength:
		return phrase.New("argument.minLength", "must have at least %s", count(k.Want, "character"))
	case *kind.MaxLength:
		return phrase.New("argument.maxLength", "must have at most %s", count(k.Want, "character"))
	case *kind.MinItems:
		return phrase.New("argument.minItems", "must have at least %s", count(k.Want, "item"))
	case *kind.MaxItems:
		return phrase.New("argument.maxItems", "must have at most %s", count(k.Want, "item"))
	case *kind.Pattern:
		return phrase.New("argument.pattern", "must match %s", k.Want)
	case *kind.Format:
		return phrase.New("argument.format", "must be a valid %s", k.Want)
	case *kind.FalseSchema:
		return phrase.New("argument.forbidden", "is not allowed")
	case *kind.OneOf:
		return phrase.New("argument.severalForms", "fits more than one of the allowed forms")
	}
	return phrase.Plain(k.LocalizedString(message.NewPrinter(language.English)))
}

// count words a number with its noun. A translation uses only the number, and has the noun in the sentence around it.
func count(n int, noun string) *phrase.Phrase {
	if n != 1 {
		noun += "s"
	}
	return phrase.New("argument.count", "%d %s", n, noun)
}

func decimal(n *big.Rat) string {
	digits, _ := n.FloatPrec()
	return n.FloatString(digits)
}

func literals(values ...any) string {
	const maxListed = 12
	var texts []string
	for _, value := range values[:min(len(values), maxListed)] {
		text, _ := json.Marshal(value) // it came from JSON
		texts = append(texts, string(text))
	}
	if len(values) > maxListed {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ", ")
}
