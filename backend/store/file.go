// Package store keeps files safe: atomic writes, locks, backups, watching and versions.
package store

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcpdesk/backend/fault"
)

// MaxSize is the limit on a file, in bytes.
const MaxSize = 16 << 20

const utf8BOM = "\ufeff"

// File is a text file of the user's. It need not exist.
type File struct {
	// Path is absolute. It may lead through links.
	Path string
	// Dir is MCP Desk's folder. It has the locks and the backups, so that none is left in the user's project.
	Dir string
}

// Snapshot is a file's content at one moment.
type Snapshot struct {
	Exists bool
	// Text is UTF-8 without a byte order mark.
	Text []byte
	// Revision identifies the bytes on disk.
	Revision string
	// Err says why the file cannot be read.
	Err *fault.Error
	// BOM marks a UTF-8 byte order mark, which a save keeps.
	BOM bool
}

// Read returns the file as it is now. A missing file is an empty one.
func (f File) Read() Snapshot {
	raw, err := f.bytes()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Snapshot{Exists: true, Err: fault.From(err)}
	}
	now := Snapshot{Exists: err == nil, Revision: Digest(raw), BOM: bytes.HasPrefix(raw, []byte(utf8BOM))}
	now.Text, err = Decode(raw)
	now.Err = fault.From(err)
	return now
}

// Decode returns a text file's content as UTF-8, going by its byte order mark.
func Decode(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}

func (f File) bytes() ([]byte, error) {
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() {
		return nil, fault.New(fault.FileAccess, "%s is not a regular file", f.Path).WithHint(hintNameAFile())
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, fault.New(fault.FileAccess, "cannot read the file: %w", err)
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, fault.New(fault.FileAccess, "cannot read the file: %w", err)
	}
	return raw, checkSize(raw)
}

func checkSize(text []byte) error {
	if len(text) > MaxSize {
		return fault.New(fault.TooLarge, "the file is larger than %d MiB, which is the limit", MaxSize>>20)
	}
	return nil
}

// Changed returns the error for a file that is no longer what a change was made for.
func (f File) Changed() error {
	return fault.New(fault.FileChanged, "%s was changed by another program", filepath.Base(f.Path))
}

// ErrDelete is what the function given to [File.Rewrite] returns to have the file deleted.
var ErrDelete = errors.New("delete the file")

// Rewrite replaces the file with the text that produce makes of it.
// what names the change, so that it can be undone. If it is empty, no backup is made.
func (f File) Rewrite(what string, produce func(Snapshot) ([]byte, error)) error {
	target := Resolve(f.Path)
	unlock, err := Lock(filepath.Join(f.Dir, "locks"), target)
	if err != nil {
		return err
	}
	defer unlock()

	now := f.Read()
	if now.Err != nil {
		return now.Err
	}
	text, err := produce(now)
	if errors.Is(err, ErrDelete) {
		return os.Remove(target)
	}
	if err != nil || now.Exists && bytes.Equal(text, now.Text) {
		return err
	}
	if err := checkSize(text); err != nil {
		return err
	}
	var backup string
	if what != "" && utf8.Valid(now.Text) {
		backup, err = f.backUp(what, now, text)
		if err != nil {
			return err
		}
	}
	if now.BOM {
		text = slices.Concat([]byte(utf8BOM), text)
	}
	err = f.saveIfUnchanged(target, text, now.Revision)
	if err != nil && backup != "" {
		_ = os.Remove(backup) // if it stays, it is never used: the file does not have the text that it was made for
	}
	return err
}

// saveIfUnchanged reads the file once more before it saves, because other editors do not take our lock.
func (f File) saveIfUnchanged(target string, text []byte, revision string) error {
	raw, _ := f.bytes()
	if Digest(raw) != revision {
		return f.Changed()
	}
	if err := replace(target, text, 0o755); err != nil {
		return fault.New(fault.FileAccess, "cannot save %s, which is unchanged: %w", f.Path, err)
	}
	return nil
}

func replace(path string, content []byte, folderMode fs.FileMode) error {
	// A rename would get past a read-only file, so ask for the right to write first.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(path), folderMode)
	} else if err == nil {
		err = file.Close()
	}
	if err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(content))
}
