package paste

import (
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"mcpdesk/backend/jsonc"
)

// readRules reads the client's lists of enabled and disabled tools.
func (e *entry) readRules() {
	enabled := e.list("enabled_tools", "includeTools")
	disabled := e.list("disabled_tools", "excludeTools", "disabledTools")
	// GitHub Copilot lists the enabled tools under "tools", where other programs keep other things.
	tools := jsonc.Elements(e.values["tools"])
	isNotName := func(v hujson.Value) bool { return v.Value.Kind() != '"' }
	if enabled == nil && !e.source.Live && len(tools) > 0 && !slices.ContainsFunc(tools, isNotName) {
		enabled = e.list("tools")
	}
	e.setRules(enabled, disabled)
}

// setRules turns lists of tools into rules. If none is listed as enabled, all are.
func (e *entry) setRules(enabled, disabled []string) {
	if slices.Contains(enabled, "*") {
		enabled = nil
	}
	access := map[string]string{}
	for _, tool := range enabled {
		access["*"] = "deny"
		access[tool] = "allow"
	}
	for _, tool := range disabled {
		access[tool] = "deny"
	}
	var rules []string
	for _, tool := range slices.Sorted(maps.Keys(access)) {
		rules = append(rules, jsonc.Quote(tool)+`: {"access": "`+access[tool]+`"}`)
	}
	if rules != nil {
		e.setOption("tools", "{"+strings.Join(rules, ", ")+"}")
	}
}
