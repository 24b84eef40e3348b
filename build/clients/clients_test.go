//go:build clients

// Package clients checks what MCP Desk installs against the real Codex, Gemini CLI and opencode.
// `make test-clients` runs it with loopback as the only network.
package clients

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mcpdesk/backend/mcptest"
)

func TestMain(m *testing.M) {
	mcptest.ServeIfAsked()
	os.Exit(m.Run())
}

const planted = "planted-for-clients-3v7"

// machine is a home in which MCP Desk has a server that starts only if it gets its secret.
type machine struct {
	t    *testing.T
	home string
	log  mcptest.Log
}

func (m machine) command(program string, args ...string) *exec.Cmd {
	dir := map[bool]string{true: "../bin", false: "node_modules/.bin"}[program == "mcpdesk"]
	path, _ := filepath.Abs(filepath.Join(dir, program))
	cmd := exec.CommandContext(m.t.Context(), path, args...)
	cmd.Dir = m.home
	cmd.Env = []string{
		"HOME=" + m.home, "PATH=" + os.Getenv("PATH"), "DBUS_SESSION_BUS_ADDRESS=" + os.Getenv("DBUS_SESSION_BUS_ADDRESS"),
		"TEAM_TOKEN=blue", "GEMINI_CLI_TRUST_WORKSPACE=true", "NO_COLOR=1",
	}
	return cmd
}

func (m machine) run(stdin, program string, args ...string) string {
	m.t.Helper()
	cmd := m.command(program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func installed(t *testing.T, host string) machine {
	mcptest.NeedKeyring(t)
	m := machine{t, t.TempDir(), mcptest.Log(filepath.Join(t.TempDir(), "log"))}
	self, _ := os.Executable()
	m.run("", "mcpdesk", "add", "keyed", "--env", "KEY=${input:key}", "--env", "TEAM=${env:TEAM_TOKEN}", "--env", mcptest.LogVariable+"="+string(m.log),
		"--", "sh", "-c", fmt.Sprintf(`[ "$KEY$TEAM" = "%s"'%sblue' ] && exec "$0" mcptest`, planted[:7], planted[7:]), self)
	m.run("", "mcpdesk", "add", "simple", "--", self, "mcptest")
	m.run(planted, "mcpdesk", "secret", "set", "key")
	m.run("", "mcpdesk", "install", "keyed", "--host", host)
	m.run("", "mcpdesk", "install", "simple", "--host", host, "--plain")
	t.Cleanup(func() {
		if files := mcptest.FilesWith(t, m.home, planted); files != nil || m.log.Count("initialize") == 0 {
			t.Error("the server should have got its secret, and no file:", files)
		}
	})
	return m
}

func TestGemini(t *testing.T) {
	if out := installed(t, "gemini").run("", "gemini", "mcp", "list"); strings.Count(out, "- Connected") != 2 {
		t.Error(out)
	}
}

func TestOpencode(t *testing.T) {
	if out := installed(t, "opencode").run("", "opencode", "mcp", "list"); strings.Count(out, "connected") != 2 || strings.Contains(out, "failed") {
		t.Error(out)
	}
}

func TestCodex(t *testing.T) {
	m := installed(t, "codex")
	if out := m.run("", "codex", "mcp", "get", "simple", "--json"); !strings.Contains(out, `"mcptest"`) {
		t.Error(out)
	}
	cmd := m.command("codex", "app-server")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = in.Close(), cmd.Wait() }()
	fmt.Fprintln(in, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}`)
	lines := bufio.NewScanner(out)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() && !strings.Contains(lines.Text(), `"id":2`) {
		if strings.Contains(lines.Text(), `"id":1`) {
			fmt.Fprintln(in, `{"method":"initialized"}`+"\n"+`{"id":2,"method":"mcpServerStatus/list","params":{}}`)
		}
	}
	if strings.Count(lines.Text(), `"name":"grow"`) != 2 {
		t.Error("both servers should list their tools:", lines.Text())
	}
}
