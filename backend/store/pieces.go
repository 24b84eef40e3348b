package store

import (
	"bytes"
	"strings"
)

// Piece is one part of the replaced text. It holds that text itself, or points to a range of the text
// after the change, or is in the keyring.
type Piece struct {
	Text   string `json:"text,omitempty"`
	From   int    `json:"from,omitempty"`
	Length int    `json:"length,omitempty"`
	// Kept is its place, counted from 1, among the texts that its backup has in the keyring.
	Kept int `json:"kept,omitempty"`
	// In version 1, File and Input name a secret in its place, and Spelling says how that was written.
	File     string `json:"file,omitempty"`
	Input    string `json:"input,omitempty"`
	Spelling string `json:"spelling,omitempty"`
}

// unchangedEnds returns how many bytes two texts share at their start and at
// their end. Neither ends inside a string, so that a secret in a backup is whole.
func unchangedEnds(old, after []byte) (head, tail int) {
	shorter := min(len(old), len(after))
	var same, sameAtEnd int
	for same < shorter && old[same] == after[same] {
		same++
	}
	for sameAtEnd < shorter-same && old[len(old)-1-sameAtEnd] == after[len(after)-1-sameAtEnd] {
		sameAtEnd++
	}
	// quote is the character that opened the string at i, or zero outside a string.
	var quote byte
	for i := 0; i < len(old); i++ {
		c := old[i]
		switch {
		case c == '\\' && quote == '"':
			i++
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == quote || c == '\n' || quote == 0 && strings.IndexByte("{}[],", c) >= 0:
			// A string, a line or an item ends here, so the text may be cut after this byte.
			quote = 0
			if i < same {
				head = i + 1
			}
			if i+1 >= len(old)-sameAtEnd {
				return head, len(old) - i - 1
			}
		}
	}
	return head, 0
}

// pieces splits the replaced text into pieces. A line that is still in after, from offset on,
// becomes a reference to that place, so that the backup holds no copy of it.
func pieces(replaced, after []byte, offset int) []Piece {
	places := map[string]int{}
	for line := range strings.Lines(string(after[offset:])) {
		if body := strings.TrimRight(line, ",\r\n"); places[body] == 0 {
			places[body] = offset
		}
		offset += len(line)
	}
	var list []Piece
	var text strings.Builder
	for line := range strings.Lines(string(replaced)) {
		if text.Len() == 0 && len(list) > 0 {
			last := &list[len(list)-1]
			if bytes.HasPrefix(after[last.From+last.Length:], []byte(line)) {
				last.Length += len(line)
				continue
			}
		}
		body := strings.TrimRight(line, ",\r\n")
		if from, found := places[body]; found && len(body) > 8 {
			if bytes.HasPrefix(after[from:], []byte(line)) {
				body = line
			}
			list = append(list, Piece{Text: text.String()}, Piece{From: from, Length: len(body)})
			text.Reset()
			line = line[len(body):]
		}
		text.WriteString(line)
	}
	return append(list, Piece{Text: text.String()})
}
