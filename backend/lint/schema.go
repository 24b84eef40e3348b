package lint

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/phrase"
)

var safeProperty = regexp.MustCompile(`^[a-zA-Z0-9_.-]+$`)

func (l *linter) checkSchema(path string, schema gjson.Result, flaw error) {
	if at, ok := errors.AsType[*catalog.SchemaFlaw](flaw); ok && at.Path != "" {
		reason := phrase.New("lint.invalid-schema-keyword", "it is not valid JSON Schema: this %s", at.Phrase)
		l.add(invalidSchema, path+at.Path, reason, "correct that keyword")
	} else if flaw != nil {
		reason := phrase.New("lint.invalid-schema", "it is not valid JSON Schema: %v", flaw)
		l.add(invalidSchema, path, reason, "correct it, and keep each $ref inside the schema")
	}
	catalog.Walk(schema, func(inner, under string, part gjson.Result) {
		if part.IsBool() && under == "properties" {
			reason := phrase.New("lint.boolean-schema", "versions of Claude Code drop all of a server's tools for one property whose schema is %s",
				part.Raw)
			l.add(booleanSchema, path+inner, reason, "give it a type, or write {} for any value")
		}
	})
}

func hasType(schema gjson.Result, name string) bool {
	return slices.ContainsFunc(schema.Get("type").Array(), func(t gjson.Result) bool { return t.Str == name })
}

// checkInputSchema applies the rules for the schema that a model is sent.
func (l *linter) checkInputSchema(root gjson.Result) {
	const path = "/inputSchema"
	if !root.Exists() {
		return
	}
	if root.Get("type").Str != "object" {
		reason := phrase.New("lint.root-type", `the protocol demands "type": "object" at the root`)
		l.add(rootType, path+"/type", reason, "wrap the arguments in an object")
	} else if !root.Get("properties").Exists() {
		reason := phrase.New("lint.root-properties", `OpenAI has rejected an object without "properties"`)
		l.add(rootProperties, path, reason, `add "properties": {}`)
	}
	// A combined schema can declare properties elsewhere than under "properties".
	combined := root.Get("$ref").Exists() || root.Get("patternProperties").Exists()
	for _, keyword := range []string{"anyOf", "oneOf", "allOf"} {
		if root.Get(keyword).Exists() {
			combined = true
			reason := phrase.New("lint.root-combinator", "Anthropic rejects the whole request for %s at the root", keyword)
			const fix = "list all the properties at the root, and check their combination in the tool"
			l.add(rootCombinator, path+"/"+keyword, reason, fix)
		}
	}
	properties := root.Get("properties").Map()
	for _, name := range root.Get("required").Array() {
		if _, declared := properties[name.Str]; !declared && !combined && name.Type == gjson.String {
			reason := phrase.New("lint.undeclared-required", "%q is required but is not among the properties, so a model cannot know its form",
				name.Str)
			l.add(undeclaredRequired, path+"/required", reason, "declare it, or take it out of the list")
		}
	}
	var undescribed []string
	root.Get("properties").ForEach(func(name, property gjson.Result) bool {
		if !safeProperty.MatchString(name.Str) || len(name.Str) > 64 {
			reason := phrase.New("lint.property-name", "Anthropic rejects the whole request for this name")
			at := path + catalog.Pointer("properties", name.Str)
			l.add(propertyName, at, reason, "use at most 64 letters, digits, _, . and -")
		}
		if strings.TrimSpace(property.Get("description").Str) == "" && !property.Get("$ref").Exists() {
			undescribed = append(undescribed, name.Str)
		}
		return true
	})
	if len(undescribed) > 0 {
		reason := phrase.New("lint.no-description-arguments", "a model has to guess the meaning of %s", firstFew(undescribed))
		l.add(noDescription, path+"/properties", reason, "give each argument a description")
	}
	catalog.Walk(root, func(inner, _ string, part gjson.Result) {
		if hasType(part, "array") && !part.Get("items").Exists() {
			reason := phrase.New("lint.array-items", `OpenAI rejects the whole request for an array without "items"`)
			l.add(arrayItems, path+inner, reason, `add "items", which may be {}`)
		}
	})
}
