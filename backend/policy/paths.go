package policy

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
)

// PathRule confines the paths in an argument to some folders.
type PathRule struct {
	// Argument is a name, in which dots reach into objects. Each item of a list counts.
	Argument string   `json:"argument"`
	Folders  []string `json:"folders"`
}

func (r PathRule) problems(arguments gjson.Result, world World) (found []fault.Problem) {
	for _, value := range find(located{Result: arguments}, r.Argument) {
		if why := r.refuse(value.Result, world); why != nil {
			found = append(found, fault.ProblemAt(value.path, why))
		}
	}
	return found
}

func (r PathRule) refuse(value gjson.Result, world World) *phrase.Phrase {
	var folders []string
	for _, written := range r.Folders {
		folder, err := world.Folder(written)
		if err != nil {
			return phrase.New("argument.unchecked", "cannot be checked: %v", err)
		}
		folders = append(folders, folder)
	}
	inside := phrase.Or(phrase.Each(folders))
	path := value.Str
	if address, err := url.Parse(path); err == nil && address.Scheme == "file" && address.Host == "" && !strings.ContainsAny(path, "?#") {
		if path = address.Path; filepath.VolumeName(strings.TrimPrefix(path, "/")) != "" {
			path = path[1:]
		}
	}
	switch {
	// Each server has its own idea of where a relative path starts, and of what .. means after a link.
	case value.Type != gjson.String || !filepath.IsAbs(path) || strings.Contains(path, "\x00"):
		return phrase.New("argument.absolute", "must be an absolute path inside %s", inside)
	case slices.Contains(strings.FieldsFunc(strings.TrimSpace(path), func(c rune) bool { return c == '/' || c == '\\' }), ".."):
		return phrase.New("argument.dots", "must be a path without .. inside %s", inside)
	}
	target := world.Resolve(filepath.Clean(path))
	for _, folder := range folders {
		if rest, err := filepath.Rel(world.Resolve(folder), target); err == nil && filepath.IsLocal(rest) {
			return nil
		}
	}
	if target != filepath.Clean(path) {
		return phrase.New("argument.link", "leads to %s, and must stay inside %s", target, inside)
	}
	return phrase.New("argument.inside", "must be inside %s", inside)
}
