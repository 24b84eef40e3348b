package config

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcpdesk/backend/fault"
)

// MaxSize is the limit on a servers file, in bytes.
const MaxSize = 16 << 20

const (
	utf8BOM     = "\ufeff"
	lockTimeout = 15 * time.Second
)

// File is a servers file on disk. It need not exist.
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
	// Doc is nil if the file cannot be read or parsed; Err then says why.
	Doc *Document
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
	s := Snapshot{Exists: err == nil, Revision: Digest(raw), BOM: bytes.HasPrefix(raw, []byte(utf8BOM))}
	if s.Text, err = Decode(raw); err == nil {
		s.Doc, err = Parse(s.Text)
	}
	if extension := strings.ToLower(filepath.Ext(f.Path)); err != nil && slices.Contains([]string{".toml", ".yaml", ".yml"}, extension) {
		err = fault.New(fault.FileSyntax, "this is a %s file, and a servers file is JSON", extension).WithHint("open a JSON file")
	}
	s.Err = fault.From(err)
	return s
}

// Decode returns a text file's content as UTF-8, going by its byte order mark.
func Decode(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}

func (f File) bytes() ([]byte, error) {
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() {
		return nil, fault.New(fault.FileAccess, "%s is not a regular file", f.Path).WithHint("name a JSON file, not a folder")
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

// Update patches the file as it is now. It fails if the file does not parse.
func (f File) Update(what string, patch func(*Document) (*Document, error)) error {
	return f.Rewrite(what, func(now Snapshot) ([]byte, error) {
		if now.Err != nil {
			return nil, now.Err
		}
		next, err := patch(now.Doc)
		if err != nil {
			return nil, err
		}
		return next.Text(), nil
	})
}

// Replace saves text, which must parse, if the file still has that revision.
// It returns the document before, nil if that was broken, and the one after.
func (f File) Replace(text []byte, revision string) (before, after *Document, err error) {
	if after, err = Parse(text); err != nil {
		return nil, nil, err
	}
	err = f.Rewrite("edit the text", func(now Snapshot) ([]byte, error) {
		if now.Revision != revision {
			return nil, f.changed()
		}
		before = now.Doc
		return text, nil
	})
	return before, after, err
}

func (f File) changed() error {
	return fault.New(fault.FileChanged, "%s was changed by another program", filepath.Base(f.Path))
}

// ErrDelete is what the function given to [File.Rewrite] returns to have the file deleted.
var ErrDelete = errors.New("delete the file")

// Rewrite replaces the file, which need not be a servers file, with the text
// that produce makes of it. what names the change for undoing it; with "" it cannot be.
func (f File) Rewrite(what string, produce func(Snapshot) ([]byte, error)) error {
	target := Resolve(f.Path)
	unlock, err := Lock(filepath.Join(f.Dir, "locks"), target)
	if err != nil {
		return err
	}
	defer unlock()

	now := f.Read()
	if now.Revision == "" {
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
		if backup, err = f.backUp(what, now, text); err != nil {
			return err
		}
	}
	if now.BOM {
		text = slices.Concat([]byte(utf8BOM), text)
	}
	// Other editors do not take our lock, so look once more.
	if raw, _ := f.bytes(); Digest(raw) != now.Revision {
		err = f.changed()
	} else if err = replace(target, text, 0o755); err != nil {
		err = fault.New(fault.FileAccess, "cannot save %s, which is unchanged: %w", f.Path, err)
	}
	if err != nil && backup != "" {
		_ = os.Remove(backup) // it fits no text, so it is never used
	}
	return err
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

// Lock waits until no other MCP Desk process is writing path.
func Lock(lockDir, path string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Join(lockDir, Digest([]byte(path))[:32]+".lock"))
	if err = os.MkdirAll(lockDir, 0o700); err == nil {
		_, err = lock.TryLockContext(ctx, 5*time.Millisecond)
	}
	if err != nil {
		return nil, fault.New(fault.FileAccess, "cannot lock %s for writing: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
