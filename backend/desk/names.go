package desk

import (
	"path/filepath"
	"slices"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/store"
)

func (d *Desk) toolNamesFile(server string) store.State[[]string] {
	name := store.Digest([]byte(d.identity + "\n" + server))[:32] + ".json"
	return store.State[[]string]{Path: filepath.Join(string(d.opts.Home), "tool-names", name), Version: 1}
}

func (d *Desk) keepToolNames(server string, tools *catalog.Tools) {
	names := make([]string, tools.Len())
	for i := range names {
		names[i] = d.Mask(tools.All[i].Name)
	}
	if !slices.Equal(names, d.ToolNames(server)) {
		_ = d.toolNamesFile(server).Update(func(kept *[]string) { *kept = names }) // they are only suggestions
	}
}

// ToolNames returns the names that a server listed last, to any of MCP Desk's processes. It never connects.
func (d *Desk) ToolNames(server string) []string {
	names, _ := d.toolNamesFile(server).Read() // they are only suggestions
	return names
}

// InputNames returns the ids of the file's inputs. It never asks the keyring.
func (d *Desk) InputNames() []string { return inputsOf(d.document()) }
