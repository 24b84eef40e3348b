package paste

import (
	"testing"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
)

// Any text is refused with a cause, or gives servers that can be saved or are refused with one.
func FuzzPaste(f *testing.F) {
	for _, seed := range []string{
		"claude mcp add -e K=v --transport http n https://h.example/mcp -H 'A: b'",
		"$ K=v npx -y pkg \\\n --flag",
		"codex mcp add n -- x",
		"https://h.example/sse",
		"\x86-",
		"```json\n\"a\": {\"command\": \"x\", \"args\": [1], \"disabledTools\": [\"t\"], \"timeout\": 5},\n```",
		"[mcp_servers.a]\ncommand = \"x\"\nenv = { K = \"v\" }",
		`{"inputs": [{"id": "k"}], "servers": {"a": {"url": "http://h", ` +
			`"mcpdesk": {"roots": ["r"], "tools": {"*": {"paths": {"p": "d"}}}}}}}`,
		`{"mcp": {"a": {"type": "local", "command": ["x", "{env:K}"]}}}`,
		"Use {\"command\": \"a b\"} or:\nexport K=v\ncd d && node .\\x.js $K\ncursor://x/mcp/install?config=e30",
		`claude mcp add-json n '{"command": "x"}'`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, err := Read(Source{Text: text, Workspace: "/from", Target: "/to", Live: len(text)%4 == 0})
		if fault.Is(fault.From(err), fault.Internal) || err == nil && len(found.Servers) == 0 {
			t.Fatalf("got %d servers and %v, want a server or a refusal with a cause", len(found.Servers), err)
		}
		empty, _ := config.Parse(nil)
		for _, server := range found.Servers {
			if server.Err == nil {
				if _, _, err := empty.Put("", server.Draft); fault.Is(fault.From(err), fault.Internal) {
					t.Fatalf("saving %q: got %v, want success or a refusal with a cause", server.Draft.Name, err)
				}
			}
		}
	})
}
