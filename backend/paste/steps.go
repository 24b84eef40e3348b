package paste

import (
	"slices"
	"strings"
)

var (
	// stepPrograms never start a server.
	stepPrograms = strings.Fields(`git gh curl wget brew apt apt-get dnf yum pacman winget choco scoop sudo pip pip3 conda nvm
		make cmake mvn gradle mkdir cp mv rm ln chmod touch cat echo ls source . tar unzip open code nano vim notepad which
		pytest unset rustup`)
	// packageTools start a server only with one of runVerbs.
	packageTools = strings.Fields("npm pnpm yarn uv pipx poetry go cargo docker podman")
	runVerbs     = strings.Fields("run exec dlx x start mcp")
	// stepVerbs are what a program is told to do in place of serving.
	stepVerbs = strings.Fields(`install i ci add init setup build test lint format typecheck sync update upgrade uninstall
		remove list login venv pip restore publish`)
)

// isStep reports whether a command installs, builds or checks something, and so is no server.
func isStep(words []string) bool {
	program := programName(words[0])
	args := words[1:]
	switch {
	case slices.Contains(stepPrograms, program), strings.HasPrefix(strings.ToLower(program), "activate"):
		return true
	case slices.ContainsFunc(args, isCheck):
		return true
	}
	operands := slices.DeleteFunc(slices.Clone(args), func(word string) bool { return strings.HasPrefix(word, "-") })
	if len(args) == 0 {
		return slices.Contains(packageTools, program)
	}
	isRun := slices.ContainsFunc(operands, func(word string) bool { return slices.Contains(runVerbs, word) })
	// Yarn and pnpm run a script by its name alone, and Go a tool.
	if slices.Contains(packageTools, program) && !isRun && !slices.Contains([]string{"yarn", "pnpm"}, program) {
		return program != "go" || args[0] != "tool"
	}
	// The verb is the first or the second operand, as in "npm run build" and "npx tea install". An option's value is none.
	for _, operand := range operands[:min(2, len(operands))] {
		i := slices.Index(args, operand)
		isOptionValue := i > 0 && strings.HasPrefix(args[i-1], "--")
		if slices.Contains(stepVerbs, operand) && !isOptionValue {
			return true
		}
	}
	return false
}

// isCheck reports whether an argument makes a command show or inspect something.
func isCheck(word string) bool {
	return word == "--help" || word == "--version" || strings.HasPrefix(word, "@modelcontextprotocol/inspector")
}
