package process

import (
	"cmp"
	"context"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// defaultShells holds the usual login shell of each system.
var defaultShells = map[string]string{"darwin": "/bin/zsh", "linux": "/bin/bash"}

// WithLoginPath adds the folders on the login shell's PATH to an environment.
// An app that was started from a menu or the Dock lacks them.
func WithLoginPath(ctx context.Context, environ []string) []string {
	// Some clients pass on so little that even SHELL is missing.
	shell := cmp.Or(variable(environ, "SHELL"), defaultShells[runtime.GOOS])
	if !filepath.IsAbs(shell) {
		return environ
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	// The shell is interactive, because version managers are set up in .zshrc and .bashrc.
	cmd := exec.CommandContext(ctx, shell, "-i", "-l", "-c", "echo; /usr/bin/env")
	var out strings.Builder
	cmd.Env = environ
	cmd.Stdout = &out
	cmd.WaitDelay = 100 * time.Millisecond
	var tree processTree
	if err := tree.start(cmd); err != nil {
		return environ
	}
	_ = cmd.Wait() // a profile that fails has often set PATH already

	own := filepath.SplitList(variable(environ, "PATH"))
	login := filepath.SplitList(variable(strings.Split(out.String(), "\n"), "PATH"))
	// If we were started from a terminal, our own PATH comes first: it may begin with a virtual environment.
	if variable(environ, "TERM") != "" {
		return append(environ, "PATH="+mergePaths(own, login))
	}
	// So do the folders that a client has put in front, which the login shell does not know.
	chosen := own[:max(0, slices.IndexFunc(own, func(dir string) bool { return slices.Contains(login, dir) }))]
	return append(environ, "PATH="+mergePaths(slices.Concat(chosen, login), own))
}

// mergePaths returns a PATH with the folders of first, followed by those of second that it lacks.
func mergePaths(first, second []string) string {
	dirs := slices.Clone(first)
	for _, dir := range second {
		if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return strings.Join(dirs, string(filepath.ListSeparator))
}
