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

// refuse says why a value is not a path inside one of the folders, or returns nil.
func (r PathRule) refuse(value gjson.Result, world World) *phrase.Phrase {
	var folders []string
	for _, written := range r.Folders {
		folder, err := world.Folder(written)
		if err != nil {
			return argumentUnchecked(err)
		}
		folders = append(folders, folder)
	}
	inside := phrase.Or(phrase.Each(folders))
	path := localPath(value.Str)
	switch {
	// Each server has its own idea of where a relative path starts, and of what .. means after a link.
	case value.Type != gjson.String || !filepath.IsAbs(path) || strings.Contains(path, "\x00"):
		return argumentAbsolute(inside)
	case hasParentStep(path):
		return argumentDots(inside)
	}
	target := world.Resolve(filepath.Clean(path))
	for _, folder := range folders {
		rest, err := filepath.Rel(world.Resolve(folder), target)
		if err == nil && filepath.IsLocal(rest) {
			return nil
		}
	}
	if target != filepath.Clean(path) {
		return argumentLink(target, inside)
	}
	return argumentInside(inside)
}

// localPath returns the path in a file:// URL that has no host, query or fragment. Any other text stays as it is.
func localPath(text string) string {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "file" || address.Host != "" || strings.ContainsAny(text, "?#") {
		return text
	}
	// On Windows, the path of file:///C:/data starts at the drive letter.
	if filepath.VolumeName(strings.TrimPrefix(address.Path, "/")) != "" {
		return address.Path[1:]
	}
	return address.Path
}

// hasParentStep reports whether a path has a .. between separators of either kind.
func hasParentStep(path string) bool {
	isSeparator := func(c rune) bool { return c == '/' || c == '\\' }
	return slices.Contains(strings.FieldsFunc(strings.TrimSpace(path), isSeparator), "..")
}
