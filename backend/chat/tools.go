package chat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/store"
)

// Ref names a tool of a server.
type Ref struct {
	Server string `json:"server"`
	Tool   string `json:"tool"`
}

// Tool is one that a model may be offered. Its texts are masked.
type Tool struct {
	Ref
	// Name is the one that the model knows it by.
	Name                    string
	Description, SchemaJSON string
	Tokens                  int
}

const maxName = 64

var unsafeInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// name gives each tool a name that all providers take: server__tool, with a hash where that is too long or not unique.
func name(tools []Tool) {
	uses := map[string]int{}
	for i := range tools {
		t := &tools[i]
		// Gemini wants a letter or an underscore first.
		if t.Name = unsafeInName.ReplaceAllString(t.Server+"__"+t.Tool, "_"); strings.ContainsAny(t.Name[:1], "0123456789-") {
			t.Name = "_" + t.Name
		}
		uses[t.Name]++
	}
	for i := range tools {
		t := &tools[i]
		for round, taken := 0, uses[t.Name] > 1 || len(t.Name) > maxName; taken; round++ {
			// The tool's own name says more than the end of its server's.
			server, tool, _ := strings.Cut(t.Name, "__")
			stem := server[:min(len(server), max(12, maxName-11-len(tool)))] + "__" + tool
			hashed := stem[:min(len(stem), maxName-9)] + "_" + store.Digest(fmt.Appendf(nil, "%q%q%d", t.Server, t.Tool, round))[:8]
			if taken = uses[hashed] > 0; !taken {
				t.Name, uses[hashed] = hashed, 1
			}
		}
	}
}

// declaration is a tool as a request lists it.
type declaration struct {
	Function declaredFunction `json:"function"`
	Type     string           `json:"type"`
}

type declaredFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters"`
}

// declare returns the JSON of a request's "tools", or "" if there are none. Stored conversations
// find their toolsets by this text, so the order of its keys and its escapes of <, > and & must stay.
func declare(tools []Tool) string {
	if len(tools) == 0 {
		return ""
	}
	var list []declaration
	for _, t := range tools {
		schema := json.RawMessage(cmp.Or(t.SchemaJSON, `{"type":"object","properties":{}}`))
		list = append(list, declaration{Type: "function", Function: declaredFunction{t.Name, t.Description, schema}})
	}
	var escaped bytes.Buffer
	json.HTMLEscape(&escaped, jsonc.Encode(list))
	return escaped.String()
}

const (
	// searchFrom is the number of tools above which the model searches for them, unless the user says otherwise.
	searchFrom = 40
	// A search finds at most searchFinds, and the latest foundKept stay on offer.
	searchFinds, foundKept = 8, 32
	// searchName has no __, so it is no server's.
	searchName = "search_tools"
)

func searchTool(all []Tool) Tool {
	var servers []string
	for _, t := range all {
		if len(servers) < 50 && !slices.Contains(servers, t.Server) {
			servers = append(servers, t.Server)
		}
	}
	return Tool{
		Name: searchName,
		Description: fmt.Sprintf("Finds tools for a task among the %d of these servers: %s. You can call the tools that it finds from your next step on.",
			len(all), strings.Join(servers, ", ")),
		SchemaJSON: `{"type":"object","properties":{"query":{"type":"string","description":"A few words for what the tool should do."}},"required":["query"]}`,
	}
}

// Offer is what one step gives the model to choose from.
type Offer struct {
	// Available counts the chosen tools, and AvailableTokens is what they would cost together. All tokens are estimates.
	Available       int `json:"available"`
	AvailableTokens int `json:"availableTokens"`
	// Searching is true if the model gets a search tool and what it has found, in place of them all.
	Searching bool `json:"searching"`
	// Sent and SentTokens are about the tools in the request.
	Sent       int `json:"sent"`
	SentTokens int `json:"sentTokens"`
}

// Choose names the tools, and returns those to send. found are the ones that searches have brought up.
func Choose(all []Tool, search string, found []Ref) (offered []Tool, offer Offer) {
	name(all)
	offered = all
	if offer.Searching = len(all) > 0 && (search == "on" || search != "off" && len(all) > searchFrom); offer.Searching {
		offered = []Tool{searchTool(all)}
		offered[0].Tokens = catalog.CountTokens(gjson.Get(declare(offered), "0.function").Raw)
		for _, t := range all {
			if slices.Contains(found, t.Ref) {
				offered = append(offered, t)
			}
		}
	}
	for _, t := range all {
		offer.Available, offer.AvailableTokens = offer.Available+1, offer.AvailableTokens+t.Tokens
	}
	for _, t := range offered {
		offer.Sent, offer.SentTokens = offer.Sent+1, offer.SentTokens+t.Tokens
	}
	return offered, offer
}
