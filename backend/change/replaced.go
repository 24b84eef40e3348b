package change

import (
	"context"

	"mcpdesk/backend/store"
)

// Replaced is a client's own entry that an install has replaced. Uninstalling gives it back.
type Replaced struct {
	// Source is its JSON. If that holds a credential, Kept names the keyring entry that has it instead.
	Source string `json:"source,omitempty"`
	Kept   string `json:"kept,omitempty"`
}

// ReplacedFile holds them by the client's file, and by their path in it as JSON.
func (m Maker) ReplacedFile() store.State[map[string]map[string]Replaced] {
	return store.State[map[string]map[string]Replaced]{Path: m.Home.Path("replaced.json"), Version: 1}
}

// cleanReplaced moves the entries to the keyring that hold a value which has since become known as a secret.
func (m Maker) cleanReplaced(ctx context.Context) error {
	files, _ := m.ReplacedFile().Read() // uninstalling reports a file that cannot be read
	for file, entries := range files {
		for path, entry := range entries {
			if !m.holdsKnownSecret(entry.Source) {
				continue
			}
			kept := Replaced{Kept: NewAccount()}
			if err := m.keep(ctx, kept.Kept, []string{entry.Source}); err != nil {
				return err
			}
			update := func(all *map[string]map[string]Replaced) { (*all)[file][path] = kept }
			if err := m.ReplacedFile().Update(update); err != nil {
				return err
			}
		}
	}
	return nil
}
