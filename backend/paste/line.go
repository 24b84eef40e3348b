package paste

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
)

var (
	clientLine     = regexp.MustCompile(`\b(claude|codex|gemini) +mcp +add\b`)
	continuation   = regexp.MustCompile("[ \t][\\\\^`][ \t]*\r?\n")
	driveLetter    = regexp.MustCompile(`\b[A-Za-z]:\\`)
	assignment     = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	shellSyntax    = regexp.MustCompile(`'[^']*'|\\.|\$[A-Za-z_]\w*|\$\(| #[^"']*$|` + "`")
	shellOperators = []string{"&&", "||", "|", ";", ">", "<"}
	localAddress   = regexp.MustCompile(`^(localhost|127\.0\.0\.1):\d+(/\S*)?$`)
)

// readLines reads a URL, a command line, or any number of a client's "mcp add" lines.
func readLines(source Source) (Found, error) {
	var lines []string
	for line := range strings.Lines(continuation.ReplaceAllString(source.Text, " ")) {
		line = strings.Trim(strings.TrimSpace(line), "`")
		line = strings.TrimPrefix(line, "$ ")
		line = strings.TrimPrefix(line, "> ")
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	if slices.ContainsFunc(lines, clientLine.MatchString) {
		lines = slices.DeleteFunc(lines, func(line string) bool { return !clientLine.MatchString(line) })
	} else if len(lines) != 1 {
		return Found{}, fault.New(fault.Usage, "this is neither JSON nor TOML, and as a command it has %d lines", len(lines)).
			WithHint(hintGiveOneLine())
	}
	var found Found
	for _, line := range lines {
		server, err := readLine(line, source)
		if err != nil {
			return Found{}, err
		}
		found.Servers = append(found.Servers, server)
	}
	return found, nil
}

func isURL(word string) bool {
	return strings.HasPrefix(word, "http://") || strings.HasPrefix(word, "https://")
}

func readLine(line string, source Source) (Server, error) {
	e := &entry{source: Source{Target: source.Target}}
	if name, settings := installLink(line); settings != "" {
		return readServerJSON(name, settings, e.source)
	}
	words, err := splitLine(line)
	if err != nil {
		return Server{}, err
	}
	d := &e.Draft
	mcpAt := slices.Index(words, "mcp")
	addMCPAt := slices.Index(words, "--add-mcp")
	switch {
	case clientLine.MatchString(line) && mcpAt >= 0 && mcpAt+1 < len(words):
		subcommand := words[mcpAt+1]
		words = e.readOptions(words[mcpAt+2:])
		if subcommand == "add-json" && len(words) == 1 {
			return readServerJSON(d.Name, words[0], e.source)
		}
	case addMCPAt >= 0 && addMCPAt+1 < len(words):
		return readServerJSON("", words[addMCPAt+1], e.source)
	case isProse(words):
		return Server{}, fault.New(fault.Usage, "this is neither settings, nor a URL, nor a command that this computer has").
			WithHint(hintGiveCommandOrURL())
	}
	for ; len(words) > 1 && (assignment.MatchString(words[0]) || words[0] == "env"); words = words[1:] {
		if words[0] != "env" {
			e.addVariable(words[0])
		}
	}
	if len(words) == 1 && isURL(words[0]) {
		d.URL.Text = words[0]
	} else if len(words) > 0 {
		d.Command = words[0]
		d.Args = config.Values(words[1:])
	}
	e.readTransport(d.Transport)
	e.translate()
	d.Name = cmp.Or(d.Name, guessName(*d))
	return e.Server, nil
}

// splitLine returns the words of a command line, as a shell would find them. A URL alone is one word.
func splitLine(line string) ([]string, error) {
	address := strings.Trim(line, "<>")
	if localAddress.MatchString(address) {
		line = shellquote.Join("http://" + address)
	} else if isURL(address) && !strings.Contains(line, " ") {
		line = shellquote.Join(address)
	} else if driveLetter.MatchString(line) {
		line = strings.ReplaceAll(line, `\`, `\\`) // in a Windows path a backslash escapes nothing
	}
	runsCommand := false
	line = shellSyntax.ReplaceAllStringFunc(line, func(match string) string {
		switch {
		case match == "$(" || match == "`":
			runsCommand = true
		case match[0] == '$':
			// What the shell would have filled in is filled in at launch.
			return "${env:" + match[1:] + "}"
		case match[0] == ' ':
			return "" // a comment
		}
		return match
	})
	if runsCommand {
		return nil, fault.New(fault.Usage, "the line has the shell run another command, but a server is started without a shell").
			WithHint(hintWriteOutResult())
	}
	words, err := shellquote.Split(line)
	if err != nil {
		return nil, fault.New(fault.Usage, "cannot read the command line: %w", err).WithHint(hintCheckQuotes())
	}
	if i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(shellOperators, word) }); i >= 0 {
		return nil, fault.New(fault.Usage, "the line uses the shell's %s, but a server is started without a shell", words[i]).
			WithHint(hintGiveOnlyCommand())
	}
	return words, nil
}

func readServerJSON(name, settings string, source Source) (Server, error) {
	top, err := jsonc.Parse([]byte(settings))
	if err != nil {
		return Server{}, err
	}
	own, _ := jsonc.Scalar(jsonc.Find(&top, "name"))
	return readServer(cmp.Or(name, own), &top, source), nil
}

// installLink returns what the address behind an "Add to Cursor" or "Install in VS Code" button holds.
func installLink(line string) (name, settings string) {
	address, query, _ := strings.Cut(line, "?")
	if !strings.HasSuffix(address, "mcp/install") && !strings.HasSuffix(address, "/install-mcp") {
		return "", ""
	}
	values, _ := url.ParseQuery(query) // VS Code's own link has JSON in place of parameters
	settings = values.Get("config")
	if settings == "" {
		settings, _ = url.QueryUnescape(query)
	} else if decoded, err := base64.StdEncoding.DecodeString(strings.ReplaceAll(settings, " ", "+")); err == nil {
		settings = string(decoded)
	}
	return values.Get("name"), settings
}

// isProse reports whether words are more likely a sentence than a command.
func isProse(words []string) bool {
	if len(words) == 0 {
		return false
	}
	withoutFullStop := strings.TrimRight(strings.Join(words, " "), ".")
	if config.IsInterpreter(words[0]) || strings.ContainsAny(withoutFullStop, `-_/\.@=`) {
		// It looks technical. Only an address that is not HTTP is of no use.
		return strings.Contains(words[0], "://") && !isURL(words[0])
	}
	_, err := exec.LookPath(words[0])
	return err != nil
}

// readOptions takes the name and the options of an "mcp add", and returns the command or the URL.
func (e *entry) readOptions(words []string) (rest []string) {
	d := &e.Draft
	for len(words) > 0 {
		word := words[0]
		flag, value, joined := strings.Cut(word, "=")
		words = words[1:]
		switch {
		case word == "--":
			return append(rest, words...)
		case !strings.HasPrefix(word, "-") && d.Name == "":
			d.Name = word
			continue
		// Options can follow a URL, but what follows a command is its own.
		case !strings.HasPrefix(word, "-") && isURL(word):
			rest = append(rest, word)
			continue
		case !strings.HasPrefix(word, "-"):
			return slices.DeleteFunc(append([]string{word}, words...), func(w string) bool { return w == "--" })
		case flag == "--trust" || flag == "--client-secret":
			e.note("not carried over: %s", flag)
			continue
		case !joined && len(words) > 0:
			value = words[0]
			words = words[1:]
		}
		switch flag {
		case "-e", "--env":
			e.addVariable(value)
			// One option can be followed by several variables.
			for len(words) > 0 && assignment.MatchString(words[0]) {
				e.addVariable(words[0])
				words = words[1:]
			}
		case "-H", "--header":
			name, text, _ := strings.Cut(value, ":")
			d.Headers = append(d.Headers, config.Value{Key: name, Text: strings.TrimSpace(text)})
		case "--bearer-token-env-var":
			d.Headers = append(d.Headers, config.Value{Key: "Authorization", Text: "Bearer ${env:" + value + "}"})
		case "-t", "--transport":
			d.Transport = value
		case "--url":
			rest = append(rest, value)
		case "-s", "--scope":
		default:
			e.note("not carried over: %s", flag)
		}
	}
	return rest
}

// addVariable takes a NAME=value.
func (e *entry) addVariable(word string) {
	name, value, _ := strings.Cut(word, "=")
	e.Draft.Env = append(e.Draft.Env, config.Value{Key: name, Text: value})
}
