package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FileName is the usual name of a servers file.
const FileName = "mcp-servers.json"

// clientFolders hold a client's settings inside a project.
var clientFolders = []string{".vscode", ".cursor", ".gemini", ".codex", ".claude", ".windsurf", ".zed", ".roo", ".kiro", ".amazonq"}

// Locate chooses the file: flag, then MCPDESK_CONFIG, then the one in the
// working folder, then userFile. named is true for the first two.
func Locate(flag, userFile string) (path string, named bool) {
	for _, choice := range []string{flag, os.Getenv("MCPDESK_CONFIG")} {
		if choice != "" {
			return Absolute(choice), true
		}
	}
	if _, err := os.Lstat(FileName); err == nil {
		return Absolute(FileName), false
	}
	return userFile, false
}

// Absolute expands a leading ~ and starts a relative path at the working folder.
func Absolute(path string) string {
	path = ExpandHome(path)
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// ExpandHome replaces a leading ~ with the home folder.
func ExpandHome(path string) string {
	rest, tilde := strings.CutPrefix(path, "~")
	if home, err := os.UserHomeDir(); tilde && err == nil && (rest == "" || os.IsPathSeparator(rest[0])) {
		return home + rest
	}
	return path
}

// Resolve follows the links in an absolute path, also where its end does not exist.
func Resolve(path string) string {
	for range 40 {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		dir := filepath.Dir(path)
		if dir == path {
			break
		}
		dir = Resolve(dir)
		target, err := os.Readlink(path)
		if err != nil {
			return filepath.Join(dir, filepath.Base(path))
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
	return path
}

// Workspace is the folder where the relative paths in a file start.
func Workspace(path string) string {
	dir := filepath.Dir(path)
	if slices.Contains(clientFolders, filepath.Base(dir)) {
		return filepath.Dir(dir)
	}
	return dir
}
