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
	// Client is the id of the client that it is from, if known.
	Client string
	// Workspace is the folder at which its relative paths start, or empty if that is unknown.
	// Target is the folder at which they will start after the import.
	Workspace, Target string
}

// Server is a server that was found in the text.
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

// Read returns the servers in a text. It fails, with the cause, if there is none at all.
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
		failure = cmp.Or(failure, err)
		if err == nil && (best.Servers == nil || clientLine.MatchString(block[1])) {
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
	if text == "" || tomlTable.MatchString(text) {
		return false
	}
	startsWithComment := strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
	return strings.ContainsAny(text[:1], "{[") || startsWithComment || jsonMember.MatchString(text)
}

// loneServer is a TOML table's body without its header.
var loneServer = regexp.MustCompile(`\A(\s*#.*)*\s*(command|url)\s*=`)

// mangledPath is a Windows path that is valid JSON by chance, as "C:\new" is.
var mangledPath = regexp.MustCompile(`"[A-Za-z]:\\[bfnrt]`)

var jsonMember = regexp.MustCompile(`^["“][^\n"”]*["”]\s*:`)

func isSettings(text string) bool { return isJSON(text) || tomlTable.MatchString(text) }

// read takes a text that is no README: JSON, TOML, or else command lines.
func read(source Source) (Found, error) {
	switch {
	case strings.TrimSpace(source.Text) == "":
		return Found{}, fault.New(fault.Usage, "there is nothing to import").
			WithHint(hintGiveSettings())
	case isJSON(source.Text):
		return readJSON(source.Text, source)
	case tomlTable.MatchString(source.Text):
		return readTOML(source)
	}
	return readLines(source)
}

func readTOML(source Source) (Found, error) {
	source.Client = "codex"
	text, err := clientfile.TOMLAsJSON([]byte(source.Text))
	if err == nil && !strings.Contains(source.Text, "mcp_servers") && loneServer.MatchString(source.Text) {
		text, err = clientfile.TOMLAsJSON([]byte(`[mcp_servers.""]` + "\n" + source.Text))
	}
	if err != nil {
		return Found{}, err
	}
	return readJSON(string(text), source)
}

func readJSON(text string, source Source) (Found, error) {
	top, note, err := parse(text)
	if err != nil {
		return Found{}, err
	}
	found, err := readSettings(&top, source)
	if note != "" {
		for i := range found.Servers {
			found.Servers[i].Notes = append(found.Servers[i].Notes, note)
		}
	}
	return found, err
}

// ellipsis is how a README says that there can be more.
var ellipsis = regexp.MustCompile(`(?m)^\s*(\.\.\.|…),?\s*$`)

// parse reads JSON that may lack its outer braces, or be damaged by copying. note says what had to be corrected.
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
			mangled := jsonc.ErrorAt([]byte(text), at[0], "a backslash in a path must be doubled")
			err = jsonc.DoubleBackslashes(mangled, []byte(text), at[0])
		}
		failure := fault.From(err)
		if failure == nil || failure.Fix == "" {
			break
		}
		text = failure.Mend(text)
		fixes = append(fixes, strings.ToLower(failure.Fix))
	}
	if len(fixes) > 0 {
		slices.Sort(fixes)
		note = "the text was mended first: " + strings.Join(slices.Compact(fixes), ", ")
	}
	if err != nil {
		err = fault.From(err).WithHint(hintCorrectPastedText())
	}
	return top, note, err
}
