package paste

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/config"
	"mcpdesk/backend/jsonc"
)

func readServer(name string, v *hujson.Value, source Source) Server {
	e := &entry{source: source, values: map[string]*hujson.Value{}}
	e.add(v)
	if v.Value.Kind() != '{' {
		e.refuse("it is not an object")
	}
	d := &e.Draft
	d.Name = name
	d.Disabled = e.text("disabled") == "true" || e.text("enabled") == "false"
	e.readConnection()
	e.readRules()
	e.translate()
	for _, h := range e.pairs("env_http_headers") {
		d.Headers = append(d.Headers, config.Value{Key: h.Key, Text: "${env:" + h.Text + "}"})
	}
	if variable := e.text("bearer_token_env_var"); variable != "" {
		d.Headers = append(d.Headers, config.Value{Key: "Authorization", Text: "Bearer ${env:" + variable + "}"})
	}
	e.readTimeout()
	if d.Name == "" {
		d.Name = guessName(*d)
	}
	e.take("name")
	e.noteUnreadKeys()
	return e.Server
}

// readConnection reads the transport, with the command or the URL and what goes with it.
func (e *entry) readConnection() {
	d := &e.Draft
	namedClient := e.source.Client
	kind := cmp.Or(e.text("transport"), e.text("type"))
	// Only Gemini CLI has this key.
	if e.values["httpUrl"] != nil {
		kind = cmp.Or(kind, config.HTTP)
		e.source.Client = cmp.Or(namedClient, "gemini")
	}
	d.URL.Text = e.text("httpUrl", "url", "serverUrl", "baseUrl")
	// Only opencode has the command and its arguments in one list.
	if command := e.values["command"]; command != nil && command.Value.Kind() == '[' {
		e.source.Client = cmp.Or(namedClient, "opencode")
		words := e.list("command")
		if len(words) > 0 {
			d.Command = words[0]
			words = words[1:]
		}
		d.Args = config.Values(words)
	} else {
		d.Command = e.text("command", "path")
	}
	e.readTransport(kind)
	if d.Transport != config.Stdio {
		d.Headers = e.pairs("headers", "http_headers")
		return
	}
	d.Args = append(d.Args, config.Values(e.list("args"))...)
	d.Env = e.pairs("env", "environment")
	d.Cwd = e.text("cwd")
	d.EnvFile = e.text("envFile")
	e.take("env_vars") // servers inherit the whole environment here
}

// noteUnreadKeys names the keys that were not carried over, except those that are empty or false.
func (e *entry) noteUnreadKeys() {
	unread := slices.DeleteFunc(e.keys, func(key string) bool {
		return e.values[key] == nil || slices.Contains([]string{"[]", "{}", "false", `""`}, jsonc.Compact(e.values[key]))
	})
	if len(unread) > 0 {
		e.note("not carried over: %s", strings.Join(unread, ", "))
	}
}

func (e *entry) readTransport(kind string) {
	d := &e.Draft
	d.Transport = config.Transport(strings.ReplaceAll(kind, "_", "-"))
	switch {
	case d.Command == "" && d.URL.Text == "":
		e.refuse(`it has neither a "command" nor a "url"`)
	case d.Transport != "":
	case kind != "" && kind != "local" && kind != "remote":
		e.refuse("MCP Desk does not speak the transport %q", kind)
	case d.URL.Text == "" || kind == "local":
		d.Transport = config.Stdio
	case e.source.Client == "cline":
		d.Transport = config.SSE
	default:
		d.Transport = config.GuessTransport(d.URL.Text)
	}
}

func (e *entry) readTimeout() {
	var longest time.Duration
	for _, key := range []string{"startup_timeout_sec", "tool_timeout_sec", "timeout"} {
		number, err := strconv.ParseFloat(jsonc.Compact(e.values[key]), 64)
		if err == nil && number > 0 && number < 1e9 {
			longest = max(longest, e.duration(key, number))
			e.take(key)
		}
	}
	if longest > 0 {
		e.Draft.Timeout = fmt.Sprintf("%gs", longest.Seconds())
	}
}

// duration returns the time that the number under a timeout's key stands for.
func (e *entry) duration(key string, number float64) time.Duration {
	in := func(unit time.Duration) time.Duration { return time.Duration(number * float64(unit)) }
	if strings.HasSuffix(key, "_sec") {
		return in(time.Second)
	}
	if client, _ := clientfile.Find(e.source.Client); client.TimeoutUnit != 0 {
		return in(client.TimeoutUnit)
	}
	// Without knowing the client, only the size tells seconds from milliseconds.
	guess := in(time.Second)
	if number >= 1000 {
		guess = in(time.Millisecond)
	}
	e.note("the timeout %g is taken as %s", number, guess)
	return guess
}

// readRules turns the client's lists of enabled and disabled tools into rules, and copies MCP Desk's own settings.
func (e *entry) readRules() {
	var rules []string
	rule := func(tool, access string) { rules = append(rules, jsonc.Quote(tool)+`: {"access": "`+access+`"}`) }
	enabled := e.list("enabled_tools", "includeTools")
	disabled := e.list("disabled_tools", "excludeTools", "disabledTools")
	if enabled != nil {
		rule("*", "deny")
	}
	named := slices.Concat(enabled, disabled)
	slices.Sort(named)
	for _, tool := range slices.Compact(named) {
		if slices.Contains(disabled, tool) {
			rule(tool, "deny")
		} else {
			rule(tool, "allow")
		}
	}
	if rules != nil {
		e.Draft.More = append(e.Draft.More, config.Pair{Key: "tools", Value: "{" + strings.Join(rules, ", ") + "}"})
	}
	for _, m := range jsonc.Members(e.take("mcpdesk")) {
		e.Draft.More = append(e.Draft.More, config.Pair{Key: jsonc.Key(m), Value: jsonc.Compact(&m.Value)})
	}
}
