package doctor

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/store"
	"mcpdesk/backend/transport"
)

func examineProcess(c Case) finding {
	if c.Err.Code == fault.CommandNotFound {
		if found := splitCommand(c); found.fix != nil {
			return found
		}
		return findElsewhere(c)
	}
	output := append(slices.Clone(c.Err.Stderr), strings.Split(c.Err.Detail, "\n")...)
	if names := missingVariables(output, c.Spec); names != nil {
		listed := phrase.And(phrase.Each(names))
		return finding{
			cause:  phrase.New("cause.variables", "Its last lines name a variable that this server's settings lack: %s.", listed),
			advice: phrase.New("advice.variables", `add %s under "env", as ${input:…} if it is a secret`, listed),
			fix: newFix(phrase.New("fix.variables", "Add %s", listed), func(d *config.Draft, input func(string) string) {
				d.Env = slices.DeleteFunc(d.Env, func(v config.Value) bool { return slices.Contains(names, v.Key) })
				for _, name := range names {
					d.Env = append(d.Env, config.Value{Key: name, Text: input(name)})
				}
			}),
		}
	}
	if found := splitArguments(c); found.fix != nil {
		return found
	}
	return readOutput(strings.Join(output, "\n"), c.Err.Code)
}

// splitArguments handles all the arguments in one item.
func splitArguments(c Case) finding {
	if len(c.Spec.Args) != 1 {
		return finding{}
	}
	words, err := shellquote.Split(c.Entry.Args[0])
	exists := func(path string) bool {
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.Spec.Cwd, path)
		}
		_, err := os.Stat(path)
		return err == nil
	}
	if err != nil || len(words) < 2 || exists(c.Spec.Args[0]) || !strings.HasPrefix(words[0], "-") && !exists(words[0]) {
		return finding{}
	}
	return finding{cause: phrase.New("cause.joinedArguments", "Several arguments stand in one item, so the program gets them as one."),
		advice: phrase.New("advice.joinedArguments", `give each its own item in "args"`),
		fix:    newFix(phrase.New("fix.splitArguments", "Split the arguments"), func(d *config.Draft, _ func(string) string) { d.Args = config.Values(words) })}
}

var (
	missingFile    = regexp.MustCompile(`(?:Cannot find (?:module|package)|can't open file) '([^']+)'`)
	missingModule  = regexp.MustCompile(`No module named '?([\w.]+)`)
	missingPackage = regexp.MustCompile(`npm (?:ERR!|error) (?:code E)?404`)
	portTaken      = regexp.MustCompile(`EADDRINUSE|(?i)address already in use`)
	dockerDown     = regexp.MustCompile(`Cannot connect to the Docker daemon|docker daemon is not running`)
	servesHTTP     = regexp.MustCompile(`(?i)(?:listening|running|started) (?:on|at) (?:port \d+|https?://\S+)`)
)

// readOutput knows the last words of common programs.
func readOutput(text string, code fault.Code) finding {
	switch file, module := missingFile.FindStringSubmatch(text), missingModule.FindStringSubmatch(text); {
	case file != nil:
		return finding{cause: phrase.New("cause.missingFile", "The program cannot find %s.", file[1]),
			advice: phrase.New("advice.missingFile", `check the path in "args", which starts at "cwd", and that the server is built and its packages are installed`)}
	case module != nil:
		return finding{cause: phrase.New("cause.missingModule", "This Python lacks the module %s.", module[1]),
			advice: phrase.New("advice.missingModule", "install it, or make the Python of the server's virtual environment the command")}
	case missingPackage.MatchString(text):
		return finding{cause: phrase.New("cause.missingPackage", "npm has no package of that name."),
			advice: phrase.New("advice.missingPackage", `check its spelling in "args"`)}
	case portTaken.MatchString(text):
		return finding{cause: phrase.New("cause.portTaken", "A port that the server needs is taken."),
			advice: phrase.New("advice.portTaken", "end its other copy, or give it another port")}
	case dockerDown.MatchString(text):
		return finding{cause: phrase.New("cause.dockerDown", "Docker is not running."),
			advice: phrase.New("advice.dockerDown", "start Docker")}
	case code == fault.Timeout && servesHTTP.MatchString(text):
		return finding{cause: phrase.New("cause.servesHTTP", "The program serves HTTP, and does not answer on stdio."),
			advice: phrase.New("advice.servesHTTP", "pass its option for stdio, or start it yourself and add its URL as a remote server")}
	}
	return finding{}
}

var assignment = regexp.MustCompile(`^([A-Za-z_]\w*)=(.*)$`)

// splitCommand handles a whole command line in "command".
func splitCommand(c Case) finding {
	line := c.Entry.Command
	if strings.Contains(line, `:\`) {
		line = strings.ReplaceAll(line, `\`, `\\`) // in a Windows path a backslash escapes nothing
	}
	words, err := shellquote.Split(line)
	if err != nil || len(words) < 2 {
		return finding{}
	}
	if slices.ContainsFunc(words, func(word string) bool { return slices.Contains([]string{"&&", "||", "|", ";", ">", "<"}, word) }) {
		return finding{cause: phrase.New("cause.shellLine", `"command" holds a shell line, but no shell is involved.`),
			advice: phrase.New("advice.shellLine", `use "cwd" and "env", or run it with sh -c`),
			fix: newFix(phrase.New("fix.shellLine", "Run it with sh -c"), func(d *config.Draft, _ func(string) string) {
				d.Command, d.Args = "sh", append(config.Values([]string{"-c", c.Entry.Command + ` "$@"`, "sh"}), d.Args...)
			})}
	}
	var env []config.Value
	for ; len(words) > 1 && assignment.MatchString(words[0]); words = words[1:] {
		name, value, _ := strings.Cut(words[0], "=")
		env = append(env, config.Value{Key: name, Text: value})
	}
	// A path with a space in it is one program that is missing, not a command line.
	if _, err := os.Stat(words[0]); filepath.IsAbs(words[0]) && err != nil {
		return finding{}
	}
	return finding{
		cause:  phrase.New("cause.commandLine", `"command" holds a whole command line, so a program with that long name is looked for.`),
		advice: phrase.New("advice.commandLine", `split it: %q is the command, and the rest goes in "args"`, words[0]),
		fix: newFix(phrase.New("fix.splitCommand", "Split into command and arguments"), func(d *config.Draft, _ func(string) string) {
			d.Command, d.Args, d.Env = words[0], append(config.Values(words[1:]), d.Args...), append(d.Env, env...)
		}),
	}
}

// usualPlaces are where installers put programs without putting them on every PATH.
var usualPlaces = []string{
	"~/.local/bin", "~/bin", "~/.cargo/bin", "~/.bun/bin", "~/.deno/bin", "~/.volta/bin", "~/go/bin", "~/.asdf/shims", "~/.pyenv/shims",
	"~/.local/share/mise/shims", "~/.nvm/versions/node/*/bin", "~/.local/share/fnm/aliases/default/bin", "/opt/homebrew/bin", "/usr/local/bin", "/snap/bin",
}

func findElsewhere(c Case) finding {
	name := c.Spec.Command
	use := func(command string, cause *phrase.Phrase) finding {
		return finding{cause: cause,
			advice: phrase.New("advice.command", "make %s the command", command),
			fix: newFix(phrase.New("fix.use", "Use %s", command), func(d *config.Draft, _ func(string) string) {
				d.Command = command
				// npx starts the node beside it through PATH.
				dir := filepath.Dir(command)
				_, err := exec.LookPath(filepath.Join(dir, "node"))
				if filepath.IsAbs(command) && err == nil && !slices.ContainsFunc(d.Env, func(v config.Value) bool { return v.Key == "PATH" }) {
					d.Env = append(d.Env, config.Value{Key: "PATH", Text: dir + string(filepath.ListSeparator) + "${env:PATH}"})
				}
			})}
	}
	if trimmed := strings.TrimSpace(c.Entry.Command); trimmed != c.Entry.Command {
		return use(trimmed, phrase.New("cause.spaces", "The command has a space before or after it."))
	}
	if name == "cmd" && len(c.Entry.Args) > 1 && strings.EqualFold(c.Entry.Args[0], "/c") {
		return finding{cause: phrase.New("cause.windows", "The entry is written for Windows."),
			advice: phrase.New("advice.windows", "leave out cmd /c"),
			fix:    newFix(phrase.New("fix.windows", "Leave out cmd /c"), func(d *config.Draft, _ func(string) string) { d.Command, d.Args = d.Args[1].Text, d.Args[2:] })}
	}
	if filepath.Base(name) != name {
		return finding{cause: phrase.New("cause.noFile", "There is no file at that path. A relative one starts at %s.", c.Spec.Cwd)}
	}
	for _, other := range []string{map[string]string{"python": "python3", "python3": "python"}[name], strings.TrimSuffix(name, filepath.Ext(name)), "./" + name} {
		spec, entry := *c.Spec, *c.Spec.Entry
		entry.Command, spec.Entry = other, &entry
		if _, err := spec.Process().Find(); other != "" && err == nil {
			return use(other, phrase.New("cause.otherCommand", "There is no %s on PATH, but %s exists.", name, other))
		}
	}
	for _, place := range usualPlaces {
		dirs, _ := filepath.Glob(store.ExpandHome(place)) // the patterns are valid
		for _, dir := range slices.Backward(dirs) {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
				return use(path, phrase.New("cause.offPath", "%s is installed in %s, which is not on PATH.", name, dir))
			}
		}
	}
	return finding{cause: phrase.New("cause.notInstalled", "%s is not on PATH, nor in the usual places.", name)}
}

var (
	complaint    = regexp.MustCompile(`(?i)KeyError|missing|required|not (?:set|found|defined|provided|configured)|must be (?:set|provided|defined)|unset|undefined|please (?:set|provide)|is empty|unbound|needs?\b|\bset the\b`)
	variableName = regexp.MustCompile(`\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b|(?:KeyError: '|[Vv]ariable:? ['"]?|\$)([A-Z][A-Z0-9]{2,})\b|\b([A-Z][A-Z0-9]{2,})['"]? (?:env|is (?:not set|required))`)
	notAVariable = regexp.MustCompile(`^(?:ERR_|E_|MODULE_NOT_FOUND|NOT_FOUND|ERROR$|FATAL$)`)
)

// missingVariables returns the variables that the output last complains of, less those that the server has.
func missingVariables(output []string, spec *transport.Spec) (names []string) {
	for _, line := range slices.Backward(output) {
		if !complaint.MatchString(line) {
			continue
		}
		for _, m := range variableName.FindAllStringSubmatch(line, -1) {
			name := m[0]
			if short := m[1] + m[2]; short != "" {
				name = short
			}
			if !notAVariable.MatchString(name) && spec.Process().Variable(name) == "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if strings.Contains(line, " or ") {
			names = names[:min(len(names), 1)]
		}
		if len(names) > 0 {
			return names
		}
	}
	return nil
}
