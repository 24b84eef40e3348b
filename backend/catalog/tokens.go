package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"

	"mcpdesk/backend/jsonc"
)

// Encoding names the tokenizer. Other providers have their own, and each adds its own framing, so a count is an estimate.
const Encoding = "o200k_base"

var tokenizer = sync.OnceValue(codec.NewO200kBase)

// CountTokens returns the number of tokens in a text.
func CountTokens(text string) int {
	count, _ := tokenizer().Count(text) // it fails only in a strict mode
	return count
}

// Tokens is what the tool's name, description and input schema cost in each request to a model.
func (t *Tool) Tokens() int { return t.tokens() }

func (t *Tool) countTokens() int {
	var schema bytes.Buffer
	_ = json.Compact(&schema, []byte(cmp.Or(t.InputSchema, "{}"))) // it is part of a valid message
	name := jsonc.Quote(t.Name)
	description := jsonc.Quote(t.Description)
	return CountTokens(`{"name":` + name + `,"description":` + description + `,"parameters":` + schema.String() + "}")
}
