// Package clientfile knows where AI clients keep their servers, and writes entries that each can read.
package clientfile

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

// Client is one client.
type Client struct {
	ID, Name string
	// user lists where its own file can be, best first. project is relative to a project.
	user    func() []string
	project []string
	// root is the key that holds its servers.
	root string
	// Variable is how it refers to an environment variable, with %s for the name. It is empty if it cannot.
	Variable string
	// inherits is true if its servers get its whole environment.
	inherits bool
	hasCwd   bool
	// TimeoutUnit is that of its "timeout", or zero.
	TimeoutUnit time.Duration
	// typed maps our transports to its "type"; "" writes none, and one that is missing is not supported.
	typed map[string]string
	// unfit matches what a server's name cannot hold.
	unfit *regexp.Regexp
}

func home(parts ...string) string {
	return store.ExpandHome(filepath.Join(append([]string{"~"}, parts...)...))
}

func appData(parts ...string) string {
	dir, _ := os.UserConfigDir() // MCP Desk has found its own folder there
	return filepath.Join(append([]string{dir}, parts...)...)
}

func xdg(parts ...string) string {
	return filepath.Join(append([]string{cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home(".config"))}, parts...)...)
}

func one(path func() string) func() []string { return func() []string { return []string{path()} } }

var (
	untyped = map[string]string{config.Stdio: "", config.HTTP: "", config.SSE: ""}
	noSSE   = map[string]string{config.Stdio: "", config.HTTP: ""}
	usual   = map[string]string{config.Stdio: "stdio", config.HTTP: "http", config.SSE: "sse"}
)

// All are the clients that servers can be installed in.
var All = []Client{
	{
		// An entry with a URL makes this one drop all its servers.
		ID: "claude-desktop", Name: "Claude Desktop", root: "mcpServers", typed: map[string]string{config.Stdio: ""},
		user: func() []string {
			packaged, _ := filepath.Glob(filepath.Join(os.Getenv("LOCALAPPDATA"), "Packages", "Claude_*", "LocalCache", "Roaming", "Claude"))
			var files []string
			for _, dir := range append(packaged, appData("Claude")) {
				files = append(files, filepath.Join(dir, "claude_desktop_config.json"))
			}
			return files
		},
	},
	{
		ID: "claude-code", Name: "Claude Code", root: "mcpServers", typed: usual, Variable: "${%s}", inherits: true, TimeoutUnit: time.Millisecond,
		user:    one(func() string { return filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home()), ".claude.json") }),
		project: []string{".mcp.json"}, unfit: regexp.MustCompile(`[^\w-]+`),
	},
	{
		ID: "cursor", Name: "Cursor", root: "mcpServers", typed: untyped, Variable: "${env:%s}",
		user: one(func() string { return home(".cursor", "mcp.json") }), project: []string{".cursor/mcp.json"},
	},
	{
		ID: "vscode", Name: "VS Code", root: "servers", typed: usual, Variable: "${env:%s}", inherits: true, hasCwd: true,
		user: one(func() string { return appData("Code", "User", "mcp.json") }), project: []string{".vscode/mcp.json"},
	},
	{
		ID: "codex", Name: "Codex", root: "mcp_servers", typed: noSSE, hasCwd: true, unfit: regexp.MustCompile(`[^\w:@/.-]+`),
		user:    one(func() string { return filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), home(".codex")), "config.toml") }),
		project: []string{".codex/config.toml"},
	},
	{
		ID: "gemini", Name: "Gemini CLI", root: "mcpServers", Variable: "${%s}", hasCwd: true, TimeoutUnit: time.Millisecond,
		typed: map[string]string{config.Stdio: "", config.HTTP: "http", config.SSE: "sse"},
		user:  one(func() string { return home(".gemini", "settings.json") }), project: []string{".gemini/settings.json"},
	},
	{
		ID: "windsurf", Name: "Windsurf", root: "mcpServers", typed: untyped, Variable: "${env:%s}",
		user: one(func() string { return home(".codeium", "windsurf", "mcp_config.json") }),
	},
	{
		ID: "zed", Name: "Zed", root: "context_servers", typed: noSSE, inherits: true, TimeoutUnit: time.Second, project: []string{".zed/settings.json"},
		user: one(func() string {
			return map[bool]string{true: appData("Zed", "settings.json"), false: xdg("zed", "settings.json")}[runtime.GOOS == "windows"]
		}),
	},
	{
		ID: "cline", Name: "Cline", root: "mcpServers", Variable: "${env:%s}", hasCwd: true, TimeoutUnit: time.Second,
		typed: map[string]string{config.Stdio: "", config.HTTP: "streamableHttp", config.SSE: "sse"},
		user: func() []string {
			const file = "cline_mcp_settings.json"
			return []string{appData("Code", "User", "globalStorage", "saoudrizwan.claude-dev", "settings", file), home(".cline", "data", "settings", file)}
		},
	},
	{
		ID: "opencode", Name: "opencode", root: "mcp", Variable: "{env:%s}", inherits: true, hasCwd: true, TimeoutUnit: time.Millisecond,
		typed:   map[string]string{config.Stdio: "local", config.HTTP: "remote", config.SSE: "remote"},
		user:    func() []string { return []string{xdg("opencode", "opencode.json"), xdg("opencode", "opencode.jsonc")} },
		project: []string{"opencode.json", "opencode.jsonc"},
	},
}

// Flex is the Java framework Agents-Flex, which loads a file that is exported for it.
var Flex = Client{ID: "agents-flex", Name: "Agents-Flex", root: "mcpServers", typed: usual}

// Find returns the client with that id.
func Find(id string) (Client, error) {
	var ids []string
	for _, h := range All {
		if h.ID == id {
			return h, nil
		}
		ids = append(ids, h.ID)
	}
	return Client{}, fault.New(fault.Usage, "%q is not a client that MCP Desk knows", id).WithHint("use one of: %s", strings.Join(ids, ", "))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Present reports whether the client seems to be on this machine.
func (h Client) Present() bool {
	return slices.ContainsFunc(h.user(), func(path string) bool {
		return exists(path) || filepath.Dir(path) != home() && exists(filepath.Dir(path))
	})
}

// File returns the client's file in a project's folder, or with "" the user's own.
func (h Client) File(project string) (string, error) {
	files := h.user()
	if project != "" {
		files = nil
		for _, name := range h.project {
			files = append(files, filepath.Join(project, filepath.FromSlash(name)))
		}
	}
	if len(files) == 0 {
		return "", fault.New(fault.Usage, "%s has no settings for a project", h.Name).WithHint("install it for the user")
	}
	for _, found := range []func(string) bool{exists, func(path string) bool { return exists(filepath.Dir(path)) }} {
		if i := slices.IndexFunc(files, found); i >= 0 {
			return files[i], nil
		}
	}
	return files[0], nil
}

// Owner returns the id of the client whose file this is, or "", and whether it is the user's own.
func Owner(path string) (id string, userLevel bool) {
	for _, h := range All {
		if slices.Contains(h.user(), path) {
			return h.ID, true
		}
		endsIn := func(name string) bool { return strings.HasSuffix(filepath.ToSlash(path), "/"+name) }
		if slices.ContainsFunc(h.project, endsIn) {
			return h.ID, false
		}
		// These two have a file name of their own, wherever a copy is.
		if (h.ID == "claude-desktop" || h.ID == "cline") && strings.HasSuffix(path, filepath.Base(h.user()[0])) {
			return h.ID, true
		}
	}
	return "", false
}

// Key returns the name under which the client can hold a server.
func (h Client) Key(name string) string {
	if h.unfit == nil || !h.unfit.MatchString(name) {
		return name
	}
	return cmp.Or(strings.Trim(h.unfit.ReplaceAllString(name, "-"), "-"), fmt.Sprintf("server-%x", crc32.ChecksumIEEE([]byte(name))))
}
