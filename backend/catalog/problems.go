package catalog

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"mcpdesk/backend/fault"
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
		texts = append(texts, strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(p.Path, "/"), "/", ".")+" "+p.Message))
	}
	if len(problems) > len(texts) {
		texts = append(texts, "and more")
	}
	return strings.Join(texts, "; ")
}

const required = "is required"

func problems(e *jsonschema.ValidationError) []fault.Problem {
	var found []fault.Problem
	each := func(names []string, message string) []fault.Problem {
		for _, name := range names {
			found = append(found, fault.Problem{Path: pointer(e.InstanceLocation, name), Message: message})
		}
		return found
	}
	switch k := e.ErrorKind.(type) {
	case *kind.Required:
		return each(k.Missing, required)
	case *kind.AdditionalProperties:
		return each(k.Properties, "is not known to this tool")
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
	return []fault.Problem{{Path: pointer(e.InstanceLocation), Message: describe(e.ErrorKind)}}
}

// unionProblems reports on the branch that the value was meant for, if that can be told.
func unionProblems(e *jsonschema.ValidationError) []fault.Problem {
	here := pointer(e.InstanceLocation)
	var near [][]fault.Problem
	var needs, missing []string
	for _, cause := range e.Causes {
		branch := problems(cause)
		mismatch := slices.IndexFunc(branch, func(p fault.Problem) bool {
			return p.Path == here && strings.HasPrefix(p.Message, mustBeA) || strings.HasPrefix(p.Message, mustEqual)
		})
		switch {
		case mismatch < 0:
			near = append(near, branch)
		case branch[mismatch].Path == here:
			need, _, _ := strings.Cut(branch[mismatch].Message, ", not ")
			needs = append(needs, strings.TrimPrefix(strings.TrimPrefix(need, mustEqual), mustBeA))
		}
		if mismatch < 0 && len(branch) == 1 && branch[0].Message == required {
			missing = append(missing, strings.TrimPrefix(branch[0].Path, here+"/"))
		}
	}
	switch {
	case len(near) > 1 && len(missing) == len(near):
		return []fault.Problem{{Path: here, Message: "needs " + strings.Join(slices.Compact(missing), " or ")}}
	case len(near) > 0:
		return slices.MinFunc(near, func(a, b []fault.Problem) int { return len(a) - len(b) })
	case len(needs) == len(e.Causes):
		return []fault.Problem{{Path: here, Message: mustBeA + strings.Join(slices.Compact(needs), " or ")}}
	}
	return []fault.Problem{{Path: here, Message: "fits none of the allowed forms"}}
}

// The openings of the messages for a wrong type and for a wrong constant.
const (
	mustBeA   = "needs to be "
	mustEqual = "must equal "
)

var typeNames = map[string]string{
	"string": "text", "integer": "a whole number", "number": "a number", "boolean": "true or false",
	"object": "an object", "array": "a list", "null": "null",
}

func describe(k jsonschema.ErrorKind) string {
	switch k := k.(type) {
	case *kind.Type:
		var names []string
		for _, name := range k.Want {
			names = append(names, typeNames[name])
		}
		if len(names) > 1 && names[0] == "null" {
			names = append(names[1:], "null")
		}
		if k.Got == "number" && slices.Contains(k.Want, "integer") {
			return mustBeA + strings.Join(names, " or ")
		}
		return mustBeA + strings.Join(names, " or ") + ", not " + typeNames[k.Got]
	case *kind.Const:
		return mustEqual + literals(k.Want)
	case *kind.Enum:
		if len(k.Want) == 1 {
			return mustEqual + literals(k.Want...)
		}
		return "must be one of " + literals(k.Want...)
	case *kind.Minimum:
		return "must be at least " + decimal(k.Want)
	case *kind.Maximum:
		return "must be at most " + decimal(k.Want)
	case *kind.ExclusiveMinimum:
		return "must be more than " + decimal(k.Want)
	case *kind.ExclusiveMaximum:
		return "must be less than " + decimal(k.Want)
	case *kind.MultipleOf:
		return "must be a multiple of " + decimal(k.Want)
	case *kind.MinLength:
		return "must have at least " + count(k.Want, "character")
	case *kind.MaxLength:
		return "must have at most " + count(k.Want, "character")
	case *kind.MinItems:
		return "must have at least " + count(k.Want, "item")
	case *kind.MaxItems:
		return "must have at most " + count(k.Want, "item")
	case *kind.Pattern:
		return "must match " + k.Want
	case *kind.Format:
		return "must be a valid " + k.Want
	case *kind.FalseSchema:
		return "is not allowed"
	case *kind.OneOf:
		return "fits more than one of the allowed forms"
	}
	return k.LocalizedString(message.NewPrinter(language.English))
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func decimal(n *big.Rat) string {
	digits, _ := n.FloatPrec()
	return n.FloatString(digits)
}

func literals(values ...any) string {
	const shown = 12
	var texts []string
	for _, value := range values[:min(len(values), shown)] {
		text, _ := json.Marshal(value) // it came from JSON
		texts = append(texts, string(text))
	}
	if len(values) > shown {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ", ")
}
