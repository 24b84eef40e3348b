// Package result takes a tool's result apart for showing, without changing what was sent.
package result

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
)

// Part is a content block, the structured content, or the whole result.
type Part struct {
	// Kind is text, image, audio, resource, resource_link, unknown, structured or raw.
	Kind                string
	MimeType, URI, Name string
	Text                string
	// Data is base64, for a part that is not text.
	Data string
}

// Size is the length of the text, or of the decoded data.
func (p Part) Size() int {
	return len(p.Text) + base64.RawStdEncoding.DecodedLen(len(strings.TrimRight(p.Data, "=")))
}

// Result is a tools/call result.
type Result struct {
	// Blocks are the content blocks. One that is malformed is kept as "unknown", with its JSON.
	Blocks []Part
	// Structured is the JSON of the structured content, or empty.
	Structured string
	IsError    bool
	Warnings   []string
}

// Read takes apart a result, which is a valid JSON object.
func Read(raw []byte) Result {
	member := gjson.ParseBytes(raw).Map()
	r := Result{IsError: member["isError"].Bool()}
	if structured := member["structuredContent"]; structured.Type != gjson.Null {
		r.Structured = structured.Raw
	}
	content := member["content"]
	switch {
	case member["resultType"].Str == "task" || member["task"].IsObject() && !content.Exists():
		r.Warnings = append(r.Warnings, "the server started a task in place of answering; MCP Desk cannot follow tasks")
	case !content.IsArray() && (content.Type != gjson.Null || r.Structured == ""):
		r.Warnings = append(r.Warnings, `the result has no "content" list`)
	}
	for i, block := range content.Array() {
		part, flaw := readBlock(block)
		if flaw != "" {
			part = Part{Kind: "unknown", Text: block.Raw}
			if len(r.Warnings) < 10 {
				r.Warnings = append(r.Warnings, fmt.Sprintf("content block %d %s", i+1, flaw))
			}
		}
		r.Blocks = append(r.Blocks, part)
	}
	return r
}

func readBlock(block gjson.Result) (part Part, flaw string) {
	member := block.Map()
	part.Kind = member["type"].Str
	body := member["text"]
	switch part.Kind {
	case "text":
	case "image", "audio":
		body, part.Data = member["data"], member["data"].Str
	case "resource":
		member = member["resource"].Map()
		if body = member["text"]; !body.Exists() {
			body, part.Data = member["blob"], member["blob"].Str
		}
	case "resource_link":
		body = gjson.Result{Type: member["uri"].Type, Str: member["description"].Str}
	default:
		return part, fmt.Sprintf("has the unknown type %q", part.Kind)
	}
	if body.Type != gjson.String {
		return part, "lacks the content of its type, " + part.Kind
	}
	if part.Data == "" {
		part.Text = body.Str
	} else if _, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(part.Data, "=\r\n")); err != nil {
		return part, "has data that is not base64"
	}
	part.MimeType, part.URI, part.Name = member["mimeType"].Str, member["uri"].Str, member["name"].Str
	return part, ""
}

// Indent lays out a text that is a JSON object or array, keeping its digits, escapes and order.
func Indent(text string) (string, bool) {
	raw := bytes.TrimSpace([]byte(text))
	if len(raw) == 0 || raw[0] != '{' && raw[0] != '[' {
		return text, false
	}
	// Indenting multiplies the size by the depth.
	if jsonc.DeeperThan(raw, max(6, min(jsonc.MaxDepth, (128<<20)/len(raw)))) >= 0 {
		return text, false
	}
	var out bytes.Buffer
	if json.Indent(&out, raw, "", "  ") != nil {
		return text, false
	}
	return out.String(), true
}

// MaxLine is the length in bytes at which [Lines] splits a line.
const MaxLine = 1000

// Lines cuts a text into lines that a page can draw one by one.
func Lines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		for len(line) > MaxLine {
			cut := MaxLine
			for cut > MaxLine-utf8.UTFMax && !utf8.RuneStart(line[cut]) {
				cut--
			}
			lines, line = append(lines, line[:cut]), line[cut:]
		}
		lines = append(lines, line)
	}
	return lines
}
