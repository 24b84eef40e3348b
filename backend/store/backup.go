package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// Piece is text, a part of the text after the change, or a secret that has moved to the keyring.
type Piece struct {
	Text   string `json:"text,omitempty"`
	From   int    `json:"from,omitempty"`
	Length int    `json:"length,omitempty"`
	// File and Input name the secret, and Spelling how it was written.
	File     string `json:"file,omitempty"`
	Input    string `json:"input,omitempty"`
	Spelling string `json:"spelling,omitempty"`
}

func backupState(path string) State[Backup] { return State[Backup]{Path: path, Version: 1} }

func (f File) backupDir() string {
	return filepath.Join(f.Dir, "backups", Digest([]byte(Resolve(f.Path)))[:32])
}

// readBackups returns those that match a pattern, newest first.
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

// pieces returns replaced, with each line that after still has from offset on as a reference to it.
func pieces(replaced, after []byte, offset int) []Piece {
	kept := map[string]int{}
	for line := range strings.Lines(string(after[offset:])) {
		kept[strings.TrimRight(line, ",\r\n")], offset = offset, offset+len(line)
	}
	var list []Piece
	var text strings.Builder
	for line := range strings.Lines(string(replaced)) {
		body := strings.TrimRight(line, ",\r\n")
		if from, found := kept[body]; found && len(body) > 8 {
			list, line = append(list, Piece{Text: text.String()}, Piece{From: from, Length: len(body)}), line[len(body):]
			text.Reset()
		}
		text.WriteString(line)
	}
	return append(list, Piece{Text: text.String()})
}

// DropBackups counts this file's backups whose text is unwanted, and with apply deletes them.
func (f File) DropBackups(apply bool, unwanted func(text string) bool) (count int, err error) {
	for _, b := range readBackups(f.backupDir(), "*.json") {
		if slices.ContainsFunc(b.Replaced, func(p Piece) bool { return unwanted(p.Text) }) {
			if count++; apply {
				err = errors.Join(err, os.Remove(b.stored))
			}
		}
	}
	return count, err
}

// unchangedEnds returns how many bytes two texts share at their start and at
// their end. Neither ends inside a string, so that a secret in a backup is whole.
func unchangedEnds(old, after []byte) (head, tail int) {
	same, sameAtEnd := 0, 0
	for same < min(len(old), len(after)) && old[same] == after[same] {
		same++
	}
	for sameAtEnd < min(len(old), len(after))-same && old[len(old)-1-sameAtEnd] == after[len(after)-1-sameAtEnd] {
		sameAtEnd++
	}
	var quote byte
	for i := 0; i < len(old); i++ {
		switch c := old[i]; {
		case c == '\\' && quote == '"':
			i++
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == quote || c == '\n' || quote == 0 && strings.IndexByte("{}[],", c) >= 0:
			if quote = 0; i < same {
				head = i + 1
			}
			if i+1 >= len(old)-sameAtEnd {
				return head, len(old) - i - 1
			}
		}
	}
	return head, 0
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

// Before returns the text before the change, from the one after it. spell gives the text of a secret's piece.
func (b Backup) Before(after []byte, spell func(Piece) (string, error)) ([]byte, error) {
	text := slices.Clone(after[:b.Head])
	for _, piece := range b.Replaced {
		if piece.Input != "" {
			var err error
			if piece.Text, err = spell(piece); err != nil {
				return nil, err
			}
		}
		text = append(text, piece.Text...)
		text = append(text, after[min(piece.From, len(after)):min(piece.From+piece.Length, len(after))]...)
	}
	return append(text, after[len(after)-b.Tail:]...), nil
}

// Undo takes back the last change, and returns its backup. It fails if the file was edited since.
func (f File) Undo(spell func(Piece) (string, error)) (Backup, error) {
	var undone Backup
	err := f.Rewrite("", func(now Snapshot) ([]byte, error) {
		var found bool
		if undone, found = f.LastChange(now.Text, ""); !found || !now.Exists {
			return nil, fault.New(fault.Usage, "there is nothing to undo in %s", f.Path).
				WithHint("a change by MCP Desk can be undone until another program changes the file")
		}
		if undone.Created {
			return nil, ErrDelete
		}
		return undone.Before(now.Text, spell)
	})
	if err != nil {
		return undone, err
	}
	return undone, os.Remove(undone.stored)
}

// ScrubBackups replaces a secret in the backups of all files. spellings maps each way of writing it to its piece.
func ScrubBackups(dir string, spellings map[string]Piece) error {
	var failures error
	for _, b := range readBackups(filepath.Join(dir, "backups"), "*/*.json") {
		count := len(b.Replaced)
		for _, spelled := range slices.SortedFunc(maps.Keys(spellings), func(a, b string) int { return len(b) - len(a) }) {
			var pieces []Piece
			for _, piece := range b.Replaced {
				for i, text := range strings.Split(piece.Text, spelled) {
					if i > 0 {
						pieces = append(pieces, spellings[spelled])
					}
					piece.Text = text
					pieces = append(pieces, piece)
				}
			}
			b.Replaced = pieces
		}
		if len(b.Replaced) > count {
			failures = errors.Join(failures, backupState(b.stored).write(b))
		}
	}
	return failures
}
