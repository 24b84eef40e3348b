package catalog

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
)

// These keywords hold further schemas.
var (
	// namedSchemas hold an object with a schema for each name.
	namedSchemas = []string{"properties", "patternProperties", "$defs", "definitions", "dependentSchemas"}
	// innerSchemas hold one schema, or a list of them.
	innerSchemas = []string{
		"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains",
		"additionalProperties", "unevaluatedProperties", "propertyNames",
		"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "contentSchema",
	}
)

// Walk visits a schema and each one inside it, with its JSON Pointer and the keyword that it stands under.
// It follows no $ref, and takes neither a property's name nor a default for a keyword.
func Walk(schema gjson.Result, visit func(path, under string, schema gjson.Result)) {
	walk("", "", schema, visit)
}

func walk(path, under string, schema gjson.Result, visit func(path, under string, schema gjson.Result)) {
	visit(path, under, schema)
	if !schema.IsObject() {
		return
	}
	schema.ForEach(func(key, value gjson.Result) bool {
		keyword := key.Str
		switch {
		case slices.Contains(namedSchemas, keyword) && value.IsObject():
			value.ForEach(func(name, inner gjson.Result) bool {
				walk(path+Pointer(keyword, name.Str), keyword, inner, visit)
				return true
			})
		case !slices.Contains(innerSchemas, keyword):
		case value.IsArray():
			for i, inner := range value.Array() {
				walk(path+Pointer(keyword, strconv.Itoa(i)), keyword, inner, visit)
			}
		default:
			walk(path+Pointer(keyword), keyword, value, visit)
		}
		return true
	})
}

// Pointer returns a JSON Pointer.
func Pointer(tokens ...string) string { return pointer(tokens) }
