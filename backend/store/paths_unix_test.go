//go:build unix

package store

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestALoopOfLinksIsAnError(t *testing.T) {
	loop := filepath.Join(t.TempDir(), "loop")
	_ = os.Symlink("loop/x", loop)
	if now := (File{Path: Resolve(loop)}).Read(); now.Err == nil {
		t.Error("got a file, want an error")
	}
}

func TestAnExportWritesIntoAPipe(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	_ = syscall.Mkfifo(pipe, 0o600)
	exported := make(chan error)
	go func() {
		exported <- Export(pipe, func(w io.Writer) error {
			_, err := io.WriteString(w, "rows")
			return err
		})
	}()
	got, _ := os.ReadFile(pipe)
	err := <-exported
	if info, _ := os.Stat(pipe); err != nil || string(got) != "rows" || info.Mode().IsRegular() {
		t.Errorf("got %q and %v, want the rows through what is still a pipe", got, err)
	}
}
