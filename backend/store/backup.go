package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"mcpdesk/backend/fault"
)

// backupsKept is how many changes of one file can be undone.
const backupsKept = 50

// Backup is what one change replaced. It holds only the text from the first
// difference to the last, so that the rest of a file is not copied anywhere.
type Backup struct {
	Path string    `json:"path"`
	What string    `json:"what"`
	At   time.Time `json:"at"`
	// Created marks the change that made the file.
	Created bool `json:"created,omitempty"`
	// After is a hash of the text that the change left. Of that text, the first
	// Head and the last Tail bytes are unchanged, and Replaced stood between them.
	After    string  `json:"after"`
	Head     int     `json:"head"`
	Tail     int     `json:"tail"`
	Replaced []Piece `json:"replaced"`

	stored string
}

func backupState(path string) State[Backup] { return State[Backup]{Path: path, Version: 1} }

func (f File) backupDir() string {
	return filepath.Join(f.Dir, "backups", Digest([]byte(Resolve(f.Path)))[:32])
}

// readBackups returns the backups whose file names match a pattern, newest first.
func readBackups(dir, pattern string) []Backup {
	names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are valid
	var list []Backup
	for _, name := range slices.Backward(names) {
		if b, err := backupState(filepath.Join(dir, name)).Read(); err == nil {
			b.stored = filepath.Join(dir, name)
			list = append(list, b)
		}
	}
	return list
}

// backUp stores what a change is about to replace, and returns where.
func (f File) backUp(what string, before Snapshot, after []byte) (string, error) {
	b := Backup{Path: Resolve(f.Path), What: what, At: time.Now(), Created: !before.Exists, After: Digest(after)}
	old := before.Text
	b.Head, b.Tail = unchangedEnds(old, after)
	b.Replaced = pieces(old[b.Head:len(old)-b.Tail], after[:len(after)-b.Tail], b.Head)

	names, _ := fs.Glob(os.DirFS(f.backupDir()), "*.json")
	number := 0
	if len(names) > 0 {
		_, _ = fmt.Sscanf(names[len(names)-1], "%d", &number)
	}
	for _, name := range names[:max(0, len(names)+1-backupsKept)] {
		_ = os.Remove(filepath.Join(f.backupDir(), name)) // one too many does no harm
	}
	path := filepath.Join(f.backupDir(), fmt.Sprintf("%012d.json", number+1))
	return path, backupState(path).write(b)
}

// DropBackups counts this file's backups whose text is unwanted, and with apply deletes them.
func (f File) DropBackups(apply bool, unwanted func(text string) bool) (count int, err error) {
	for _, b := range readBackups(f.backupDir(), "*.json") {
		if slices.ContainsFunc(b.Replaced, func(p Piece) bool { return unwanted(p.Text) }) {
			count++
			if apply {
				err = errors.Join(err, os.Remove(b.stored))
			}
		}
	}
	return count, err
}

// LastChange returns the backup of the change that left a text. With what set, only that change counts.
func (f File) LastChange(text []byte, what string) (Backup, bool) {
	hash := Digest(text)
	for _, b := range readBackups(f.backupDir(), "*.json") {
		if b.After == hash && (what == "" || b.What == what) && b.Head+b.Tail <= len(text) {
			return b, true
		}
	}
	return Backup{}, false
}

// Before returns the text before the change, from the one after it. secretText looks up the text of a secret's piece.
func (b Backup) Before(after []byte, secretText func(Piece) (string, error)) ([]byte, error) {
	text := slices.Clone(after[:b.Head])
	for _, piece := range b.Replaced {
		if piece.Input != "" {
			secret, err := secretText(piece)
			if err != nil {
				return nil, err
			}
			piece.Text = secret
		}
		text = append(text, piece.Text...)
		start := min(piece.From, len(after))
		end := min(piece.From+piece.Length, len(after))
		text = append(text, after[start:end]...)
	}
	return append(text, after[len(after)-b.Tail:]...), nil
}

// Undo takes back the last change, and returns its backup. It fails if the file was edited since.
func (f File) Undo(secretText func(Piece) (string, error)) (Backup, error) {
	var undone Backup
	err := f.Rewrite("", func(now Snapshot) ([]byte, error) {
		var found bool
		undone, found = f.LastChange(now.Text, "")
		if !found || !now.Exists {
			return nil, fault.New(fault.Usage, "there is nothing to undo in %s", f.Path).
				WithHint(hintUndoLimit())
		}
		if undone.Created {
			return nil, ErrDelete
		}
		return undone.Before(now.Text, secretText)
	})
	if err != nil {
		return undone, err
	}
	return undone, os.Remove(undone.stored)
}

// ScrubBackups replaces a secret in the backups of all files. spellings maps each way of writing it to its piece.
func ScrubBackups(dir string, spellings map[string]Piece) error {
	longestFirst := slices.SortedFunc(maps.Keys(spellings), func(a, b string) int { return len(b) - len(a) })
	var failures error
	for _, b := range readBackups(filepath.Join(dir, "backups"), "*/*.json") {
		count := len(b.Replaced)
		for _, written := range longestFirst {
			b.Replaced = replaceSecret(b.Replaced, written, spellings[written])
		}
		if len(b.Replaced) > count {
			failures = errors.Join(failures, backupState(b.stored).write(b))
		}
	}
	return failures
}

// TextBefore returns the file's text from before the change what, if nothing else has changed since.
// That takes back what a patch cannot know was added too, such as the braces in an empty file.
func (f File) TextBefore(text []byte, what string) (earlier []byte, created, ok bool) {
	b, found := f.LastChange(text, what)
	if !found {
		return nil, false, false
	}
	earlier, err := b.Before(text, func(Piece) (string, error) { return "", errors.ErrUnsupported })
	return earlier, b.Created, err == nil
}
