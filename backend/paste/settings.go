package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

// places are where the clients keep servers. A place that only one client uses names that client.
var places = []struct {
	path   []string
	client string
}{
	{[]string{"mcpServers"}, ""},
	{[]string{"servers"}, "vscode"},
	{[]string{"context_servers"}, "zed"},
	{[]string{"mcp_servers"}, ""},
	{[]string{"mcp", "servers"}, ""},
	{[]string{"mcp"}, "opencode"},
}

func readSettings(top *hujson.Value, source Source) (Found, error) {
	var found Found
	collect := func(list *hujson.Value, source Source, path ...string) {
		for _, m := range jsonc.Members(list) {
			name := jsonc.Key(m)
			if slices.Equal(path, []string{"mcp"}) && (name == "servers" || name == "inputs") {
				continue // these are lists of their own, not servers
			}
			server := readServer(name, &m.Value, source)
			server.Path = append(slices.Clone(path), name)
			found.Servers = append(found.Servers, server)
		}
		for _, v := range jsonc.Elements(list) {
			name, _ := jsonc.Scalar(jsonc.Find(&v, "name"))
			found.Servers = append(found.Servers, readServer(name, &v, source))
		}
	}
	var lastPlace string
	for _, place := range places {
		if list := jsonc.Find(top, place.path...); list != nil {
			at := source
			at.Client = cmp.Or(source.Client, place.client)
			lastPlace = strings.Join(place.path, ".")
			collect(list, at, place.path...)
		}
	}
	// Claude Code keeps servers for single projects in the user's file.
	for _, project := range jsonc.Members(jsonc.Find(top, "projects")) {
		at := source
		at.Workspace = jsonc.Key(project)
		collect(jsonc.Find(&project.Value, "mcpServers"), at, "projects", at.Workspace, "mcpServers")
	}
	switch {
	case len(found.Servers) > 0:
	case lastPlace != "":
		return found, fault.New(fault.Usage, "%q holds no server", lastPlace).WithHint(hintCommentedOut())
	case isServer(top):
		name, _ := jsonc.Scalar(jsonc.Find(top, "name"))
		found.Servers = []Server{readServer(name, top, source)}
	case slices.ContainsFunc(jsonc.Elements(top), func(v hujson.Value) bool { return isServer(&v) }),
		slices.ContainsFunc(jsonc.Members(top), func(m hujson.ObjectMember) bool { return isServer(&m.Value) }):
		collect(top, source)
	default:
		return found, fault.New(fault.Usage, "these settings hold no MCP server").
			WithHint(hintServerKeys())
	}
	for _, inputs := range []*hujson.Value{jsonc.Find(top, "inputs"), jsonc.Find(top, "mcp", "inputs")} {
		found.Inputs = append(found.Inputs, config.ReadInputs(inputs)...)
	}
	return found, nil
}

func isServer(v *hujson.Value) bool {
	return slices.ContainsFunc([]string{"command", "url", "serverUrl", "httpUrl"}, func(key string) bool {
		return jsonc.Find(v, key) != nil || jsonc.Find(v, "transport", key) != nil
	})
}
