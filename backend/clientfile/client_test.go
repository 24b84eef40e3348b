package clientfile

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mcpdesk/backend/config"
	"mcpdesk/backend/jsonc"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func server(t *testing.T, text string) *config.Entry {
	doc, err := config.Parse([]byte(`{"mcpServers": {"s": ` + text + `}}`))
	if err != nil || doc.Lookup("s").Err != nil {
		t.Fatalf("%s is not a valid server (%v)", text, err)
	}
	return doc.Lookup("s")
}

func written(entry jsonc.Object, err error) string {
	if err != nil {
		return "refused: " + err.Error()
	}
	return jsonc.OneLine(entry)
}

func TestALauncherEntryCarriesWhatTheClientWouldStrip(t *testing.T) {
	t.Setenv("HOME", "/home/u")
	t.Setenv("XDG_CONFIG_HOME", "/home/u/.config")
	t.Setenv(busVariable, "unix:path=/tmp/bus")
	needsVariables := server(t, `{"command": "x", "env": {"A": "${env:TEAM}", "B": "${input:k}${HOME}"}}`)
	launch := Launch{Program: "/bin/mcpdesk", File: "/p/f.json", Entry: needsVariables}
	const command = `"command": "/bin/mcpdesk", "args": ["--config", "/p/f.json", "run", "s"]`
	const env = `{ "TEAM": "${env:TEAM}", "DBUS_SESSION_BUS_ADDRESS": "${env:DBUS_SESSION_BUS_ADDRESS}" }`
	const geminiEnv = `{ "TEAM": "${TEAM:-}", "DBUS_SESSION_BUS_ADDRESS": "${DBUS_SESSION_BUS_ADDRESS:-}" }`
	const forwarded = `{ ` + command + `, "env": ` + env + ` }`
	want := map[string]string{
		"claude-desktop": `refused: Claude Desktop cannot pass on the variable TEAM, which "s" needs`,
		"claude-code":    `{ "type": "stdio", ` + command + ` }`,
		"vscode":         `{ "type": "stdio", ` + command + ` }`,
		"zed":            `{ ` + command + ` }`,
		"cursor":         forwarded,
		"windsurf":       forwarded,
		"cline":          forwarded,
		"codex":          `{ ` + command + `, "env_vars": ["TEAM", "DBUS_SESSION_BUS_ADDRESS"] }`,
		"gemini":         `{ ` + command + `, "env": ` + geminiEnv + ` }`,
		"opencode":       `{ "type": "local", "command": ["/bin/mcpdesk", "--config", "/p/f.json", "run", "s"] }`,
	}
	for _, client := range All {
		entry, _, err := client.Launcher(launch)
		if got := written(entry, err); got != want[client.ID] {
			t.Errorf("%s:\n got %s\nwant %s", client.ID, got, want[client.ID])
		}
	}
	t.Setenv("XDG_CONFIG_HOME", "/elsewhere")
	launch.Entry = server(t, `{"command": "x"}`)
	entry, notes, err := All[0].Launcher(launch)
	const wantEnd = `{ "XDG_CONFIG_HOME": "/elsewhere", "DBUS_SESSION_BUS_ADDRESS": "unix:path=/tmp/bus" } }`
	if got := written(entry, err); !strings.HasSuffix(got, wantEnd) || len(notes) != 1 {
		t.Errorf("got %s with the notes %q, want it to end in %s, with one note", got, notes, wantEnd)
	}
}

func TestAPlainEntryIsTheSameServerOrIsRefused(t *testing.T) {
	const remote = `{"type": "sse", "url": "https://h/sse", "headers": {"X": "${env:TEAM}"}}`
	const local = `{"command": "node", "args": ["s.js", "${workspaceFolder}/d", 1]}`
	for _, c := range []struct{ client, server, wantStart string }{
		{"claude-desktop", remote, "refused: Claude Desktop does not support sse"},
		{"codex", remote, "refused: Codex does not support sse"},
		{"claude-code", remote, `{ "type": "sse", "url": "https://h/sse", "headers": { "X": "${TEAM}" } }`},
		{"windsurf", remote, `{ "serverUrl": "https://h/sse", "headers": { "X": "${env:TEAM}" } }`},
		{"opencode", remote, `{ "type": "remote", "url": "https://h/sse", "headers": { "X": "{env:TEAM}" } }`},
		{"cline", `{"url": "https://h"}`, `{ "type": "streamableHttp", "url": "https://h" }`},
		{"codex", `{"url": "https://h", "headers": {"X": "1"}}`, `{ "url": "https://h", "http_headers": { "X": "1" } }`},
		{"codex", local, `{ "command": "node", "args": ["s.js", "/p/d", "1"], "cwd": "/p" }`},
		{"zed", local, `refused: Zed cannot start "s" in its folder`},
		{"zed", `{"command": "npx"}`, `{ "command": "npx", "args": [] }`},
		{"zed", `{"command": "npx", "args": ["${env:A}"]}`, "refused: Zed has no counterpart of ${env:A}"},
		{"gemini", `{"command": "npx", "env": {"A": "pa$word"}}`, "refused: Gemini CLI would take part"},
		{"vscode", `{"command": "npx", "env": {"A": "${input:k}"}}`, "refused: VS Code would need the secret"},
		{"vscode", `{"command": "npx", "env": {"API_KEY": "abcd1234"}}`, "refused: VS Code would need the secret"},
		{"vscode", `{"command": "npx", "mcpdesk": {"tools": {"*": {"access": "deny"}}}}`, "refused: VS Code would ignore"},
	} {
		client, _ := Find(c.client)
		if got := written(client.Plain(server(t, c.server), "/p")); !strings.HasPrefix(got, c.wantStart) {
			t.Errorf("%s, %s:\n got %s\nwant %s", c.client, c.server, got, c.wantStart)
		}
	}
}

func patchCodex(text string, entry jsonc.Object, name string) (string, error) {
	codex, _ := Find("codex")
	s, err := codex.Parse([]byte(text))
	if err != nil {
		return "", err
	}
	patched, err := s.patchTOML(s.Path(name), entry)
	return string(patched), err
}

func TestTOMLPatchesTouchOneServer(t *testing.T) {
	entry := jsonc.Object{{Key: "command", Value: `C:\new`}, {Key: "env", Value: jsonc.Object{{Key: "A.B", Value: "1"}}}}
	const body = "command = \"C:\\\\new\"\nenv = { \"A.B\" = \"1\" }\n"
	const (
		start      = "# mine\n[mcp_servers.a] # a\n"
		oldCommand = "args = [\n  \"x\", # c\n]\ncommand = \"old\"\n"
		enabled    = "enabled = false\n\n"
		envTable   = "[mcp_servers.a.env]\nKEY = \"v\"\n\n"
		toolsTable = "[mcp_servers.a.tools.t]\nmode = 1\n\n"
		otherTable = "[other]\nk = 1\n"
		file       = start + oldCommand + enabled + envTable + toolsTable + otherTable
	)
	for _, c := range []struct {
		text  string
		entry jsonc.Object
		want  string
	}{
		{file, entry, start + body + enabled + toolsTable + otherTable},
		{file, nil, "# mine\n\n" + otherTable},
		{"[mcp_servers]\na = { command = \"x\" }\nb.command = \"y\"\n", nil, "[mcp_servers]\nb.command = \"y\"\n"},
	} {
		if got, err := patchCodex(c.text, c.entry, "a"); got != c.want {
			t.Errorf("got (%v):\n%s\nwant:\n%s", err, got, c.want)
		}
	}
	_, err := patchCodex(`mcp_servers = { a = { command = "x" } }`, entry, "b")
	if !strings.Contains(fmt.Sprint(err), "inline tables") {
		t.Errorf("got %v, want an error about inline tables", err)
	}
}

func TestAddingThenRemovingRestoresTOML(t *testing.T) {
	parts := []string{
		"# note\n",
		"\n",
		"[mcp_servers.a%d]\ncommand = 'x' # c\n",
		"[t%d]\ns = '''\n[mcp_servers.new]\n'''\n",
		"[[list]]\nd%d = 2026-01-01\n",
	}
	rapid.Check(t, func(t *rapid.T) {
		before := "model = 1\n"
		for i, part := range rapid.SliceOfN(rapid.SampledFrom(parts), 0, 6).Draw(t, "parts") {
			before += strings.Replace(part, "%d", fmt.Sprint(i), 1)
		}
		if rapid.Bool().Draw(t, "CRLF") {
			before = strings.ReplaceAll(before, "\n", "\r\n")
		}
		name := "new" + rapid.String().Draw(t, "name")
		added, err := patchCodex(before, jsonc.Object{{Key: "args", Value: []string{rapid.String().Draw(t, "argument")}}}, name)
		after, failure := patchCodex(added, nil, name)
		if err != nil || failure != nil || after != before || !strings.HasPrefix(added, before) {
			t.Fatalf("%q became %q (%v), then %q (%v); want it appended to, then restored", before, added, err, after, failure)
		}
	})
}
