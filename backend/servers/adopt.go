package servers

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// Adoptable lists the inputs that have no value here but have one for oldFile.
func (sec Secrets) Adoptable(ctx context.Context, oldFile string) ([]Input, error) {
	inputs, _, err := sec.adoptable(ctx, store.Resolve(store.Absolute(oldFile)))
	return inputs, err
}

func (sec Secrets) adoptable(ctx context.Context, oldFile string) (inputs []Input, values []string, err error) {
	if oldFile == sec.set.identity {
		return nil, nil, fault.New(fault.Usage, "that is the file that is open").WithHint(hintGiveOldPath())
	}
	inputs = []Input{}
	sec.set.opts.Keyring.Retry()
	old := secret.NewVault(sec.set.opts.Keyring, oldFile)
	for _, input := range sec.inputs() {
		own, _, errOwn := sec.set.vault.Stored(ctx, input.ID)
		value, _, errOld := old.Stored(ctx, input.ID)
		if err := errors.Join(errOwn, errOld); err != nil {
			return nil, nil, fault.From(err)
		}
		if own == "" && value != "" {
			inputs = append(inputs, input)
			values = append(values, value)
		}
	}
	return inputs, values, nil
}

// Adopt stores the adoptable values for this file, as first values. They are
// taken from oldFile if that is gone, and copied if it still exists.
func (sec Secrets) Adopt(ctx context.Context, oldFile string) ([]Input, error) {
	oldFile = store.Resolve(store.Absolute(oldFile))
	inputs, values, err := sec.adoptable(ctx, oldFile)
	if err != nil {
		return nil, err
	}
	for i := range inputs {
		if _, err := sec.Set(ctx, inputs[i].ID, values[i], false); err != nil {
			return nil, err
		}
		inputs[i].Stored, inputs[i].Source = true, secret.FromKeyring
	}
	if _, err := os.Stat(oldFile); !errors.Is(err, fs.ErrNotExist) || len(inputs) == 0 {
		return inputs, nil
	}
	old := secret.NewVault(sec.set.opts.Keyring, oldFile)
	for _, input := range inputs {
		if err := old.Delete(ctx, input.ID); err != nil {
			return nil, err
		}
	}
	return inputs, sec.set.approvalFile.Update(func(files *map[string]secret.Approvals) { delete(*files, oldFile) })
}
