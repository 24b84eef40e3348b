package chat

import (
	"fmt"
	"slices"
	"strings"

	"mcpdesk/backend/display"
)

const (
	// searchThreshold is the number of tools above which the model searches for them, unless the user says otherwise.
	searchThreshold = 40
	// maxSearchResults is the most tools that one search finds.
	maxSearchResults = 8
	// maxFoundKept is how many of the most recently found tools stay on offer.
	maxFoundKept = 32
	// searchName has no __, so it cannot be the name of a server's tool.
	searchName = "search_tools"
)

// searchTool returns the tool with which a model searches the others.
func searchTool(all []Tool) Tool {
	var servers []string
	for _, t := range all {
		if len(servers) < 50 && !slices.Contains(servers, t.Server) {
			servers = append(servers, t.Server)
		}
	}
	const description = "Finds tools for a task among the %d of these servers: %s. " +
		"You can call the tools that it finds from your next step on."
	const query = `{"type":"string","description":"A few words for what the tool should do."}`
	return Tool{
		Name:        searchName,
		Description: fmt.Sprintf(description, len(all), strings.Join(servers, ", ")),
		SchemaJSON:  `{"type":"object","properties":{"query":` + query + `},"required":["query"]}`,
	}
}

// search finds tools among the chosen ones, and puts them on offer.
func (t *turn) search(query string, tools []Tool) (state, text string) {
	if strings.TrimSpace(query) == "" {
		return Failed, asError(`"query" must be a few words`)
	}
	chosen := map[Ref]Tool{}
	for _, tool := range tools {
		chosen[tool.Ref] = tool
	}
	var found []Ref
	for _, ref := range t.Search(query) {
		if tool, ok := chosen[ref]; ok && len(found) < maxSearchResults {
			found = append(found, ref)
			firstLine, _, _ := strings.Cut(strings.TrimSpace(tool.Description), "\n")
			text += "\n" + tool.Name + ": " + display.Shorten(firstLine, 200)
		}
	}
	if found == nil {
		return Succeeded, "No tool was found. Try other words."
	}
	t.keepFound(found)
	return Succeeded, "You can now call these tools:" + text
}

// keepFound adds to the tools that searches have found, and forgets the oldest beyond maxFoundKept.
func (c *Conversation) keepFound(found []Ref) {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept := slices.DeleteFunc(c.transcript.Found, func(ref Ref) bool { return slices.Contains(found, ref) })
	kept = append(kept, found...)
	c.transcript.Found = kept[max(0, len(kept)-maxFoundKept):]
}
