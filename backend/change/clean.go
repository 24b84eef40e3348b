package change

import (
	"context"
	"slices"
	"strings"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/store"
)

// plainSecrets returns the pieces of a stored backup that hold a secret in plain text.
func (m Maker) plainSecrets(b *store.Backup) []*store.Piece {
	return slices.DeleteFunc(b.Pieces(), func(piece *store.Piece) bool {
		// A piece of version 2 was looked at with its label when it was made.
		if b.Before != "" {
			return !m.holdsKnownSecret(piece.Text)
		}
		return !m.HoldsSecret(piece.Text)
	})
}

// UncleanBackups counts the backups that hold a credential in plain text.
func (m Maker) UncleanBackups() (count int) {
	for _, b := range m.Home.Backups() {
		if len(m.plainSecrets(&b)) > 0 {
			count++
		}
	}
	return count
}

// CleanBackups moves the secrets of all backups to the keyring. It has to come before any value changes.
// The caller holds the lock.
func (m Maker) CleanBackups(ctx context.Context) error {
	for _, b := range m.Home.Backups() {
		if err := m.clean(ctx, b); err != nil {
			return err
		}
	}
	return m.cleanReplaced(ctx)
}

func (m Maker) clean(ctx context.Context, b store.Backup) error {
	secrets := m.plainSecrets(&b)
	named, err := m.fillVersion1(ctx, &b)
	secrets = append(secrets, named...)
	if len(secrets) == 0 {
		return nil
	}
	if err == nil && !b.Lost {
		err = m.moveToKeyring(ctx, &b, secrets)
	}
	if b.Lost || fault.Is(err, fault.SecretMissing) {
		// It cannot be undone in any case.
		m.Forget(ctx, b)
		return nil
	}
	if err != nil {
		return err
	}
	return b.Save()
}

// ForgetCopies deletes the texts of backups that keep a value in the keyring, for a user who wants that value gone.
// The backups stay, so that no part of their changes is undone alone.
func (m Maker) ForgetCopies(ctx context.Context, value string) {
	spellings := searchable([]Value{{Text: value}})
	holdsValue := func(text string) bool {
		return slices.ContainsFunc(spellings, func(spelled string) bool { return strings.Contains(text, spelled) })
	}
	for _, b := range m.Home.Backups() {
		if b.Kept == "" || b.Lost {
			continue
		}
		if texts, _ := m.Kept(ctx, b.Kept); slices.ContainsFunc(texts, holdsValue) { // what cannot be read stays
			b.Lost = true
			if b.Save() == nil {
				m.Discard(ctx, b.Kept)
			}
		}
	}
}
