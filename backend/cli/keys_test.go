package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// killVariable holds a number of uses of the keyring, and a delay after the last, at which mcpdesk kills itself.
const killVariable = "MCPTEST_KILL"

// doomedKeyring times the kill, so that it comes while a change is being made.
type doomedKeyring struct {
	secret.Store
	usesLeft *atomic.Int64
	delay    time.Duration
}

func killable(keyring secret.Store) secret.Store {
	doomed := doomedKeyring{Store: keyring, usesLeft: &atomic.Int64{}}
	var uses int64
	if _, err := fmt.Sscan(os.Getenv(killVariable), &uses, &doomed.delay); err != nil {
		return keyring
	}
	doomed.usesLeft.Store(uses)
	return doomed
}

func (k doomedKeyring) use() {
	if k.usesLeft.Add(-1) == 0 {
		self, _ := os.FindProcess(os.Getpid())
		time.AfterFunc(k.delay, func() { _ = self.Kill() })
	}
}

func (k doomedKeyring) Get(service, account string) (string, error) {
	defer k.use()
	return k.Store.Get(service, account)
}

func (k doomedKeyring) Set(service, account, value string) error {
	defer k.use()
	return k.Store.Set(service, account, value)
}

// Each server names its owner in WHO, and has the owner's key in API_KEY.
func keyOf(owner string) string { return "key-of-" + owner + "-4c1d9e77" }

const serversFile = ".config/mcpdesk/mcp-servers.json"

var clientPaths = map[string]string{"cursor": ".cursor/mcp.json", "codex": ".codex/config.toml", "claude-code": ".claude.json"}

// ownServers gives the owner of each client's servers. Three differ under one name, and one is the same in two clients.
var ownServers = map[string]map[string]string{
	"cursor":      {"git": "work", "docs": "team"},
	"codex":       {"git": "home", "wiki": "team"},
	"claude-code": {"git": "side"},
}

var otherName = map[string]string{"git": "git-2", "docs": "wiki", "wiki": "docs"}

// keyWorld is a user who does random things.
type keyWorld struct {
	*scratchUser
	random *rand.Rand
	// typed holds the owners whose key was only ever given to the keyring, and whether that is known to have it.
	typed map[string]bool
	// givenUp holds the names that the user has removed or uninstalled.
	givenUp map[string]bool
	story   []string
}

func newKeyWorld(t *testing.T, seed uint64) *keyWorld {
	w := &keyWorld{scratchUser: newScratchUser(t), random: rand.New(rand.NewPCG(seed, 0))}
	w.typed, w.givenUp = map[string]bool{}, map[string]bool{}
	for id, owners := range ownServers {
		entries := map[string]any{}
		for name, owner := range owners {
			entries[name] = map[string]any{"command": "mcptest", "env": map[string]any{"WHO": owner, "API_KEY": keyOf(owner)}}
		}
		text, _ := json.MarshalIndent(map[string]any{"mcpServers": entries}, "", "  ")
		if id == "codex" {
			text, _ = toml.Marshal(map[string]any{"mcp_servers": entries})
		}
		w.write(clientPaths[id], string(text))
	}
	return w
}

func (w *keyWorld) pick(choices ...string) string { return choices[w.random.IntN(len(choices))] }

// action is one command. owner is set if it stores that owner's key.
type action struct {
	line, owner string
}

func (w *keyWorld) nextAction() action {
	client := w.pick("cursor", "codex", "claude-code")
	name := w.pick("git", "git", "git-2", "docs", "wiki", "mine")
	owner := w.pick("first", "second")
	switch w.random.IntN(13) {
	case 0:
		return action{line: fmt.Sprintf("add %s --env WHO=%s --env API_KEY=${input:%[2]s} -- mcptest", name, owner)}
	case 1:
		return action{line: fmt.Sprintf("add %s --env WHO=plain --env API_KEY=%s -- mcptest", name, keyOf("plain"))}
	case 2:
		return action{line: "secret set " + owner, owner: owner}
	case 3:
		return action{line: "import " + client + w.pick("", " --plaintext")}
	case 4:
		return action{line: "import --manage " + client + " " + w.pick("cursor", "codex")}
	case 5, 6:
		return action{line: "secret sweep --yes" + w.pick("", " --host "+client, " --host "+client)}
	case 7:
		return action{line: "install mine --host " + client + " --host cursor"}
	case 8:
		return action{line: "install " + name + " --force --host " + client}
	case 9:
		return action{line: w.pick("remove "+name, "uninstall "+name+" --host "+client)}
	}
	return action{line: "undo" + w.pick("", " --host "+client)}
}

// act runs two commands at once, each of which may be killed.
func (w *keyWorld) act() {
	actions := []action{w.nextAction(), w.nextAction()}
	var commands []*exec.Cmd
	for _, a := range actions {
		cmd := w.command(strings.Fields(a.line)...)
		cmd.Stdin, cmd.Stderr = strings.NewReader(keyOf(a.owner)), &strings.Builder{}
		if w.random.IntN(3) == 0 {
			delay := time.Duration(w.random.IntN(20_000)) * time.Microsecond
			cmd.Env = append(cmd.Env, fmt.Sprintf("%s=%d %d", killVariable, 1+w.random.IntN(6), delay))
		}
		if err := cmd.Start(); err != nil {
			w.t.Fatal(err)
		}
		commands = append(commands, cmd)
	}
	for i, cmd := range commands {
		_ = cmd.Wait()
		a, status := actions[i], cmd.ProcessState.ExitCode()
		w.story = append(w.story, fmt.Sprintf("%s → %d %s", a.line, status, cmd.Stderr))
		if strings.Contains(fmt.Sprint(cmd.Stderr), "goroutine ") {
			w.fail("it crashed")
		}
		if a.owner != "" {
			w.typed[a.owner] = w.typed[a.owner] || status == 0
		}
		if verb := cmd.Args[1]; status <= 0 && (verb == "remove" || verb == "uninstall" || slices.Contains(cmd.Args, "--force")) {
			w.givenUp[cmd.Args[2]] = true
		}
	}
}

func (w *keyWorld) fail(format string, args ...any) {
	w.t.Helper()
	w.t.Fatalf("%s\nafter\n%s\n%s", fmt.Sprintf(format, args...), strings.Join(w.story, "\n"), w.read(serversFile))
}

// keysOfServers returns each server's owner, and fails if one would not get that owner's key.
func (w *keyWorld) keysOfServers(d *desk.Desk) map[string]string {
	if err := d.Servers.File().Error; err != nil && err.Code != fault.FileMissing {
		w.fail("the servers file is broken: %v", err)
	}
	owners := map[string]string{}
	for _, e := range d.Servers.Document().Entries {
		env := map[string]string{}
		for _, pair := range e.Env {
			env[pair.Key] = pair.Value
		}
		key, owner := env["API_KEY"], env["WHO"]
		for _, id := range secret.Inputs(e) {
			key, _ = d.Servers.Secrets.Stored(w.t.Context(), id)
		}
		isYetToBeTyped := key == "" && (owner == "first" || owner == "second") && !w.typed[owner]
		if key != keyOf(owner) && !isYetToBeTyped {
			w.fail("%s gets %q, want %q", e.Name, key, keyOf(owner))
		}
		owners[e.Name] = owner
	}
	return owners
}

// checkClients fails if a server that a client had would no longer start with its key.
func (w *keyWorld) checkClients(owners map[string]string) {
	for id, own := range ownServers {
		entries := w.entries(id, clientPaths[id])
		for name, owner := range own {
			// An entry that is gone may have been uninstalled under the name that its server got here.
			reached, launched := "", clientfile.Launched{Name: otherName[name]}
			if i := slices.IndexFunc(entries, func(e clientfile.Entry) bool { return e.Key() == name }); i >= 0 {
				launched, _ = clientfile.Launches(entries[i].Command, entries[i].Args)
				reached = owners[launched.Name]
				if strings.Contains(entries[i].JSON, keyOf(owner)) {
					reached = owner
				}
			}
			if reached != owner && !w.givenUp[name] && !w.givenUp[launched.Name] {
				w.fail("%s of %s reaches %q, want %q:\n%s", name, id, reached, owner, w.read(clientPaths[id]))
			}
		}
	}
}

// checkFiles fails if a key is in a file of MCP Desk's own, or one that was only typed is in any.
func (w *keyWorld) checkFiles() {
	usersFiles := append(slices.Collect(maps.Values(clientPaths)), serversFile)
	for _, owner := range []string{"work", "home", "side", "team", "plain", "first", "second"} {
		for _, path := range mcptest.FilesWith(w.t, w.home, keyOf(owner)) {
			inside, _ := filepath.Rel(w.home, path)
			if _, isTyped := w.typed[owner]; isTyped || !slices.Contains(usersFiles, filepath.ToSlash(inside)) {
				w.fail("%s holds %s", inside, keyOf(owner))
			}
		}
	}
}

func (w *keyWorld) check() {
	keyring := secret.Store(secret.System{})
	if folder, isFake := lookUp(w.environ, fakeKeyringVariable); isFake {
		keyring = mcptest.FakeKeyring(folder)
	}
	path := filepath.Join(w.home, serversFile)
	// Like any command, this tidies up after one that was killed.
	home := store.Home(filepath.Dir(path))
	d := desk.Open(desk.Options{Path: path, Home: home, Keyring: secret.NewKeyring(keyring, time.Minute)})
	defer d.Close()
	w.checkClients(w.keysOfServers(d))
	w.checkFiles()
}

var keySeeds = flag.Int("key-seeds", 6, "the number of random stories in TestNoKeyIsLostOrWrittenDown")

func TestNoKeyIsLostOrWrittenDown(t *testing.T) {
	for seed := range *keySeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			w := newKeyWorld(t, uint64(seed))
			for range 14 {
				w.act()
				w.check()
			}
		})
	}
}
