package config

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Values returns arguments as a draft holds them.
func Values(words []string) []Value {
	var list []Value
	for _, word := range words {
		list = append(list, Value{Text: word})
	}
	return list
}

// GuessTransport returns the transport that a URL is probably for.
func GuessTransport(address string) string {
	if path, _, _ := strings.Cut(address, "?"); strings.HasSuffix(strings.TrimSuffix(path, "/"), "/sse") {
		return SSE
	}
	return HTTP
}

func program(command string) string {
	name := command[strings.LastIndexAny(command, `/\`)+1:]
	return strings.ToLower(strings.TrimSuffix(name, filepath.Ext(name)))
}

// fetchers run a package that they download, wherever they are started.
var fetchers = []string{"npx", "pnpx", "bunx", "uvx", "pipx", "docker", "podman", "dnx", "jbang"}

// Downloads reports whether a command may fetch the server before it runs it.
func Downloads(command string) bool {
	return slices.Contains(fetchers, program(command)) || slices.Contains([]string{"npm", "pnpm", "yarn", "deno", "uv", "go"}, program(command))
}

// IsInterpreter reports whether a command's arguments, not the command, say which server it is.
func IsInterpreter(command string) bool {
	return Downloads(command) || slices.Contains([]string{"node", "bun", "python", "python3", "java", "ruby", "php", "dotnet", "sh", "bash"}, program(command))
}

var relativePath = regexp.MustCompile(`^(?:-[\w-]+=)?(\.\.?([/\\].*)?|[\w-][\w./\\-]*\.(js|mjs|cjs|ts|py|jar|rb|php|sh|json|ya?ml|toml|db|sqlite|env|dll))$`)

// HasRelativePath reports whether the command or an argument seems to be one.
func (d Draft) HasRelativePath() bool {
	inFolder := strings.ContainsAny(d.Command, `/\`) && !filepath.IsAbs(d.Command) && !strings.ContainsAny(d.Command[:1], "~$") && !strings.Contains(d.Command, ":")
	return inFolder || slices.ContainsFunc(slices.Concat(d.Args, d.Env), func(v Value) bool { return relativePath.MatchString(v.Text) })
}

// NeedsItsFolder reports whether a server may depend on where it is started.
func (d Draft) NeedsItsFolder() bool {
	return d.HasRelativePath() || !slices.Contains(fetchers, program(d.Command))
}

// EachText replaces each text in which placeholders expand.
func (d *Draft) EachText(change func(string) string) {
	for _, text := range []*string{&d.Command, &d.Cwd, &d.EnvFile, &d.URL.Text} {
		*text = change(*text)
	}
	for _, values := range [][]Value{d.Args, d.Env, d.Headers} {
		for i := range values {
			values[i].Text = change(values[i].Text)
		}
	}
}
