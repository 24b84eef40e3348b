package desk

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/history"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/result"
	"mcpdesk/backend/secret"
)

// Checks are the saved calls, in their file's order.
type Checks struct {
	Path   string         `json:"path"`
	Checks []checks.Check `json:"checks"`
	// Results are the latest since the file was opened, of these checks and of pins, in no order.
	Results []checks.Result `json:"results"`
}

// Checks reads the saved calls.
func (d *Desk) Checks() (Checks, error) {
	file := checks.Beside(d.file)
	all, err := file.Read()
	view := Checks{Path: file.Path, Checks: []checks.Check{}, Results: []checks.Result{}}
	ids := map[any]bool{}
	for _, check := range all {
		check.ArgumentsJSON = d.maskJSON(check.ArgumentsJSON)
		view.Checks, ids[check.ID] = append(view.Checks, d.maskCheck(check)), true
	}
	lock, _ := d.lock() // Pins says why there is none
	for server := range lock {
		ids[pinsID(server)] = true
	}
	d.verdicts.Range(func(id, verdict any) bool {
		if ids[id] {
			view.Results = append(view.Results, verdict.(checks.Result))
		}
		return true
	})
	return view, d.shown(err)
}

// maskCheck masks all but the arguments.
func (d *Desk) maskCheck(c checks.Check) checks.Check {
	c.Name, c.Tool, c.Error = d.Mask(c.Name), d.Mask(c.Tool), c.Error.Masked(d.Mask)
	c.Expect.Contains, c.Expect.Matches, c.Expect.Values = d.masker.Lines(c.Expect.Contains), d.masker.Lines(c.Expect.Matches), slices.Clone(c.Expect.Values)
	for i, pattern := range c.Expect.Matches {
		c.Expect.Matches[i] = secret.MaskPattern.ReplaceAllStringFunc(pattern, regexp.QuoteMeta)
	}
	for i, v := range c.Expect.Values {
		c.Expect.Values[i] = checks.Value{Path: d.Mask(v.Path), JSON: d.maskJSON(v.JSON)}
	}
	return c
}

// SaveCheck adds a check, or changes the one with its ID. A secret in it is saved as its name.
func (d *Desk) SaveCheck(check checks.Check) error {
	defer d.notify("checks")
	e, err := d.document().Entry(check.Server)
	if err != nil {
		return err
	}
	// The values of a server that has not been started are not masked yet.
	d.Secrets(d.ctx)
	stored := d.maskArguments([]byte(check.ArgumentsJSON))
	_, err = fillCheck(stored.JSON, secret.Inputs(e), func(string) string { return "" })
	for _, mask := range secret.MaskPattern.FindAllString(stored.JSON, -1) {
		if masking, _ := d.handedOut.Load(handedOutMask{check.Server, check.Tool, mask}); masking == history.Lossy || stored.Masking == history.Lossy {
			err = cmp.Or(err, error(fault.New(fault.Usage, "the arguments hold %s in an encoded form, which a check cannot keep", mask).WithHint("take it out of the arguments")))
		}
	}
	if name := credentialIn("", gjson.Parse(stored.JSON)); name != "" && !d.savedWith(check) {
		err = cmp.Or(err, error(fault.New(fault.Usage, "%s looks like a credential, and the checks file is meant to be shared", name).
			WithHint("make it an input of the server and write ${input:id}; if it is no secret, add the check to the file by hand")))
	}
	if failure := fault.From(err); failure != nil {
		failure.Problems = []fault.Problem{{Path: "/argumentsJSON", Message: failure.Message}}
		return failure
	}
	check.ArgumentsJSON = stored.JSON
	return d.shown(checks.Beside(d.file).Put(d.maskCheck(check)))
}

// credentialIn returns the name of an argument that seems to hold one, or "".
func credentialIn(name string, value gjson.Result) (found string) {
	if value.Type != gjson.JSON {
		return map[bool]string{true: name}[secret.HoldsCredential(name, secret.MaskPattern.ReplaceAllString(value.Str, ""))]
	}
	value.ForEach(func(key, inner gjson.Result) bool {
		found = credentialIn(cmp.Or(key.Str, name), inner)
		return found == ""
	})
	return found
}

// savedWith reports whether the file has this check with the same arguments already.
func (d *Desk) savedWith(check checks.Check) bool {
	all, _ := checks.Beside(d.file).Read() // saving reports a broken file
	return slices.ContainsFunc(all, func(saved checks.Check) bool {
		return saved.ID == check.ID && jsonc.Equal(jsonc.Decode(saved.ArgumentsJSON), jsonc.Decode(check.ArgumentsJSON))
	})
}

var referenceInCheck = regexp.MustCompile(`\$?` + secret.MaskPattern.String())

// fillCheck puts values into a check's arguments. A check is committed and shared,
// so it gets only those that its server is given anyway.
func fillCheck(arguments string, inputs []string, value func(id string) string) (_ string, err error) {
	filled := jsonc.MapStrings([]byte(arguments), func(text string) string {
		return referenceInCheck.ReplaceAllStringFunc(text, func(reference string) string {
			if strings.HasPrefix(reference, "$$") {
				return reference[1:]
			}
			m := secret.MaskPattern.FindStringSubmatch(reference)
			if m[1] != "input" || !slices.Contains(inputs, m[2]) {
				err = fault.New(fault.Usage, "the arguments hold %s, and a check can only use an ${input:id} of its own server", reference).
					WithHint("make it an input of the server, take it out, or write $%s for that very text", reference)
				return reference
			}
			return value(m[2])
		})
	})
	return string(filled), err
}

// RemoveCheck deletes a check.
func (d *Desk) RemoveCheck(id string) error {
	defer d.notify("checks")
	return d.shown(checks.Beside(d.file).Remove(id))
}

// ExpectAt returns what holds of one line, counted from 0, of a part of a run: the value that it
// shows if the part is JSON, and else that the result contains it.
func (d *Desk) ExpectAt(id string, part, line int) (checks.Expect, error) {
	b, err := d.body(id, part)
	text, isJSON := result.Indent(b.Text)
	lines := b.lines
	if lines == nil {
		lines = strings.Split(text, "\n")
	}
	if err != nil || line < 0 || line >= len(lines) || strings.TrimSpace(lines[line]) == "" {
		return checks.Expect{}, cmp.Or(err, error(fault.New(fault.Usage, "that line is empty").WithHint("choose another")))
	}
	base := map[string]string{
		"raw": "$", "structured": "$.structuredContent", "text": fmt.Sprintf("$.content[%d].text", part),
		"resource": fmt.Sprintf("$.content[%d].resource.text", part), "unknown": fmt.Sprintf("$.content[%d]", part),
	}[b.Kind]
	if !isJSON || base == "" {
		return checks.Expect{Contains: []string{strings.TrimSpace(lines[line])}}, nil
	}
	offset := 0
	for _, earlier := range lines[:line] {
		if offset += len(earlier); text[offset] == '\n' {
			offset++
		}
	}
	return checks.Expect{Values: []checks.Value{checks.ValueAt(base, text, offset)}}, nil
}
