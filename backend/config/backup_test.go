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
	info, _ := os.Stat(backups[0])
	if len(backups) != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v with mode %v, want three backups with mode 0600", backups, info.Mode())
	}
	if copies := mcptest.FilesWith(t, f.Dir, "autoApprove"); copies != nil {
		t.Errorf("%v hold unchanged text, want backups of only what changed", copies)
	}
	for i := 2; i > 0; i-- {
		undone, err := f.Undo(noSecrets)
		if err != nil || undone.What != fmt.Sprint("add ", i) || content(f) != texts[i] {
			t.Fatalf("undid %q (%v) and got\n%s\nwant \"add %d\" and\n%s", undone.What, err, content(f), i, texts[i])
		}
	}
	_ = os.WriteFile(f.Path, []byte(texts[1]+"// mine"), 0o600)
	if _, err := f.Undo(noSecrets); !fault.Is(err, fault.Usage) || !strings.HasSuffix(content(f), "// mine") {
		t.Errorf("got %v and\n%s\nwant a usage error, and the outside edit kept", err, content(f))
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	// The limit on file size stands in for the disk. It would hit go test's own log too, so it gets a process of its own.
	if os.Getenv("LIMITED") == "" {
		limited := exec.Command(os.Args[0], "-test.run", t.Name())
		limited.Env = append(os.Environ(), "LIMITED=1")
		if out, err := limited.CombinedOutput(); err != nil {
			t.Errorf("got %v, want the process with the limit to pass:\n%s", err, out)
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
		if !fault.Is(err, fault.FileAccess) || content(f) != before {
			t.Errorf("room for %d bytes: got %v, want %s and an unchanged file", room, err, fault.FileAccess)
		}
		backups := mcptest.FilesWith(t, f.Dir, "replaced")
		if len(beside) != 1 || backups != nil {
			t.Errorf("room for %d bytes: got %v and the backups %v, want the file alone", room, beside, backups)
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
		_ = writer.Process.Kill()
		_ = writer.Wait()
		now := f.Read()
		if now.Err != nil || now.Doc.Lookup(saved) == nil || now.Doc.Lookup("ledger") == nil {
			t.Fatalf("got %v and\n%s\nwant a whole file with %q and \"ledger\"", now.Err, content(f), saved)
		}
	}
	if _, err := f.Undo(noSecrets); err != nil {
		t.Errorf("got %v, want the last change undone", err)
	}
}
