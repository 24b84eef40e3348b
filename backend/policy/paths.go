package policy

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
)

// PathRule confines the paths in an argument to some folders.
type PathRule struct {
	// Argument is a name, in which dots reach into objects. Each item of a list counts.
	Argument string   `json:"argument"`
	Folders  []string `json:"folders"`
}

func (r PathRule) problems(arguments gjson.Result, world World) (found []fault.Problem) {
	for _, value := range find(located{Result: arguments}, r.Argument) {
		if why := r.refuse(value.Result, world); why != "" {
			found = append(found, fault.Problem{Path: value.path, Message: why})
		}
	}
	return found
}

func (r PathRule) refuse(value gjson.Result, world World) string {
	var folders []string
	for _, written := range r.Folders {
		folder, err := world.Folder(written)
		if err != nil {
			return "cannot be checked: " + err.Error()
		}
		folders = append(folders, folder)
	}
	inside := " inside " + strings.Join(folders, " or ")
	path := value.Str
	if address, err := url.Parse(path); err == nil && address.Scheme == "file" && address.Host == "" && !strings.ContainsAny(path, "?#") {
		if path = address.Path; filepath.VolumeName(strings.TrimPrefix(path, "/")) != "" {
			path = path[1:]
		}
	}
	switch {
	// Each server has its own idea of where a relative path starts, and of what .. means after a link.
	case value.Type != gjson.String || !filepath.IsAbs(path) || strings.Contains(path, "\x00"):
		return "must be an absolute path" + inside
	case slices.Contains(strings.FieldsFunc(strings.TrimSpace(path), func(c rune) bool { return c == '/' || c == '\\' }), ".."):
		return "must be a path without .." + inside
	}
	target := world.Resolve(filepath.Clean(path))
	for _, folder := range folders {
		if rest, err := filepath.Rel(world.Resolve(folder), target); err == nil && filepath.IsLocal(rest) {
			return ""
		}
	}
	if target != filepath.Clean(path) {
		return "leads to " + target + ", and must stay" + inside
	}
	return "must be" + inside
}
