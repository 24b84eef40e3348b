package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// A user's file can hold a credential, and so can the temporary file that replaces it. That file
// is noted before it is made, so that it can be deleted if this process is killed.

func (h Home) unfinishedNote() string { return h.Path("locks", "unfinished") }

// removeUnfinished needs the lock.
func (h Home) removeUnfinished() {
	path, err := os.ReadFile(h.unfinishedNote())
	if err != nil {
		return
	}
	if strings.HasSuffix(string(path), temporarySuffix) {
		if err := os.Remove(string(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return
		}
	}
	_ = os.Remove(h.unfinishedNote()) // it is looked at again the next time
}

// Tidy deletes the temporary file of a process that was killed. It waits for nothing.
func (h Home) Tidy() {
	if _, err := os.Stat(h.unfinishedNote()); err != nil {
		return
	}
	lock := flock.New(lockFile(h.Path("locks"), allFiles))
	if isLocked, _ := lock.TryLock(); isLocked { // whoever has the lock tidies
		h.removeUnfinished()
		_ = lock.Unlock() // exiting frees it too
	}
}

const temporarySuffix = ".mcpdesk-new"

// replace writes a user's file, which keeps its permissions. A new one is its owner's alone. It needs the lock.
func (h Home) replace(path string, content []byte) error {
	if err := makeWritable(path, 0o755); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()[:8]+temporarySuffix)
	defer h.removeUnfinished()
	if err := os.WriteFile(h.unfinishedNote(), []byte(temporary), 0o600); err != nil {
		return err
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil && old.Mode().Perm() != 0o600 {
		if err := os.Chmod(temporary, old.Mode()); err != nil {
			return err
		}
	}
	return atomic.ReplaceFile(temporary, path)
}

// makeWritable creates the folder of a new file.
// A rename would get past a read-only file, so it also asks for the right to write.
func makeWritable(path string, folderMode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return os.MkdirAll(filepath.Dir(path), folderMode)
	}
	if err != nil {
		return err
	}
	return file.Close()
}
