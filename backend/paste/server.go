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
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

// entry is a server in some client's words. Reading a key takes it out, so that what is left was not carried over.
type entry struct {
	Server
	source Source
	keys   []string
	values map[string]*hujson.Value
}

func (e *entry) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(e.Notes, text) {
		e.Notes = append(e.Notes, text)
	}
}

func (e *entry) refuse(format string, args ...any) {
	if e.Err == nil {
		e.Err = fault.New(fault.EntryInvalid, format, args...).WithHint("correct it where it comes from, or add it by hand")
	}
}

func (e *entry) add(v *hujson.Value) {
	for _, m := range jsonc.Members(v) {
		key := jsonc.Key(m)
		switch {
		// Some programs nest the transport's settings, and Zed once nested the command's.
		case (key == "transport" || key == "command") && m.Value.Value.Kind() == '{':
			e.add(&m.Value)
		case e.values[key] != nil:
			e.refuse("%q stands twice", key)
		case m.Value.Value.Kind() != 'n':
			e.keys, e.values[key] = append(e.keys, key), &m.Value
		}
	}
}

func (e *entry) take(keys ...string) *hujson.Value {
	for _, key := range keys {
		if v := e.values[key]; v != nil {
			delete(e.values, key)
			return v
		}
	}
	return nil
}

func (e *entry) scalar(v *hujson.Value, what string) string {
	text, ok := jsonc.Scalar(v)
	if v != nil && !ok {
		e.refuse("%s is not text", what)
	}
	return text
}

func (e *entry) text(keys ...string) string { return e.scalar(e.take(keys...), strconv.Quote(keys[0])) }

func (e *entry) list(keys ...string) []string {
	v := e.take(keys...)
	if v != nil && v.Value.Kind() != '[' {
		e.refuse("%q is not a list", keys[0])
	}
	var list []string
	for _, item := range jsonc.Elements(v) {
		list = append(list, e.scalar(&item, "an item of "+strconv.Quote(keys[0])))
	}
	return list
}

func (e *entry) pairs(keys ...string) []config.Value {
	v := e.take(keys...)
	if v != nil && v.Value.Kind() != '{' {
		e.refuse("%q is not an object", keys[0])
	}
	var list []config.Value
	for _, m := range jsonc.Members(v) {
		if m.Value.Value.Kind() != 'n' {
			list = append(list, config.Value{Key: jsonc.Key(m), Text: e.scalar(&m.Value, jsonc.Key(m))})
		}
	}
	return list
}

func readServer(name string, v *hujson.Value, source Source) Server {
	e := &entry{source: source, values: map[string]*hujson.Value{}}
	if e.add(v); v.Value.Kind() != '{' {
		e.refuse("it is not an object")
	}
	d := &e.Draft
	d.Name, d.Disabled = name, e.text("disabled") == "true" || e.text("enabled") == "false"
	kind := e.text("transport")
	kind = cmp.Or(kind, e.text("type"))
	if e.values["httpUrl"] != nil {
		kind, e.source.Host = cmp.Or(kind, config.HTTP), cmp.Or(source.Host, "gemini")
	}
	d.URL.Text = e.text("httpUrl", "url", "serverUrl", "baseUrl")
	if command := e.values["command"]; command != nil && command.Value.Kind() == '[' {
		words := append(e.list("command"), "")
		d.Command, d.Args, e.source.Host = words[0], config.Values(words[1:max(1, len(words)-1)]), cmp.Or(source.Host, "opencode")
	} else {
		d.Command = e.text("command", "path")
	}
	e.readTransport(kind)
	if d.Transport == config.Stdio {
		d.Args, d.Env = append(d.Args, config.Values(e.list("args"))...), e.pairs("env", "environment")
		d.Cwd, d.EnvFile = e.text("cwd"), e.text("envFile")
		e.take("env_vars") // servers inherit the whole environment here
	} else {
		d.Headers = e.pairs("headers", "http_headers")
	}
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
	left := slices.DeleteFunc(e.keys, func(key string) bool {
		return e.values[key] == nil || slices.Contains([]string{"[]", "{}", "false", `""`}, jsonc.Compact(e.values[key]))
	})
	if len(left) > 0 {
		e.note("not carried over: %s", strings.Join(left, ", "))
	}
	return e.Server
}

func (e *entry) readTransport(kind string) {
	d := &e.Draft
	switch d.Transport = config.Transport(strings.ReplaceAll(kind, "_", "-")); {
	case d.Command == "" && d.URL.Text == "":
		e.refuse(`it has neither a "command" nor a "url"`)
	case d.Transport != "":
	case kind != "" && kind != "local" && kind != "remote":
		e.refuse("MCP Desk does not speak the transport %q", kind)
	case d.URL.Text == "" || kind == "local":
		d.Transport = config.Stdio
	case e.source.Host == "cline":
		d.Transport = config.SSE
	default:
		d.Transport = config.GuessTransport(d.URL.Text)
	}
}

func (e *entry) readTimeout() {
	var longest time.Duration
	for _, key := range []string{"startup_timeout_sec", "tool_timeout_sec", "timeout"} {
		if number, err := strconv.ParseFloat(jsonc.Compact(e.values[key]), 64); err == nil && number > 0 && number < 1e9 {
			unit := time.Second
			if host, _ := clientfile.Find(e.source.Host); key == "timeout" {
				if unit = host.TimeoutUnit; unit == 0 {
					// Without knowing the client, only the size tells seconds from milliseconds.
					unit = map[bool]time.Duration{true: time.Millisecond, false: time.Second}[number >= 1000]
					e.note("the timeout %g is taken as %s", number, time.Duration(number*float64(unit)))
				}
			}
			longest = max(longest, time.Duration(number*float64(unit)))
			e.take(key)
		}
	}
	if longest > 0 {
		e.Draft.Timeout = fmt.Sprintf("%gs", longest.Seconds())
	}
}

// readRules keeps tools off that were off, and all of our own settings.
func (e *entry) readRules() {
	var rules []string
	rule := func(tool, access string) { rules = append(rules, jsonc.Quote(tool)+`: {"access": "`+access+`"}`) }
	only, never := e.list("enabled_tools", "includeTools"), e.list("disabled_tools", "excludeTools", "disabledTools")
	if only != nil {
		rule("*", "deny")
	}
	for _, tool := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(only, never)))) {
		rule(tool, map[bool]string{true: "deny", false: "allow"}[slices.Contains(never, tool)])
	}
	if rules != nil {
		e.Draft.More = append(e.Draft.More, config.Pair{Key: "tools", Value: "{" + strings.Join(rules, ", ") + "}"})
	}
	for _, m := range jsonc.Members(e.take("mcpdesk")) {
		e.Draft.More = append(e.Draft.More, config.Pair{Key: jsonc.Key(m), Value: jsonc.Compact(&m.Value)})
	}
}
