package clientfile

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// Launch is a server of a servers file, as the launcher runs it.
type Launch struct {
	// Program is mcpdesk and File the servers file. Both are absolute.
	Program, File string
	Entry         *config.Entry
}

// Launches reports whether a command is the launcher's, and for which file and server.
func Launches(command string, args []config.Value) (file, name string, ok bool) {
	if len(args) < 4 || !strings.Contains(strings.ToLower(filepath.Base(command)), "mcpdesk") || args[0].Text != "--config" || args[2].Text != "run" {
		return "", "", false
	}
	return args[1].Text, args[len(args)-1].Text, true
}

func (h Client) cannot(format string, args ...any) *fault.Error {
	return fault.New(fault.Usage, h.Name+" "+format, args...)
}

const busVariable = "DBUS_SESSION_BUS_ADDRESS"

// everywhere are the variables that even the clients with the shortest lists pass on.
var everywhere = []string{"HOME", "PATH", "USER", "LOGNAME", "SHELL", "TERM", "PWD"}

// Launcher returns the entry that starts a server through the launcher, with remarks for the user.
func (h Client) Launcher(l Launch) (jsonc.Object, []string, error) {
	args := []string{"--config", l.File, "run", l.Entry.Name}
	if strings.HasPrefix(l.Entry.Name, "-") {
		args = slices.Insert(args, 3, "--")
	}
	var env jsonc.Object
	// MCP Desk's folder has the approvals, and a client need not have been started where this is set.
	if dir := os.Getenv("XDG_CONFIG_HOME"); runtime.GOOS == "linux" && dir != "" && dir != home(".config") {
		env = append(env, jsonc.Member{Key: "XDG_CONFIG_HOME", Value: dir})
	}
	for _, text := range append([]string{l.Program, os.Getenv("XDG_CONFIG_HOME")}, args...) {
		if h.expands(text) {
			return nil, nil, h.cannot("would take part of %q for a placeholder", text).WithHint("rename it")
		}
	}
	var forwarded, notes []string
	for _, v := range l.needs() {
		switch {
		case h.inherits:
		case h.ID == "codex":
			forwarded = append(forwarded, v.Name)
		case h.ID == "gemini":
			env = append(env, jsonc.Member{Key: v.Name, Value: "${" + v.Name + ":-}"})
		case h.Variable != "":
			env = append(env, jsonc.Member{Key: v.Name, Value: fmt.Sprintf(h.Variable, v.Name)})
		case v.Name == busVariable:
			env = append(env, jsonc.Member{Key: v.Name, Value: os.Getenv(v.Name)})
			notes = append(notes, h.Name+" is given the address of this login's keyring, which can change; install again if it does")
		case v.Optional:
			notes = append(notes, h.Name+" cannot pass on "+v.Name+", so the server runs without it")
		default:
			return nil, nil, h.cannot("cannot pass on the variable %s, which %q needs", v.Name, l.Entry.Name).
				WithHint("use ${input:…} or an envFile in its place")
		}
	}
	entry := h.command(l.Program, args, env)
	if forwarded != nil {
		entry = append(entry, jsonc.Member{Key: "env_vars", Value: forwarded})
	}
	return entry, notes, nil
}

// Lacks names a variable that a launcher entry should pass on and does not, or is "".
func (h Client) Lacks(entry Entry, l Launch) string {
	for _, v := range l.needs() {
		given := gjson.Get(entry.JSON, "env."+v.Name).Str
		outdated := v.Name == busVariable && strings.HasPrefix(given, "unix:") && given != os.Getenv(v.Name)
		if !h.inherits && (outdated || (!v.Optional || v.Name == busVariable) && !strings.Contains(entry.JSON, `"`+v.Name+`"`)) {
			return v.Name
		}
	}
	return ""
}

// needs returns the variables that the launcher needs from its client.
func (l Launch) needs() []secret.Placeholder {
	e := l.Entry
	needed := slices.DeleteFunc(secret.Variables(e), func(v secret.Placeholder) bool { return slices.Contains(everywhere, v.Name) })
	for i := range needed {
		// The envFile may have it.
		needed[i].Optional = needed[i].Optional || e.EnvFile != ""
	}
	var ifSet []string
	// The keyring's library finds the bus by itself only at its usual place.
	if usualBus := fmt.Sprintf("unix:path=/run/user/%d/bus", os.Getuid()); !strings.HasPrefix(os.Getenv(busVariable), usualBus) {
		ifSet = append(ifSet, busVariable)
	}
	if e.Transport != config.Stdio {
		ifSet = append(ifSet, "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy")
	}
	for _, id := range secret.Inputs(e) {
		ifSet = append(ifSet, secret.Variable(id))
	}
	for _, name := range ifSet {
		if os.Getenv(name) != "" && !slices.ContainsFunc(needed, func(v secret.Placeholder) bool { return v.Name == name }) {
			needed = append(needed, secret.Placeholder{Name: name, Optional: true})
		}
	}
	return needed
}

var dollarWord = regexp.MustCompile(`\$[\w{]`)

// expands reports whether the client would change a text that is meant literally.
func (h Client) expands(text string) bool {
	switch h.ID {
	case "gemini":
		return dollarWord.MatchString(text)
	case "opencode":
		return strings.Contains(text, "{env:") || strings.Contains(text, "{file:")
	}
	return h.Variable != "" && strings.Contains(text, "${")
}

func (h Client) start(transport string) jsonc.Object {
	if kind := h.typed[transport]; kind != "" {
		return jsonc.Object{{Key: "type", Value: kind}}
	}
	return nil
}

func (h Client) command(program string, args []string, env jsonc.Object) jsonc.Object {
	entry, envKey := h.start(config.Stdio), "env"
	if h.ID == "opencode" {
		entry, envKey = append(entry, jsonc.Member{Key: "command", Value: append([]string{program}, args...)}), "environment"
	} else {
		entry = append(entry, jsonc.Member{Key: "command", Value: program}, jsonc.Member{Key: "args", Value: append([]string{}, args...)})
	}
	if len(env) > 0 {
		entry = append(entry, jsonc.Member{Key: envKey, Value: env})
	}
	return entry
}

// Plain returns the server itself in the client's words, or why it would not be the same server there.
func (h Client) Plain(e *config.Entry, workspace string) (jsonc.Object, error) {
	var failure *fault.Error
	refuse := func(format string, args ...any) { failure = cmp.Or(failure, h.cannot(format, args...)) }
	_, supported := h.typed[e.Transport]
	switch o := e.Options; {
	case secret.HoldsPlaintext(e) || len(secret.Inputs(e)) > 0:
		refuse("would need the secret of %q in its file", e.Name)
	case !supported:
		refuse("does not support %s servers", e.Transport)
	case e.EnvFile != "" || o.Policy != nil || o.CAFile != "" || o.OAuth != config.OAuth{}:
		refuse("would ignore the envFile, policy, certificates or OAuth client of %q", e.Name)
	case e.Transport == config.Stdio && !h.hasCwd && (e.Cwd != "" || e.Draft().HasRelativePath()):
		refuse("cannot start %q in its folder", e.Name)
	}
	d := e.Draft()
	if d.Transport == config.Stdio && h.hasCwd && d.NeedsItsFolder() {
		d.Cwd = cmp.Or(d.Cwd, ".")
	}
	d.EachText(func(template string) string {
		literal := func(text string) string {
			if h.expands(text) {
				refuse("would take part of %q for a placeholder", text)
			}
			return text
		}
		return secret.Rewrite(store.ExpandHome(template), literal, func(p secret.Placeholder) string {
			switch {
			case p.Kind == "workspaceFolder":
				return literal(workspace)
			case p.Kind == "userHome":
				return literal(home())
			case p.Kind == "env" && !slices.ContainsFunc(secret.Variables(e), func(v secret.Placeholder) bool { return v.Name == p.Name }):
				return literal(p.Text)
			case p.Kind != "env" || h.Variable == "" || p.Optional && h.Variable != "${%s}":
				refuse("has no counterpart of %s", p.Text)
			case p.Optional:
				return strings.Replace(p.Text, "env:", "", 1)
			}
			return fmt.Sprintf(h.Variable, p.Name)
		})
	})
	if failure != nil {
		return nil, failure.WithHint("install it with the launcher")
	}
	return h.translated(d, workspace), nil
}

func (h Client) translated(d config.Draft, workspace string) jsonc.Object {
	var pairs jsonc.Object
	for _, v := range slices.Concat(d.Env, d.Headers) {
		pairs = append(pairs, jsonc.Member{Key: v.Key, Value: v.Text})
	}
	if d.Transport != config.Stdio {
		entry := append(h.start(d.Transport), jsonc.Member{Key: cmp.Or(map[string]string{"windsurf": "serverUrl"}[h.ID], "url"), Value: d.URL.Text})
		if len(pairs) > 0 {
			entry = append(entry, jsonc.Member{Key: cmp.Or(map[string]string{"codex": "http_headers"}[h.ID], "headers"), Value: pairs})
		}
		return entry
	}
	var args []string
	for _, arg := range d.Args {
		args = append(args, arg.Text)
	}
	entry := h.command(d.Command, args, pairs)
	if d.Cwd != "" {
		if !filepath.IsAbs(d.Cwd) && !strings.ContainsAny(d.Cwd[:1], "${") {
			d.Cwd = filepath.Join(workspace, d.Cwd)
		}
		entry = append(entry, jsonc.Member{Key: "cwd", Value: d.Cwd})
	}
	return entry
}
