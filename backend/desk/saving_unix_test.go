//go:build unix

package desk

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"mcpdesk/backend/fault"
)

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
	f := newSavedFile(t, handWritten+strings.Repeat("\n", 8000))
	before := f.content()
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)
	for _, room := range []uint64{0, 4000} {
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max})
		err := f.add("new")
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)
		beside, _ := os.ReadDir(filepath.Dir(f.opts.Path))
		if !fault.Is(err, fault.FileAccess) || f.content() != before {
			t.Errorf("room for %d bytes: got %v, want %s and an unchanged file", room, err, fault.FileAccess)
		}
		if len(beside) != 1 || f.backups() != nil {
			t.Errorf("room for %d bytes: got %v and the backups %v, want the file alone", room, beside, f.backups())
		}
	}
}
