package result

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"mcpdesk/backend/display"
	"mcpdesk/backend/jsonc"
)

// Plain is a result as a person reads it: its text, with a line for each block that has none.
func (r Result) Plain() string {
	var text strings.Builder
	line := func(s string) {
		text.WriteString(s)
		if !strings.HasSuffix(s, "\n") {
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
	// A text block usually repeats the structured content.
	hasText := slices.ContainsFunc(r.Blocks, func(p Part) bool { return p.Kind == "text" && strings.TrimSpace(p.Text) != "" })
	if !hasText && r.Structured != "" {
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
	// Indenting multiplies the size by the depth, so a larger text may nest less deeply.
	maxDepth := max(6, min(jsonc.MaxDepth, (128<<20)/len(raw)))
	if jsonc.DeeperThan(raw, maxDepth) >= 0 || !gjson.ValidBytes(raw) {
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
			// In text that is not UTF-8, Head may find no character to cut at.
			cut := max(len(display.Head(line, MaxLine)), MaxLine-utf8.UTFMax)
			lines = append(lines, line[:cut])
			line = line[cut:]
		}
		lines = append(lines, line)
	}
	return lines
}
