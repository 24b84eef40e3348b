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
	d, source := &e.Draft, e.source
	moves := source.Workspace != "" && source.Workspace != source.Target
	host, known := clientfile.Find(source.Host)
	d.EachText(func(text string) string {
		switch {
		case source.Host == "gemini":
			text = bareVariable.ReplaceAllString(text, "$${$1}")
		case source.Host == "opencode":
			if text = braceVariable.ReplaceAllString(text, "$${env:$1}"); strings.Contains(text, "{file:") {
				e.note("{file:…} has no counterpart; replace it with ${input:…}")
			}
		case known == nil && host.Variable == "":
			// This client has no placeholders, so the server got the text as it is.
			return secret.Escape(text)
		}
		if scriptVariable.MatchString(text) {
			e.note("${process.env.NAME} is taken as ${env:NAME}")
			text = scriptVariable.ReplaceAllString(text, "$${env:$1}")
		}
		return secret.Rewrite(text, secret.Escape, func(p secret.Placeholder) string {
			switch {
			case p.Kind == "workspaceFolder" && moves:
				return secret.Escape(source.Workspace)
			case p.Kind == "workspaceFolder" && source.Workspace == "":
				e.note("${workspaceFolder} now means %s", source.Target)
			case p.Kind == "unknown":
				e.note("%s has no value here; replace it", p.Text)
			}
			return p.Text
		})
	})
	if !moves {
		if d.Transport == config.Stdio && source.Workspace == "" && d.Cwd == "" && d.HasRelativePath() {
			e.note("its relative paths will start at %s", source.Target)
		}
		return
	}
	anchored := func(path string) string {
		if filepath.IsAbs(path) || windowsPath.MatchString(path) || strings.HasPrefix(path, "~") || strings.HasPrefix(path, "${") {
			return path
		}
		return filepath.Join(secret.Escape(source.Workspace), path)
	}
	for i, setting := range d.More {
		d.More[i].Value = movePaths(setting, func(path string) string {
			return anchored(strings.ReplaceAll(path, "${workspaceFolder}", secret.Escape(source.Workspace)))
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

// movePaths returns one of our own settings with the paths in it changed.
func movePaths(setting config.Pair, move func(string) string) string {
	all := func(text string) string { return string(jsonc.MapStrings([]byte(text), move)) }
	if setting.Key == "roots" || setting.Key == "caFile" {
		return all(setting.Value)
	} else if setting.Key != "tools" {
		return setting.Value
	}
	editor := jsonc.NewEditor([]byte(setting.Value))
	for _, rule := range jsonc.Members(editor.Get()) {
		for _, argument := range jsonc.Members(jsonc.Find(&rule.Value, "paths")) {
			editor.Set(jsonc.Raw(all(jsonc.Compact(&argument.Value))), jsonc.Key(rule), "paths", jsonc.Key(argument))
		}
	}
	text, _ := editor.Text() // strings were replaced with strings
	return string(text)
}
