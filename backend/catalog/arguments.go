package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

// Arguments checks that text is a JSON object, and returns it on one line with
// its digits and order. An empty text is an empty object.
func Arguments(text string) ([]byte, error) {
	if strings.TrimSpace(text) == "" {
		return []byte("{}"), nil
	}
	root, err := jsonc.Parse([]byte(text))
	if err != nil {
		syntax := fault.From(err)
		syntax.Code, syntax.Hint = fault.Usage, `give a JSON object, as in {"message": "hello"}`
		syntax.Message = "the arguments are not JSON: " + syntax.Message
		return nil, syntax
	}
	if root.Value.Kind() != '{' {
		return nil, fault.New(fault.Usage, "the arguments must be a JSON object").WithHint(`as in {"message": "hello"}`)
	}
	root.Minimize()
	return root.Pack(), nil
}

// Assign adds KEY=VALUE words to arguments. The tool's schema says whether a
// value is text or JSON, and a key with dots reaches into objects.
func (t *Tool) Assign(arguments []byte, words []string) ([]byte, error) {
	root := gjson.Parse(t.InputSchema)
	editor := jsonc.NewEditor(arguments)
	seen := map[string]bool{}
	for i, word := range words {
		key, text, found := strings.Cut(word, "=")
		if !found || key == "" {
			return nil, fault.New(fault.Usage, "argument %d is not KEY=VALUE", i+1).
				WithHint("quote a value that has spaces, as in 'message=two words', or give JSON with --args")
		}
		if !utf8.ValidString(word) {
			return nil, fault.New(fault.Usage, "argument %d is not UTF-8 text", i+1).WithHint("check the terminal's encoding")
		}
		if seen[key] {
			return nil, fault.New(fault.Usage, "%s is given twice", key).WithHint(`give a list as JSON, as in '%s=["a","b"]'`, key)
		}
		seen[key] = true
		path, schemas := locate(root, key)
		editor.Set(jsonc.Raw(typed(text, schemas)), path...)
	}
	text, err := editor.Text()
	if err != nil {
		return nil, fault.New(fault.Usage, "the arguments are not valid: %w", err)
	}
	return Arguments(string(text))
}

// locate returns the path that a key stands for, and the schemas that apply there.
func locate(root gjson.Result, key string) ([]string, []gjson.Result) {
	var path []string
	schemas := branches(root, root, 0)
	for {
		name, rest, nested := strings.Cut(key, ".")
		inner := property(root, schemas, name, false)
		if !nested || len(inner) == 0 || len(property(root, schemas, key, false)) > 0 {
			return append(path, key), property(root, schemas, key, true)
		}
		path, schemas, key = append(path, name), inner, rest
	}
}

func property(root gjson.Result, schemas []gjson.Result, name string, orAdditional bool) []gjson.Result {
	var found []gjson.Result
	for _, s := range schemas {
		if declared := s.Get("properties." + gjson.Escape(name)); declared.Exists() {
			found = append(found, branches(root, declared, 0)...)
		}
	}
	for _, s := range schemas {
		if additional := s.Get("additionalProperties"); len(found) == 0 && orAdditional && additional.IsObject() {
			found = branches(root, additional, 0)
		}
	}
	return found
}

// branches returns a schema with all that it refers to or combines.
func branches(root, s gjson.Result, depth int) []gjson.Result {
	found := []gjson.Result{s}
	parts := slices.Concat(s.Get("anyOf").Array(), s.Get("oneOf").Array(), s.Get("allOf").Array())
	if target, ok := resolve(root, s); ok {
		parts = append(parts, target)
	}
	for _, part := range parts {
		if depth < 8 && len(found) < 1000 {
			found = append(found, branches(root, part, depth+1)...)
		}
	}
	return found
}

// resolve returns what a schema's local $ref points to.
func resolve(root, s gjson.Result) (gjson.Result, bool) {
	ref, local := strings.CutPrefix(s.Get("$ref").Str, "#")
	ref, _ = url.PathUnescape(ref)
	for _, token := range strings.Split(ref, "/")[1:] {
		root = root.Get(gjson.Escape(strings.NewReplacer("~1", "/", "~0", "~").Replace(token)))
	}
	return root, local
}

var looseNumber = regexp.MustCompile(`^(?:\+|(-))?(\d*)(?:\.(\d*))?$`)

// typed returns the JSON for a value that was typed as text. Where text is
// allowed it stays text; what does not fit stays text too, for validation to name.
func typed(text string, schemas []gjson.Result) string {
	var types []string
	for _, s := range schemas {
		for _, name := range s.Get("type").Array() {
			types = append(types, name.Str)
		}
		choices := s.Get("enum").Array()
		if constant := s.Get("const"); constant.Exists() {
			choices = append(choices, constant)
		}
		if slices.ContainsFunc(choices, func(c gjson.Result) bool { return c.Type == gjson.String && c.Str == text }) {
			return jsonc.Quote(text)
		}
		if slices.ContainsFunc(choices, func(c gjson.Result) bool { return c.Type != gjson.String && c.Raw == text }) {
			return text
		}
	}
	// People type numbers that JSON does not allow, such as +1, .5 and 007.
	if m := looseNumber.FindStringSubmatch(text); m != nil && m[2]+m[3] != "" && !slices.Contains(types, "string") &&
		(slices.Contains(types, "number") || slices.Contains(types, "integer")) {
		return strings.TrimSuffix(m[1]+cmp.Or(strings.TrimLeft(m[2], "0"), "0")+"."+m[3], ".")
	}
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(text)) != nil {
		return jsonc.Quote(text)
	}
	opening := map[byte]string{'{': "object", '[': "array"}[compact.Bytes()[0]]
	if slices.Contains(types, "string") && (opening == "" || !slices.Contains(types, opening)) {
		return jsonc.Quote(text)
	}
	return compact.String()
}

// Takes reports whether the tool declares an argument. Of a name with dots, the first part counts.
func (t *Tool) Takes(key string) bool {
	root := gjson.Parse(t.InputSchema)
	path, _ := locate(root, key)
	return len(property(root, branches(root, root, 0), path[0], false)) > 0
}
