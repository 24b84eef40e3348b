package servers

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// StoreThen stores values and reads them back, then saves, then removes our
// own copies of them. So a value leaves a file only once it is safe.
func (sec Secrets) StoreThen(ctx context.Context, moved []secret.Extracted, inMemory bool, save func() error) (err error) {
	if !inMemory {
		sec.set.opts.Keyring.Retry()
	}
	defer func() {
		for _, x := range moved {
			if err != nil && !slices.Contains(secret.InputsOf(sec.set.Document()), x.Input.ID) {
				_ = sec.set.vault.Delete(ctx, x.Input.ID) // the failure to save is the one to report
			}
		}
	}()
	for _, x := range moved {
		sec.set.masker.AddInput(x.Input.ID, x.Value)
		if err := sec.set.vault.Set(ctx, x.Input.ID, x.Value, inMemory); err != nil {
			return err
		}
		if back, _, err := sec.set.vault.Stored(ctx, x.Input.ID); err != nil || back != x.Value {
			return fault.New(fault.KeyringUnavailable,
				"the keyring did not give back the value of %s; nothing was changed", x.Input.ID)
		}
		sec.note(x.Input.ID, x.Value)
	}
	if err := save(); err != nil || inMemory {
		return err
	}
	return sec.Scrub(moved)
}

// ForBackups returns how an undo gets the secrets that a backup refers to.
func (sec Secrets) ForBackups(ctx context.Context) func(store.Piece) (string, error) {
	sec.set.opts.Keyring.Retry()
	return func(p store.Piece) (string, error) {
		value, _, err := secret.NewVault(sec.set.opts.Keyring, p.File).Stored(ctx, p.Input)
		if value == "" && err == nil {
			err = fault.New(fault.SecretMissing,
				"the earlier text held the value of %s, which is no longer in the keyring", secret.Reference(p.Input))
		}
		return secret.Spellings(value)[p.Spelling], err
	}
}

// Scrub removes the copies that MCP Desk has of values which are now this file's secrets.
func (sec Secrets) Scrub(moved []secret.Extracted) error {
	if len(moved) == 0 {
		return nil
	}
	pieces := map[string]store.Piece{}
	for _, x := range moved {
		spellings := secret.Spellings(x.Value)
		for _, name := range slices.Sorted(maps.Keys(spellings)) {
			pieces[spellings[name]] = store.Piece{File: sec.set.identity, Input: x.Input.ID, Spelling: name}
		}
	}
	// A short value would also match the numbers and words of other JSON.
	long := slices.DeleteFunc(slices.Collect(maps.Keys(pieces)), func(text string) bool {
		return len(text) < 8 || strings.Trim(text, "0123456789") == ""
	})
	slices.SortFunc(long, func(a, b string) int { return len(b) - len(a) })
	return errors.Join(
		store.ScrubBackups(string(sec.set.opts.Home), pieces),
		sec.set.opts.History.Scrub(long, sec.set.masker.Text),
		sec.set.approvalFile.Update(func(files *map[string]secret.Approvals) {
			for _, approvals := range *files {
				for _, approval := range approvals {
					for name, text := range approval.Settings {
						approval.Settings[name] = sec.set.masker.Text(text)
					}
				}
			}
		}))
}
