// Package result takes a tool's result apart for showing, without changing what was sent.
package result

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"mime"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"mcpdesk/backend/jsonc"
)

// Part is a content block, the structured content, or the whole result.
type Part struct {
	// Kind is text, image, audio, resource, resource_link, unknown, structured or raw.
	Kind                string
	MimeType, URI, Name string
	// Role is that of a prompt's message.
	Role string
	Text string
	// Data is base64, for a part that is not text.
	Data string
}

// Bytes returns the text, or the decoded data.
func (p Part) Bytes() ([]byte, error) {
	if p.Data == "" {
		return []byte(p.Text), nil
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(p.Data, "=\r\n"))
}

var unsafeInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\pL\pN._-]+`) })

// FileName suggests a name for the part, with no folder in it.
func (p Part) FileName() string {
	name := strings.Trim(unsafeInName().ReplaceAllString(path.Base(cmp.Or(p.Name, p.URI, "result")), "-"), ".-")
	if name = cmp.Or(name, "result"); path.Ext(name) != "" {
		return name
	}
	switch extensions, _ := mime.ExtensionsByType(p.MimeType); {
	case p.Data == "" && json.Valid([]byte(p.Text)):
		return name + ".json"
	case p.Data == "":
		return name + ".txt"
	case slices.Contains(extensions, "."+path.Base(p.MimeType)) || len(extensions) == 0 && p.Kind != "resource":
		return name + "." + unsafeInName().ReplaceAllString(path.Base(p.MimeType), "-")
	case len(extensions) > 0:
		return name + extensions[0]
	}
	return name + ".bin"
}

// Size is the length of the text, or of the decoded data.
func (p Part) Size() int {
	return len(p.Text) + base64.RawStdEncoding.DecodedLen(len(strings.TrimRight(p.Data, "=")))
}

// Result is that of a tool, a resource or a prompt.
type Result struct {
	// Blocks are the content blocks. One that is malformed is kept as "unknown", with its JSON.
	Blocks []Part
	// Structured is the JSON of the structured content, or empty.
	Structured string
	IsError    bool
	// Task marks a server that started a task in place of answering.
	Task     bool
	Warnings []string
}

// Read takes apart the result of a method, which is a valid JSON object.
func Read(method string, raw []byte) Result {
	member := gjson.ParseBytes(raw).Map()
	r := Result{IsError: member["isError"].Bool()}
	if structured := member["structuredContent"]; structured.Type != gjson.Null {
		r.Structured = structured.Raw
	}
	key := cmp.Or(map[string]string{"resources/read": "contents", "prompts/get": "messages"}[method], "content")
	content := member[key]
	switch {
	case IsTask(raw):
		r.Task = true
		r.Warnings = append(r.Warnings, "the server started a task in place of answering; MCP Desk cannot follow tasks")
	case !content.IsArray() && (content.Type != gjson.Null || r.Structured == ""):
		r.Warnings = append(r.Warnings, fmt.Sprintf("the result has no %q list", key))
	}
	for i, block := range content.Array() {
		role := ""
		switch key {
		case "contents":
			block = gjson.Parse(`{"type":"resource","resource":` + block.Raw + "}")
		case "messages":
			role, block = block.Get("role").Str, block.Get("content")
		}
		part, flaw := readBlock(block)
		if flaw != "" {
			part = Part{Kind: "unknown", Text: block.Raw}
			if len(r.Warnings) < 10 {
				r.Warnings = append(r.Warnings, fmt.Sprintf("content block %d %s", i+1, flaw))
			}
		}
		part.Role = role
		r.Blocks = append(r.Blocks, part)
	}
	return r
}

// IsError reports whether a tool said that it failed. Looking for the word first spares reading a large result.
func IsError(raw []byte) bool {
	return bytes.Contains(raw, []byte("isError")) && gjson.GetBytes(raw, "isError").Bool()
}

// IsTask reports whether a server started a task in place of answering.
func IsTask(raw []byte) bool {
	if !bytes.Contains(raw, []byte(`"task"`)) {
		return false
	}
	return gjson.GetBytes(raw, "resultType").Str == "task" || gjson.GetBytes(raw, "task").IsObject() && !gjson.GetBytes(raw, "content").Exists()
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
	} else if _, err := part.Bytes(); err != nil {
		return part, "has data that is not base64"
	}
	part.MimeType, part.URI, part.Name = member["mimeType"].Str, member["uri"].Str, member["name"].Str
	return part, ""
}

// Plain is a result as a person reads it: its text, with a line for each block that has none.
func (r Result) Plain() string {
	var text strings.Builder
	line := func(s string) {
		if text.WriteString(s); !strings.HasSuffix(s, "\n") {
			text.WriteByte('\n')
		}
	}
	for _, p := range r.Blocks {
		if p.Role != "" {
			line("[" + p.Role + "]")
		}
		switch {
		case p.Data != "":
			line(fmt.Sprintf("[%s, %d bytes]", strings.Join(strings.Fields(p.Kind+" "+p.URI+" "+p.MimeType), " "), p.Size()))
		case p.Kind == "resource_link":
			line(strings.TrimSpace("[link " + p.URI + "] " + p.Name))
		default:
			line(p.Text)
		}
	}
	if len(r.Blocks) == 0 && r.Structured != "" {
		indented, _ := Indent(r.Structured)
		line(indented)
	}
	return text.String()
}

// Indent lays out a text that is a JSON object or array, keeping its digits, escapes and order.
func Indent(text string) (string, bool) {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" || trimmed[0] != '{' && trimmed[0] != '[' {
		return text, false
	}
	raw := []byte(trimmed)
	// Indenting multiplies the size by the depth.
	if jsonc.DeeperThan(raw, max(6, min(jsonc.MaxDepth, (128<<20)/len(raw)))) >= 0 || !gjson.ValidBytes(raw) {
		return text, false
	}
	return string(bytes.TrimSpace(pretty.PrettyOptions(raw, &pretty.Options{Indent: "  "}))), true
}

// MaxLine is the length in bytes at which [Lines] splits a line.
const MaxLine = 1000

// Lines cuts a text into lines that a page can draw one by one.
func Lines(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+len(text)/MaxLine+1)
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
