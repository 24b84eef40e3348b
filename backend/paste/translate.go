package paste

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
)

var (
	bareVariable   = regexp.MustCompile(`\$([A-Za-z_]\w*)`)
	braceVariable  = regexp.MustCompile(`\$?\{env:(\w+)\}`)
	scriptVariable = regexp.MustCompile(`\$\{process\.env\.(\w+)\}`)
	windowsPath    = regexp.MustCompile(`^([A-Za-z]:[\\/]|\\\\)`)
)

// translate rewrites placeholders and relative paths, so that they mean here what they meant there.
func (e *entry) translate() {
	d := &e.Draft
	d.EachText(e.translatePlaceholders)
	switch {
	case e.source.changesFolder():
		e.anchorPaths()
	case d.Transport == config.Stdio && e.source.Workspace == "" && d.Cwd == "" && d.HasRelativePath():
		e.note("its relative paths will start at %s", e.source.Target)
	}
}

// changesFolder reports whether relative paths are known to start elsewhere after the import.
func (s Source) changesFolder() bool { return s.Workspace != "" && s.Workspace != s.Target }

// translatePlaceholders rewrites a text from its client's syntax into that of MCP Desk.
func (e *entry) translatePlaceholders(text string) string {
	source := e.source
	client, err := clientfile.Find(source.Client)
	switch {
	case source.Client == "gemini":
		text = bareVariable.ReplaceAllString(text, "$${$1}")
	case source.Client == "opencode":
		text = braceVariable.ReplaceAllString(text, "$${env:$1}")
		if strings.Contains(text, "{file:") {
			e.note("{file:…} has no counterpart; replace it with ${input:…}")
		}
	case err == nil && client.Variable == "":
		// This client has no placeholders, so the server got the text as it is.
		return secret.Escape(text)
	}
	if scriptVariable.MatchString(text) {
		e.note("${process.env.NAME} is taken as ${env:NAME}")
		text = scriptVariable.ReplaceAllString(text, "$${env:$1}")
	}
	return secret.Rewrite(text, secret.Escape, func(p secret.Placeholder) string {
		switch {
		case p.Kind == "workspaceFolder" && source.changesFolder():
			return secret.Escape(source.Workspace)
		case p.Kind == "workspaceFolder" && source.Workspace == "":
			e.note("${workspaceFolder} now means %s", source.Target)
		case p.Kind == "unknown":
			e.note("%s has no value here; replace it", p.Text)
		}
		return p.Text
	})
}

// anchorPaths makes the relative paths start at the source's folder.
func (e *entry) anchorPaths() {
	d := &e.Draft
	workspace := secret.Escape(e.source.Workspace)
	anchored := func(path string) string {
		isAbsolute := filepath.IsAbs(path) || windowsPath.MatchString(path)
		if isAbsolute || strings.HasPrefix(path, "~") || strings.HasPrefix(path, "${") {
			return path
		}
		return filepath.Join(workspace, path)
	}
	for i, setting := range d.More {
		d.More[i].Value = movePaths(setting, func(path string) string {
			return anchored(strings.ReplaceAll(path, "${workspaceFolder}", workspace))
		})
	}
	if d.Transport != config.Stdio {
		return
	}
	if d.EnvFile != "" {
		d.EnvFile = anchored(d.EnvFile)
	}
	if d.Cwd != "" || d.NeedsItsFolder() {
		d.Cwd = anchored(cmp.Or(d.Cwd, "."))
	}
}

// movePaths returns one of MCP Desk's own settings with the paths in it changed.
func movePaths(setting config.Pair, move func(string) string) string {
	moveAll := func(text string) string { return string(jsonc.MapStrings([]byte(text), move)) }
	if setting.Key == "roots" || setting.Key == "caFile" {
		return moveAll(setting.Value)
	}
	if setting.Key != "tools" {
		return setting.Value
	}
	editor := jsonc.NewEditor([]byte(setting.Value))
	for _, rule := range jsonc.Members(editor.Get()) {
		for _, argument := range jsonc.Members(jsonc.Find(&rule.Value, "paths")) {
			editor.Set(jsonc.Raw(moveAll(jsonc.Compact(&argument.Value))), jsonc.Key(rule), "paths", jsonc.Key(argument))
		}
	}
	text, _ := editor.Text() // strings were replaced with strings
	return string(text)
}
