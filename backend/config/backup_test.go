//go:build unix

package config

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/store"
)

func noSecrets(store.Piece) (string, error) { return "", errors.ErrUnsupported }

func TestUndoGoesBackStepByStepAndStopsAtAnOutsideEdit(t *testing.T) {
	f := file(t, []byte(utf8BOM+strings.ReplaceAll(kept, "\n", "\r\n")))
	texts := []string{content(f)}
	for i := range 3 {
		if err := f.Update(fmt.Sprint("add ", i), add(fmt.Sprint(i))); err != nil {
			t.Fatal(err)
		}
		texts = append(texts, content(f))
	}
	backups, _ := filepath.Glob(filepath.Join(f.Dir, "backups", "*", "*"))
	if info, _ := os.Stat(backups[0]); len(backups) != 3 || info.Mode().Perm() != 0o600 || mcptest.FilesWith(t, f.Dir, "autoApprove") != nil {
		t.Error("backups should be private, and hold only what changed:", backups, info.Mode())
	}
	for i := 2; i > 0; i-- {
		if undone, err := f.Undo(noSecrets); err != nil || undone.What != fmt.Sprint("add ", i) || content(f) != texts[i] {
			t.Fatal(undone.What, err, content(f))
		}
	}
	_ = os.WriteFile(f.Path, []byte(texts[1]+"// mine"), 0o600)
	if _, err := f.Undo(noSecrets); !fault.Is(err, fault.Usage) || !strings.HasSuffix(content(f), "// mine") {
		t.Error(err)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	// The limit on file size stands in for the disk. It would hit go test's own log too, so it gets a process of its own.
	if os.Getenv("LIMITED") == "" {
		limited := exec.Command(os.Args[0], "-test.run", t.Name())
		limited.Env = append(os.Environ(), "LIMITED=1")
		if out, err := limited.CombinedOutput(); err != nil {
			t.Error(string(out))
		}
		return
	}
	f := file(t, []byte(kept+strings.Repeat("\n", 8000)))
	before := content(f)
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)
	for _, room := range []uint64{0, 4000} {
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max})
		err := f.Update("add", add("new"))
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)
		beside, _ := os.ReadDir(filepath.Dir(f.Path))
		if !fault.Is(err, fault.FileAccess) || content(f) != before || len(beside) != 1 || mcptest.FilesWith(t, f.Dir, "replaced") != nil {
			t.Error(room, err, beside)
		}
	}
}

func TestAKilledWriterLeavesAWholeFile(t *testing.T) {
	if path := os.Getenv("WRITER_FILE"); path != "" {
		for i := 0; ; i++ {
			name := fmt.Sprint(os.Getpid(), "-", i)
			if err := NewFile(path, os.Getenv("WRITER_DIR")).Update("add", add(name)); err == nil {
				fmt.Println(name)
			}
		}
	}
	f := file(t, []byte(kept))
	for round := range 8 {
		writer := exec.Command(os.Args[0], "-test.run", t.Name())
		writer.Env = append(os.Environ(), "WRITER_FILE="+f.Path, "WRITER_DIR="+f.Dir)
		out, _ := writer.StdoutPipe()
		var saved string
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = fmt.Fscanln(out, &saved)
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		_, _ = writer.Process.Kill(), writer.Wait()
		if now := f.Read(); now.Err != nil || now.Doc.Lookup(saved) == nil || now.Doc.Lookup("ledger") == nil {
			t.Fatal(now.Err, content(f))
		}
	}
	if _, err := f.Undo(noSecrets); err != nil {
		t.Error(err)
	}
}

func TestMend(t *testing.T) {
	for broken, want := range map[string]string{
		`"a": {"command": "C:\Users\tom\new.exe", "args": ["D:\data\", "\\nas\x"]}`: `"a": {"command": "C:\\Users\\tom\\new.exe", "args": ["D:\\data\\", "\\\\nas\\x"]}`,
		`“a”: {“command”: “it’s”}`:                                                  `"a": {"command": "it’s"}`,
		`"a": {"command": "C:\tools\node"}`:                                         `"a": {"command": "C:\\tools\\node"}`,
		`"a": {"cwd": "C:\\x\", "command": "x"}`:                                    `"a": {"cwd": "C:\\x\\", "command": "x"}`,
		`“a”: {“command”: “x”, "args": [“y”, "it’s fine"]}`:                         `"a": {"command": "x", "args": ["y", "it’s fine"]}`,
		"\"a\"：\u00a0{\"command\": \"x\"\n\"args\": []}":                            "\"a\": {\"command\": \"x\",\n\"args\": []}",
		`"a": {"command": "x"}, "a": {"command": "y"}, "a": {"command": "z"}`:       `"a": {"command": "x"}, "a-2": {"command": "y"}, "a-3": {"command": "z"}`,
		`"a": {"command": "x", "env": {"K": 1, "L": 2, "K": 3}}`:                    `"a": {"command": "x", "env": {"L": 2, "K": 3}}`,
	} {
		got, labels := Mend(`{"mcpServers": {` + broken + `}}`)
		if got != `{"mcpServers": {`+want+`}}` || len(labels) == 0 {
			t.Errorf("%s became %s", broken, got)
		}
	}
}

func TestFlexNotes(t *testing.T) {
	var got []string
	for _, note := range FlexNotes(`{"mcpServers": { // c
		"fine": {"command": "x", "args": [], "env": {"A": "${input:a}"}},
		"a": {"command": "x", "cwd": "d", "disabled": true, "env": {"A": "k=${input:a}"}},
		"b": {"type": "sse", "url": "http://h/events", "headers": {"A": "${input:a}"}}}}`) {
		got = append(got, fmt.Sprint(note.Line, note.Server, strings.Fields(note.Message)[1:3]))
	}
	const want = `1[fails on] 3a[ignores "disabled",] 3a[ignores "cwd"] 3a[cannot start] 3a[leaves this] 4b[replaces the] 4b[leaves this]`
	if strings.Join(got, " ") != want {
		t.Error(got)
	}
}

const utf8BOM = "\ufeff"
