package clientfile

import (
	"testing"

	"mcpdesk/backend/jsonc"
)

// An install or an uninstall that is not refused changes that one entry.
func FuzzClientFiles(f *testing.F) {
	for _, seed := range []string{
		"",
		"model = \"m\"\n\n[mcp_servers.a]\ncommand = \"x\" # c\n[mcp_servers.a.env]\nK = '''\n[v]'''\n[other]\n",
		"[mcp_servers]\na.command = \"x\"\r\n",
		`{"mcpServers": {"a": {"command": "x"}, /* c */}, "projects": {"/p": {"mcpServers": {}}}}`,
		`{"context_servers": null, "mcp": {"a": {}}}`,
	} {
		f.Add(seed, "a")
		f.Add(seed, "new-one")
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		for _, id := range []string{"codex", "claude-code", "zed", "opencode"} {
			client, _ := Find(id)
			settings, err := client.Parse([]byte(text))
			if err != nil || client.Key(name) != name || name == "" || jsonc.Decode(jsonc.Quote(name)) != name {
				continue
			}
			path := settings.Path(name)
			entry := jsonc.Object{{Key: "command", Value: "new"}, {Key: "args", Value: []string{name}}}
			for want, change := range map[string]Change{Canonical(entry): {path, entry}, "": {Path: path}} {
				patched, err := settings.Apply(change)
				if err != nil {
					continue
				}
				after, err := client.Parse(patched)
				if err != nil {
					t.Fatalf("%s: got %v, want a file that parses:\n%s", id, err, patched)
				}
				if got, _ := after.Entry(path); got.JSON != want {
					t.Fatalf("%s has %s, want %s:\n%s", id, got.JSON, want, patched)
				}
				for _, other := range settings.Entries() {
					was, _ := settings.Entry(other.Path)
					if got, _ := after.Entry(other.Path); other.Path[len(other.Path)-1] != name && got.JSON != was.JSON {
						t.Fatalf("%s changed %v to %s, want %s:\n%s", id, other.Path, got.JSON, was.JSON, patched)
					}
				}
			}
		}
	})
}
