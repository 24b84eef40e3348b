package servers

import (
	"slices"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/store"
)

func (c Catalog) toolNamesFile(server string) store.State[[]string] {
	name := store.Digest([]byte(c.set.identity + "\n" + server))[:32] + ".json"
	return store.State[[]string]{Path: c.set.opts.Home.Path("tool-names", name), Version: 1}
}

func (c Catalog) keepToolNames(server string, tools *catalog.Tools) {
	names := tools.Names()
	lasting := c.set.masker.Lasting(server)
	for i, name := range names {
		names[i] = lasting.Text(name)
	}
	if !slices.Equal(names, c.ToolNames(server)) {
		_ = c.toolNamesFile(server).Update(func(kept *[]string) { *kept = names }) // they are only suggestions
	}
}

// ToolNames returns the names that a server listed last, to any of MCP Desk's processes.
func (c Catalog) ToolNames(server string) []string {
	names, _ := c.toolNamesFile(server).Read() // they are only suggestions
	return names
}
