package jsonc

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

// NewEncoder returns an encoder that leaves <, > and & as they are.
func NewEncoder(to io.Writer) *json.Encoder {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Encode returns a value as compact JSON. The value must be one that encodes.
func Encode(value any) []byte {
	var out bytes.Buffer
	_ = NewEncoder(&out).Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// Sorted is Encode with indentation and a final line break. The keys of a map come in order.
func Sorted(value any) string {
	var out strings.Builder
	encoder := NewEncoder(&out)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value)
	return out.String()
}
