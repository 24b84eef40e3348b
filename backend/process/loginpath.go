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

// WithLoginPath adds the folders on the login shell's PATH to an environment.
// An app that was started from a menu or the Dock lacks them.
func WithLoginPath(ctx context.Context, environ []string) []string {
	// Some clients pass on so little that even SHELL is missing.
	shell := cmp.Or(variable(environ, "SHELL"), map[string]string{"darwin": "/bin/zsh", "linux": "/bin/bash"}[runtime.GOOS])
	if !filepath.IsAbs(shell) {
		return environ
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	// Interactive, because version managers are set up in .zshrc and .bashrc.
	cmd := exec.CommandContext(ctx, shell, "-i", "-l", "-c", "echo; /usr/bin/env")
	var out strings.Builder
	cmd.Env, cmd.Stdout, cmd.WaitDelay = environ, &out, 100*time.Millisecond
	var shellFamily family
	if err := shellFamily.start(cmd); err != nil {
		return environ
	}
	_ = cmd.Wait() // a profile that fails has often set PATH already

	dirs := filepath.SplitList(variable(environ, "PATH"))
	login := filepath.SplitList(variable(strings.Split(out.String(), "\n"), "PATH"))
	// Started from a terminal, our own order holds: it may have a virtual environment in front.
	if variable(environ, "TERM") == "" {
		dirs, login = login, dirs
	}
	for _, dir := range login {
		if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return append(environ, "PATH="+strings.Join(dirs, string(filepath.ListSeparator)))
}
