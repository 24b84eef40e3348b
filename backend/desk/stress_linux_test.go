package desk

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/call"
	"mcpdesk/backend/config"
	"mcpdesk/backend/history"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/store"
)

var (
	stressRounds = flag.Int("stress.rounds", 1, "how many times to run each stress test")
	stressSeed   = flag.Uint64("stress.seed", 1, "the seed of the first round")
)

func eachRound(t *testing.T, round func(t *testing.T, seed uint64)) {
	for i := range uint64(*stressRounds) {
		t.Run(fmt.Sprint("seed ", *stressSeed+i), func(t *testing.T) { round(t, *stressSeed+i) })
	}
}

func openDescriptors() (names []string) {
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		if name, err := os.Readlink(link); err == nil {
			names = append(names, name)
		}
	}
	return names
}

// storm is a desk under all kinds of work at once.
type storm struct {
	*scene
	web *mcptest.Web
	// succeeded holds the numbers of the calls that got a result.
	succeeded sync.Map
	numbers   atomic.Int64
}

var stormServers = []string{"a", "b", "r"}

func (s *storm) call(random *rand.Rand) {
	number := s.numbers.Add(1)
	server := stormServers[random.IntN(3)]
	c := call.Call{ID: fmt.Sprint(number), Server: server, Tool: "write", ArgumentsJSON: fmt.Sprintf(`{"n":%d}`, number)}
	ctx, stop := context.WithCancel(s.t.Context())
	defer stop()
	switch wait := time.Duration(random.IntN(3000)) * time.Microsecond; random.IntN(8) {
	case 0:
		c.Tool = "hang"
		defer time.AfterFunc(10*wait, stop).Stop()
	case 1:
		defer time.AfterFunc(wait, stop).Stop()
	}
	run, _ := s.Runs.CallTool(ctx, c)
	switch text, _ := s.Runs.Text(c.ID, 0); {
	case run.Outcome == "running" || (run.Outcome == "success") != (run.Error == nil):
		s.t.Errorf("call %d did not end: %+v", number, run)
	case run.Outcome == "success" && text != "" && text != c.ArgumentsJSON:
		s.t.Errorf("call %d got the result %s", number, text)
	case run.Outcome == "success":
		s.succeeded.Store(number, true)
	}
}

// disturb does one thing to a server. That it fails, as when the entry has just changed, is part of the storm.
func (s *storm) disturb(random *rand.Rand) {
	server := stormServers[random.IntN(3)]
	switch random.IntN(8) {
	case 0:
		if pid := s.pid(server); pid != 0 {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	case 1:
		_ = s.Servers.Disconnect(server)
	case 2:
		_, _ = s.Servers.Secrets.Set(s.t.Context(), "k", fmt.Sprint("stormy-value-", random.Int()), false)
	case 3:
		edit, _ := s.Servers.Editor.Form(server)
		edit.Draft.Timeout = fmt.Sprint(60+random.IntN(1000), "s")
		_ = s.Servers.Editor.Save(s.t.Context(), edit)
	case 4:
		// Another process saves.
		_ = s.Servers.Disk().Rewrite(func(now store.Snapshot) ([]byte, error) {
			doc, err := config.Parse(now.Text)
			if err == nil {
				doc, err = doc.SetDisabled(server, !doc.Lookup(server).Disabled && random.IntN(3) == 0)
			}
			if err != nil {
				return nil, err
			}
			return doc.Text(), nil
		})
	case 5:
		s.web.ForgetSession()
	case 6:
		_ = s.Servers.Editor.SetAccess(s.t.Context(), server, "echo", []string{"allow", "deny"}[random.IntN(2)])
	case 7:
		_, _, _ = s.Servers.List(), s.Servers.Catalog.Search("write", 5), s.Servers.Reconnect(s.t.Context(), server)
	}
	if now := s.Servers.Disk().Read(); now.Err != nil || len(now.Doc.Entries) != 3 {
		s.t.Errorf("the file is damaged: %v\n%s", now.Err, now.Text)
	}
}

// It is not parallel, as it counts the descriptors of the whole process.
func TestStress(t *testing.T) {
	eachRound(t, func(t *testing.T, seed uint64) {
		log := mcptest.Log(filepath.Join(t.TempDir(), "log"))
		s := &storm{scene: &scene{t: t, root: t.TempDir(), log: log}, web: &mcptest.Web{}}
		url := listen(t, s.web)
		_, _ = keyringAt(s.root).Get("mcpdesk", "warm-up") // the keyring library keeps its connection
		before := openDescriptors()
		s.open(filepath.Join(s.root, "home", config.FileName))
		s.ok(os.MkdirAll(filepath.Dir(s.opts.Path), 0o700))
		s.outside(fileOf(s.entry("a", "${input:k}"), s.entry("b", "1"), remote("r", url, "")))
		s.set("k", "stormy-value")

		var callers, disturbers sync.WaitGroup
		for i := range uint64(2) {
			disturbers.Go(func() {
				for random, n := rand.New(rand.NewPCG(seed, i)), 0; n < 40; n++ {
					s.disturb(random)
					time.Sleep(time.Duration(random.IntN(80)) * time.Millisecond)
				}
			})
		}
		var calm atomic.Bool
		for i := range uint64(6) {
			callers.Go(func() {
				for random := rand.New(rand.NewPCG(seed, 2+i)); !calm.Load(); time.Sleep(5 * time.Millisecond) {
					s.call(random)
					// Storing a secret waits for the history, which under -race is slower than the callers.
					_ = s.History.Flush()
				}
			})
		}
		disturbers.Wait()
		calm.Store(true)
		callers.Wait()
		for _, server := range stormServers {
			s.ok(s.Servers.Editor.SetDisabled(server, false))
			s.ok(s.Servers.Reconnect(t.Context(), server))
			s.succeeds(server, "write")
		}
		s.verify()
		s.ok(s.Close())
		leaked := func(name string) bool { return !slices.Contains(before, name) && !strings.Contains(name, "eventpoll") }
		mcptest.Eventually(t, "every descriptor is closed", func() bool {
			return !slices.ContainsFunc(openDescriptors(), leaked)
		})
		if slices.ContainsFunc(s.log.PIDs(), mcptest.Running) || mcptest.FilesWith(t, s.root, "stormy-value") != nil {
			t.Error("a process or a secret is left")
		}
	})
}

// verify compares what the servers got with what the callers and the history were told.
func (s *storm) verify() {
	ran, recorded := map[int64]int{}, map[int64]int{}
	for _, message := range slices.Concat(s.log.Messages(), s.web.Messages()) {
		ran[gjson.Get(message, "params.arguments.n").Int()]++
	}
	var export strings.Builder
	s.ok(s.History.Export(&export, history.Filter{Method: "tools/call"}, -1))
	for line := range strings.Lines(export.String()) {
		recorded[gjson.Get(line, "arguments.n").Int()]++
	}
	successes := 0
	for number := int64(1); number <= s.numbers.Load(); number++ {
		_, succeeded := s.succeeded.Load(number)
		runs, records := ran[number], recorded[number]
		if runs > 1 || records > 1 || runs > records || succeeded && runs == 0 {
			s.t.Errorf("call %d ran %d times, has %d records, and succeeded: %t", number, runs, records, succeeded)
		} else if succeeded {
			successes++
		}
	}
	if s.t.Logf("%d calls, of which %d succeeded; %d processes", s.numbers.Load(), successes, len(s.log.PIDs())); successes == 0 {
		s.t.Error("no call got through")
	}
}

func TestStressAKilledLauncher(t *testing.T) {
	eachRound(t, func(t *testing.T, seed uint64) {
		s := &scene{t: t, root: t.TempDir(), log: mcptest.Log(filepath.Join(t.TempDir(), "log"))}
		home := store.Home(s.root)
		// As under npx, the server is a grandchild, and it has a child that ignores the end of its input.
		script := jsonc.Quote(`sleep 600 & echo "start $!" >>"$MCPTEST_LOG"; "$0" mcptest; sleep 600`)
		const options = `{"record": true, "limits": {"callsAtOnce": 1}}`
		entry := fmt.Sprintf(`"a": {"command": "sh", "args": ["-c", %s, %s], "env": {"MCPTEST_LOG": %s}, "mcpdesk": %s}`,
			script, jsonc.Quote(os.Args[0]), jsonc.Quote(string(s.log)), options)
		s.ok(os.WriteFile(config.UserFile(home), []byte(fileOf(entry)), 0o600))
		random := rand.New(rand.NewPCG(seed, 0))
		for range 3 {
			cmd := exec.Command(os.Args[0], launcherMarker, s.root)
			in, _ := cmd.StdinPipe()
			out, _ := cmd.StdoutPipe()
			s.ok(cmd.Start())
			l := &launched{in: in, lines: bufio.NewReader(out)}
			for range 20 + random.IntN(200) {
				s.has(l.ask("1", "tools/call", `{"name":"write","arguments":{"n":1}}`), `"result"`)
			}
			l.say(`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"hang"}}`)
			s.ok(cmd.Process.Kill())
			_ = cmd.Wait()
		}
		if runtime.GOOS == "linux" {
			mcptest.Eventually(t, "the servers end", func() bool { return !slices.ContainsFunc(s.log.PIDs(), mcptest.Running) })
		}
		stored := history.New(s.root, store.Resolve(config.UserFile(home)), func() {})
		s.ok(stored.Export(io.Discard, history.Filter{}, -1))
		s.ok(stored.SaveDraft("a", "write", history.Arguments{JSON: "{}"}))
		s.ok(stored.Close())
	})
}
