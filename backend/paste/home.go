package paste

import (
	"os"
	"strings"

	"mcpdesk/backend/secret"
)

const userHome = "${userHome}"

// homeVariables are the ways in which pasted text names the home folder, each of which fails on some system.
var homeVariables = []string{"$HOME", "${HOME}", "${env:HOME}", "%USERPROFILE%", "${USERPROFILE}", "${env:USERPROFILE}"}

// writeUserHome puts ${userHome} for the home folder at the start of each path, so that the entry suits another user too.
func (e *entry) writeUserHome() {
	var homes []string
	home, err := os.UserHomeDir()
	if err == nil && !os.IsPathSeparator(home[len(home)-1]) {
		homes = append(homes, secret.Escape(home))
	}
	if !e.source.Live {
		homes = append(homes, homeVariables...)
	}
	d := &e.Draft
	for _, path := range []*string{&d.Command, &d.Cwd, &d.EnvFile} {
		*path = withUserHome(*path, homes)
	}
	for i, arg := range d.Args {
		flag, value, joined := strings.Cut(arg.Text, "=")
		if joined && strings.HasPrefix(flag, "-") {
			d.Args[i].Text = flag + "=" + withUserHome(value, homes)
		} else {
			d.Args[i].Text = withUserHome(arg.Text, homes)
		}
	}
	for i, variable := range d.Env {
		paths := []string{variable.Text}
		if strings.HasSuffix(variable.Key, "PATH") {
			paths = strings.Split(variable.Text, string(os.PathListSeparator))
		}
		for j, path := range paths {
			paths[j] = withUserHome(path, homes)
		}
		d.Env[i].Text = strings.Join(paths, string(os.PathListSeparator))
	}
}

// withUserHome replaces one of homes at the start of a path. A folder whose name only begins alike stays.
func withUserHome(path string, homes []string) string {
	for _, home := range homes {
		rest, found := strings.CutPrefix(path, home)
		if found && (rest == "" || rest[0] == '/' || rest[0] == '\\') {
			return userHome + rest
		}
	}
	return path
}
