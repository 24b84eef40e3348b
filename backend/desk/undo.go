package desk

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// spell gives a backup the secrets that it refers to.
func (d *Desk) spell(ctx context.Context) func(store.Piece) (string, error) {
	return func(p store.Piece) (string, error) {
		value, _, err := secret.NewVault(d.opts.Keyring, p.File).Stored(ctx, p.Input)
		if value == "" && err == nil {
			err = fault.New(fault.SecretMissing, "the earlier text held the value of %s, which is no longer in the keyring", secret.Reference(p.Input))
		}
		return secret.Spellings(value)[p.Spelling], err
	}
}

// LastChange names the change that Undo would take back, or is "".
func (d *Desk) LastChange() string {
	b, _ := d.file.LastChange(d.file.Read().Text, "")
	return b.What
}

// Undo takes back MCP Desk's last change of the file, and names it.
func (d *Desk) Undo(ctx context.Context) (string, error) {
	d.opts.Keyring.Retry()
	d.editing.Lock()
	defer d.editing.Unlock()
	defer d.reload()
	before := d.file.Read().Doc
	undone, err := d.file.Undo(d.spell(ctx))
	after := d.file.Read().Doc
	if err == nil && undone.Created {
		// The file is gone on purpose, so its servers are not kept as those of a lost one are.
		d.mu.Lock()
		d.doc = &config.Document{}
		d.mu.Unlock()
	}
	if err == nil && after != nil {
		err = errors.Join(d.updateApprovals(func(a secret.Approvals) { a.Restore(before, after, d.masker) }), d.followRename(before, after))
	}
	return undone.What, d.shown(err)
}

// restored returns a file's text from before the change what, if nothing else has changed since.
// That takes back what a patch cannot know was added too, such as the braces in an empty file.
func restored(file store.File, text []byte, what string) (earlier []byte, created, ok bool) {
	b, found := file.LastChange(text, what)
	if !found {
		return nil, false, false
	}
	earlier, err := b.Before(text, func(store.Piece) (string, error) { return "", errors.ErrUnsupported })
	return earlier, b.Created, err == nil
}

// scrub removes the copies that MCP Desk has of values which are now this file's secrets.
func (d *Desk) scrub(moved []secret.Extracted) error {
	if len(moved) == 0 {
		return nil
	}
	pieces := map[string]store.Piece{}
	for _, x := range moved {
		spellings := secret.Spellings(x.Value)
		for _, name := range slices.Sorted(maps.Keys(spellings)) {
			pieces[spellings[name]] = store.Piece{File: d.identity, Input: x.Input.ID, Spelling: name}
		}
	}
	// A short value would also match the numbers and words of other JSON.
	long := slices.DeleteFunc(slices.Collect(maps.Keys(pieces)), func(text string) bool { return len(text) < 8 || strings.Trim(text, "0123456789") == "" })
	slices.SortFunc(long, func(a, b string) int { return len(b) - len(a) })
	return errors.Join(
		store.ScrubBackups(string(d.opts.Home), pieces),
		d.history.Scrub(long, d.Mask),
		d.approvalFile.Update(func(files *map[string]secret.Approvals) {
			for _, approvals := range *files {
				for _, approval := range approvals {
					for name, text := range approval.Settings {
						approval.Settings[name] = d.Mask(text)
					}
				}
			}
		}))
}
