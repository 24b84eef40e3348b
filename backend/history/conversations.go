package history

import (
	"database/sql"
	"errors"
	"time"
)

// conversationsKept is how many of one file are kept.
const conversationsKept = 100

// Conversation is one with a model, without its content.
type Conversation struct {
	ID    string `json:"id" mask:"-"`
	Title string `json:"title"`
	// At is when it last changed, in Unix milliseconds.
	At int64 `json:"at"`
}

// SaveConversation adds or replaces one. An empty content deletes it.
func (s *Store) SaveConversation(id, title, content string) error {
	db, err := s.open()
	if err == nil {
		_, err = db.Exec(`REPLACE INTO conversations VALUES (?, ?, ?, ?, ?)`, s.file, id, time.Now().UnixMilli(), title, content)
	}
	if err == nil {
		const prune = `DELETE FROM conversations
			WHERE file = ?1 AND (id = ?2 AND ?3 OR id IN
				(SELECT id FROM conversations WHERE file = ?1 ORDER BY at DESC LIMIT -1 OFFSET ?4))`
		_, err = db.Exec(prune, s.file, id, content == "", conversationsKept)
	}
	if err == nil && content == "" {
		_, err = db.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return s.fault(err)
}

// Conversation returns what was saved under an id, or "".
func (s *Store) Conversation(id string) (content string, err error) {
	db, err := s.open()
	if err == nil {
		err = db.QueryRow(`SELECT content FROM conversations WHERE file = ? AND id = ?`, s.file, id).Scan(&content)
	}
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return content, s.fault(err)
}

// Conversations lists them, latest first.
func (s *Store) Conversations() ([]Conversation, error) {
	db, err := s.open()
	if err != nil {
		return nil, err
	}
	rows, err := db.Query(`SELECT id, title, at FROM conversations WHERE file = ? ORDER BY at DESC`, s.file)
	if err != nil {
		return nil, s.fault(err)
	}
	defer rows.Close()
	list := []Conversation{}
	for rows.Next() && err == nil {
		var c Conversation
		err = rows.Scan(&c.ID, &c.Title, &c.At)
		list = append(list, c)
	}
	return list, s.fault(errors.Join(err, rows.Err()))
}
