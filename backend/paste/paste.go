// Package paste finds servers in whatever people have: a client's file, a part of a README, a command line or a URL.
package paste

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/store"
)

// Source is a text, with what is known of where it is from.
type Source struct {
	Text string
	// Host is the id of the client that it is from, if known.
	Host string
	// Workspace is where its relative paths start, and Target where they will. The first is empty if unknown.
	Workspace, Target string
}

// Server is one that was found.
type Server struct {
	Draft config.Draft
	// Notes say what could not be carried over, or was changed on the way.
	Notes []string
	// Err says why it cannot be imported.
	Err *fault.Error
	// Path is where it stands in a client's file.
	Path []string
}

// Found is all that a text holds.
type Found struct {
	Servers []Server
	Inputs  []config.Input
}

var (
	fenced    = regexp.MustCompile("(?ms)^[ \t>]*(?:```|~~~)[^\n]*\n(.*?)^[ \t>]*(?:```|~~~)")
	tomlTable = regexp.MustCompile(`(?m)^\s*(\[[\w."'-]+\]\s*(#.*)?$|mcp_servers\s*[.=]|\w+\s+=\s+["\[{])`)
)

// Read fails, with the cause, if the text holds no server at all.
func Read(source Source) (Found, error) {
	if len(source.Text) > store.MaxSize {
		return Found{}, fault.New(fault.TooLarge, "the text is larger than %d MiB, which is the limit", store.MaxSize>>20)
	}
	blocks := fenced.FindAllStringSubmatch(source.Text, -1)
	if blocks == nil {
		return read(source)
	}
	// A README shows the same server in several forms. Settings say more than a command line.
	var best Found
	var failure error
	for _, block := range blocks {
		source.Text = block[1]
		found, err := read(source)
		if err == nil && isSettings(block[1]) {
			return found, nil
		}
		if failure = cmp.Or(failure, err); err == nil && (best.Servers == nil || clientLine.MatchString(block[1])) {
			best = found
		}
	}
	if best.Servers == nil {
		return best, failure
	}
	return best, nil
}

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && !tomlTable.MatchString(text) &&
		(strings.ContainsAny(text[:1], "{[") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") || jsonMember.MatchString(text))
}

// loneServer is a TOML table's body without its header.
var loneServer = regexp.MustCompile(`\A(\s*#.*)*\s*(command|url)\s*=`)

// mangledPath is a Windows path that is valid JSON by chance, as "C:\new" is.
var mangledPath = regexp.MustCompile(`"[A-Za-z]:\\[bfnrt]`)

var jsonMember = regexp.MustCompile(`^["“][^\n"”]*["”]\s*:`)

func isSettings(text string) bool { return isJSON(text) || tomlTable.MatchString(text) }

func read(source Source) (Found, error) {
	text := []byte(source.Text)
	switch {
	case strings.TrimSpace(source.Text) == "":
		return Found{}, fault.New(fault.Usage, "there is nothing to import").WithHint("give a client's settings, a command line or a URL")
	case isJSON(source.Text):
	case tomlTable.MatchString(source.Text):
		var err error
		if text, err = clientfile.TOMLAsJSON(text); err != nil {
			return Found{}, err
		}
		if source.Host = "codex"; !strings.Contains(source.Text, "mcp_servers") && loneServer.MatchString(source.Text) {
			text, err = clientfile.TOMLAsJSON([]byte(`[mcp_servers.""]` + "\n" + source.Text))
		}
		if err != nil {
			return Found{}, err
		}
	default:
		return readLines(source)
	}
	top, note, err := parse(string(text))
	if err != nil {
		return Found{}, err
	}
	found, err := readSettings(&top, source)
	for i := range found.Servers {
		if note != "" {
			found.Servers[i].Notes = append(found.Servers[i].Notes, note)
		}
	}
	return found, err
}

// ellipsis is how a README says that there can be more.
var ellipsis = regexp.MustCompile(`(?m)^\s*(\.\.\.|…),?\s*$`)

// parse takes a fragment without its outer braces, and mends what copying does to JSON.
func parse(text string) (top hujson.Value, note string, err error) {
	text = ellipsis.ReplaceAllString(text, "")
	if body := strings.TrimSpace(text); jsonMember.MatchString(body) {
		text = "{" + text + "\n}"
	} else if strings.HasSuffix(body, "},") {
		text = strings.TrimSuffix(body, ",")
	}
	var fixes []string
	for range 500 {
		top, err = jsonc.Parse([]byte(text))
		if at := mangledPath.FindStringIndex(text); err == nil && at != nil {
			err = jsonc.DoubleBackslashes(jsonc.ErrorAt([]byte(text), at[0], "a backslash in a path must be doubled"), []byte(text), at[0])
		}
		if err == nil || fault.From(err).Fix == "" {
			break
		}
		text, fixes = fault.From(err).Mend(text), append(fixes, strings.ToLower(fault.From(err).Fix))
	}
	if slices.Sort(fixes); len(fixes) > 0 {
		note = "the text was mended first: " + strings.Join(slices.Compact(fixes), ", ")
	}
	if err != nil {
		err = fault.From(err).WithHint("correct the text at that place")
	}
	return top, note, err
}

// places are where the clients keep servers, with the client that a place gives away.
var places = []struct {
	path []string
	host string
}{
	{[]string{"mcpServers"}, ""}, {[]string{"servers"}, "vscode"}, {[]string{"context_servers"}, "zed"},
	{[]string{"mcp_servers"}, ""}, {[]string{"mcp", "servers"}, ""}, {[]string{"mcp"}, "opencode"},
}

func readSettings(top *hujson.Value, source Source) (Found, error) {
	var found Found
	collect := func(list *hujson.Value, source Source, path ...string) {
		for _, m := range jsonc.Members(list) {
			if name := jsonc.Key(m); name != "servers" && name != "inputs" || !slices.Equal(path, []string{"mcp"}) {
				server := readServer(name, &m.Value, source)
				server.Path = append(slices.Clone(path), name)
				found.Servers = append(found.Servers, server)
			}
		}
		for _, v := range jsonc.Elements(list) {
			name, _ := jsonc.Scalar(jsonc.Find(&v, "name"))
			found.Servers = append(found.Servers, readServer(name, &v, source))
		}
	}
	var emptyPlace string
	for _, place := range places {
		if list := jsonc.Find(top, place.path...); list != nil {
			at := source
			at.Host, emptyPlace = cmp.Or(source.Host, place.host), strings.Join(place.path, ".")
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
	case emptyPlace != "":
		return found, fault.New(fault.Usage, "%q holds no server", emptyPlace).WithHint("one that is commented out is not read")
	case isServer(top):
		name, _ := jsonc.Scalar(jsonc.Find(top, "name"))
		found.Servers = []Server{readServer(name, top, source)}
	case slices.ContainsFunc(jsonc.Elements(top), func(v hujson.Value) bool { return isServer(&v) }),
		slices.ContainsFunc(jsonc.Members(top), func(m hujson.ObjectMember) bool { return isServer(&m.Value) }):
		collect(top, source)
	default:
		return found, fault.New(fault.Usage, "these settings hold no MCP server").
			WithHint(`servers stand under "mcpServers", "servers", "context_servers", "mcp_servers" or "mcp"`)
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
