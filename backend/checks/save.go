package checks

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
)

// Save adds a check, or changes the one with its ID. A secret in it is saved as its name.
// Unless confirmed, it fails with confirmation_needed if an argument only looks like a credential.
func (s *Suite) Save(ctx context.Context, check Check, confirmed bool) error {
	defer s.Changed()
	e, err := s.Servers.Document().Entry(check.Server)
	if err != nil {
		return err
	}
	arguments, encoded, err := s.Servers.MaskArguments(ctx, check)
	if err != nil {
		return err
	}
	if failure := refuseArguments(arguments, encoded, secret.Inputs(e)); failure != nil {
		failure.Problems = []fault.Problem{{Path: "/argumentsJSON", Message: failure.Message}}
		return failure
	}
	if name := credentialIn("", gjson.Parse(arguments)); name != "" && !confirmed && !s.savedWith(check) {
		return fault.Phrased(fault.ConfirmationNeeded, confirmGuess(name)).WithHint(hintMakeItAnInput())
	}
	check.ArgumentsJSON = arguments
	check.Tool = s.Servers.StoredName(check.Server, check.Tool)
	return Beside(s.File).Put(maskForFile(check, s.Masker.Shareable(check.Server)))
}

// refuseArguments returns why masked arguments cannot go into a file that is meant to be shared, or nil.
func refuseArguments(masked, encoded string, inputs []string) *fault.Error {
	if _, err := fillInputs(masked, inputs, func(string) string { return "" }); err != nil {
		return fault.From(err)
	}
	if encoded != "" {
		return fault.New(fault.Usage, "the arguments hold %s in an encoded form, which a check cannot keep", encoded).
			WithHint(hintTakeOutSecret())
	}
	return nil
}

// maskForFile masks all but the arguments.
func maskForFile(check Check, secrets secret.Selection) Check {
	check.Name, check.Tool = secrets.Text(check.Name), secrets.Text(check.Tool)
	expect := &check.Expect
	expect.Matches = maskPatterns(expect.Matches, secrets)
	expect.Contains = slices.Clone(expect.Contains)
	for i, text := range expect.Contains {
		expect.Contains[i] = secrets.Text(text)
	}
	expect.Values = slices.Clone(expect.Values)
	for i, v := range expect.Values {
		expect.Values[i] = Value{Path: secrets.Text(v.Path), JSON: string(secrets.JSON([]byte(v.JSON)))}
	}
	return check
}

// maskPatterns masks regular expressions, so that each matches its mask.
func maskPatterns(patterns []string, secrets secret.Selection) (masked []string) {
	for _, pattern := range patterns {
		masked = append(masked, secret.MaskPattern.ReplaceAllStringFunc(secrets.Text(pattern), regexp.QuoteMeta))
	}
	return masked
}

// identifierName matches the names of keys and tokens that identify a record or a page, and unlock nothing.
var identifierName = regexp.MustCompile(`(?i)^(next|prev|previous)?[_-]?` +
	`(issue|project|parent|object|row|partition|cache|idempotency|page|pagination|continuation|cursor|sync|next)` +
	`[_-]?(key|token)$`)

// credentialIn returns the name of an argument that seems to hold one, or "".
func credentialIn(name string, value gjson.Result) (found string) {
	if value.Type != gjson.JSON {
		label := name
		if identifierName.MatchString(name) {
			// Such a name is no evidence, so the value alone decides.
			label = ""
		}
		if secret.HoldsCredential(label, secret.MaskPattern.ReplaceAllString(value.Str, "")) {
			return name
		}
		return ""
	}
	value.ForEach(func(key, inner gjson.Result) bool {
		found = credentialIn(cmp.Or(key.Str, name), inner)
		return found == ""
	})
	return found
}

// savedWith reports whether the file has this check with the same arguments already.
func (s *Suite) savedWith(check Check) bool {
	all, _ := Beside(s.File).Read() // saving reports a broken file
	return slices.ContainsFunc(all, func(saved Check) bool {
		return saved.ID == check.ID && jsonc.Equal(jsonc.Decode(saved.ArgumentsJSON), jsonc.Decode(check.ArgumentsJSON))
	})
}

var referenceInCheck = regexp.MustCompile(`\$?` + secret.MaskPattern.String())

// fillInputs puts values into a check's arguments. A check is committed and shared,
// so it gets only those that its server is given anyway.
func fillInputs(arguments string, inputs []string, value func(id string) string) (_ string, err error) {
	filled := jsonc.MapStrings([]byte(arguments), func(text string) string {
		return referenceInCheck.ReplaceAllStringFunc(text, func(reference string) string {
			if strings.HasPrefix(reference, "$$") {
				return reference[1:]
			}
			m := secret.MaskPattern.FindStringSubmatch(reference)
			if m[1] != "input" || !slices.Contains(inputs, m[2]) {
				err = fault.New(fault.Usage,
					"the arguments hold %s, and a check can only use an ${input:id} of its own server", reference).
					WithHint(hintInputOrLiteral(reference))
				return reference
			}
			return value(m[2])
		})
	})
	return string(filled), err
}
