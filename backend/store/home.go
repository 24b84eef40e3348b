package store

import (
	"os"
	"path/filepath"

	"mcpdesk/backend/fault"
)

// Home is MCP Desk's folder in the user's config folder.
type Home string

// FindHome locates the folder, which need not exist.
func FindHome() (Home, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fault.New(fault.FileAccess, "cannot find the user's config folder: %w", err).WithHint(hintSetHome())
	}
	return Home(filepath.Join(dir, "mcpdesk")), nil
}

// Path returns that of a file in the folder.
func (h Home) Path(parts ...string) string {
	return filepath.Join(append([]string{string(h)}, parts...)...)
}
