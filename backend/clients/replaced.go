package clients

import (
	"context"

	"mcpdesk/backend/change"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

func placeOf(f *clientFile, path []string) (file, key string) {
	return store.Resolve(f.file.Path), string(jsonc.Encode(path))
}

// planReplacing has a plan remember the own entry that ours replaces. An empty source forgets an earlier one.
func (m *Manager) planReplacing(ctx context.Context, plan *change.Plan, f *clientFile, path []string, source string) error {
	all, err := m.Maker.ReplacedFile().Read()
	file, key := placeOf(f, path)
	earlier := all[file][key]
	if err != nil || source == "" && earlier == (change.Replaced{}) {
		return err
	}
	replaced := change.Replaced{Source: source}
	if m.Maker.HoldsSecret(source) {
		replaced = change.Replaced{Kept: change.NewAccount()}
		plan.Records = append(plan.Records, m.Maker.Keeping(replaced.Kept, source))
	}
	update := func(all *map[string]map[string]change.Replaced) {
		setIn(all, file, key, replaced)
		if source == "" {
			delete((*all)[file], key)
		}
	}
	plan.Records = append(plan.Records, change.Updating(m.Maker.ReplacedFile(), update))
	plan.Afterwards = append(plan.Afterwards, func() { m.Maker.Discard(ctx, earlier.Kept) })
	return nil
}

// replacedSource returns the own entry that stood at a path before ours, or "".
// It is remembered after an uninstall too, as that can be undone.
func (m *Manager) replacedSource(ctx context.Context, f *clientFile, path []string) (string, error) {
	all, err := m.Maker.ReplacedFile().Read()
	file, key := placeOf(f, path)
	replaced := all[file][key]
	if err != nil || replaced.Kept == "" {
		return replaced.Source, err
	}
	texts, err := m.Maker.Kept(ctx, replaced.Kept)
	if fault.Is(err, fault.SecretMissing) {
		// The user has deleted it from the keyring, which must not keep ours in the client for good.
		return "", nil
	}
	if err != nil {
		return "", err
	}
	// The diff will show it.
	m.Masker.AddSightings(secret.CredentialsIn([]byte(texts[0]), nil))
	return texts[0], nil
}
