package clientfile

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
)

// Launch is a server of a servers file, as the launcher runs it.
type Launch struct {
	// Program is mcpdesk and File the servers file. Both are absolute.
	Program, File string
	Entry         *config.Entry
}

// Launches reports whether a command is the launcher's, and for which file and server.
func Launches(command string, args []config.Value) (file, name string, ok bool) {
	program := strings.ToLower(filepath.Base(command))
	if !strings.Contains(program, "mcpdesk") || len(args) < 4 || args[0].Text != "--config" || args[2].Text != "run" {
		return "", "", false
	}
	return args[1].Text, args[len(args)-1].Text, true
}

const busVariable = "DBUS_SESSION_BUS_ADDRESS"

// alwaysPassed are the variables that even the clients with the shortest lists pass on.
var alwaysPassed = []string{"HOME", "PATH", "USER", "LOGNAME", "SHELL", "TERM", "PWD"}

// Launcher returns the entry that starts a server through the launcher, with remarks for the user.
func (c Client) Launcher(l Launch) (jsonc.Object, []string, error) {
	args := []string{"--config", l.File, "run", l.Entry.Name}
	if strings.HasPrefix(l.Entry.Name, "-") {
		args = slices.Insert(args, 3, "--")
	}
	var env jsonc.Object
	// The launcher needs this variable to find the approvals, and the client may have been started without it.
	if dir := os.Getenv("XDG_CONFIG_HOME"); runtime.GOOS == "linux" && dir != "" && dir != home(".config") {
		env = append(env, jsonc.Member{Key: "XDG_CONFIG_HOME", Value: dir})
	}
	for _, text := range append([]string{l.Program, os.Getenv("XDG_CONFIG_HOME")}, args...) {
		if c.expands(text) {
			return nil, nil, c.cannot("would take part of %q for a placeholder", text).WithHint(hintRenameForClient())
		}
	}
	var forwarded, notes []string
	for _, v := range l.neededVariables() {
		switch {
		case c.inheritsEnv:
		case c.ID == "codex":
			forwarded = append(forwarded, v.Name)
		case c.ID == "gemini":
			env = append(env, jsonc.Member{Key: v.Name, Value: "${" + v.Name + ":-}"})
		case c.Variable != "":
			env = append(env, jsonc.Member{Key: v.Name, Value: fmt.Sprintf(c.Variable, v.Name)})
		case v.Name == busVariable:
			env = append(env, jsonc.Member{Key: v.Name, Value: os.Getenv(v.Name)})
			note := c.Name + " is given the address of this login's keyring, which can change; install again if it does"
			notes = append(notes, note)
		case v.Optional:
			notes = append(notes, c.Name+" cannot pass on "+v.Name+", so the server runs without it")
		default:
			return nil, nil, c.cannot("cannot pass on the variable %s, which %q needs", v.Name, l.Entry.Name).
				WithHint(hintUseInput())
		}
	}
	entry := c.commandEntry(l.Program, args, env)
	if forwarded != nil {
		entry = append(entry, jsonc.Member{Key: "env_vars", Value: forwarded})
	}
	return entry, notes, nil
}

// Lacks names a variable that a launcher entry should pass on and does not, or is "".
func (c Client) Lacks(entry Entry, l Launch) string {
	if c.inheritsEnv {
		return ""
	}
	for _, v := range l.neededVariables() {
		given := gjson.Get(entry.JSON, "env."+v.Name).Str
		outdated := v.Name == busVariable && strings.HasPrefix(given, "unix:") && given != os.Getenv(v.Name)
		required := !v.Optional || v.Name == busVariable
		passed := strings.Contains(entry.JSON, `"`+v.Name+`"`)
		if outdated || required && !passed {
			return v.Name
		}
	}
	return ""
}

// neededVariables returns the variables that the launcher needs from its client.
func (l Launch) neededVariables() []secret.Placeholder {
	e := l.Entry
	isAlwaysPassed := func(v secret.Placeholder) bool { return slices.Contains(alwaysPassed, v.Name) }
	needed := slices.DeleteFunc(secret.Variables(e), isAlwaysPassed)
	for i := range needed {
		// The envFile may have it.
		needed[i].Optional = needed[i].Optional || e.EnvFile != ""
	}
	var ifSet []string
	// The keyring's library finds the bus by itself only at its usual place.
	usualBus := fmt.Sprintf("unix:path=/run/user/%d/bus", os.Getuid())
	if !strings.HasPrefix(os.Getenv(busVariable), usualBus) {
		ifSet = append(ifSet, busVariable)
	}
	if e.Transport != config.Stdio {
		ifSet = append(ifSet, "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy")
	}
	for _, id := range secret.Inputs(e) {
		ifSet = append(ifSet, secret.Variable(id))
	}
	for _, name := range ifSet {
		if os.Getenv(name) != "" && !hasVariable(needed, name) {
			needed = append(needed, secret.Placeholder{Name: name, Optional: true})
		}
	}
	return needed
}
