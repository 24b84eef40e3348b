package desk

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
func (d *Desk) Adoptable(ctx context.Context, oldFile string) ([]Input, error) {
	inputs, _, err := d.adoptable(ctx, store.Resolve(store.Absolute(oldFile)))
	return inputs, err
}

func (d *Desk) adoptable(ctx context.Context, oldFile string) (inputs []Input, values []string, err error) {
	if oldFile == d.identity {
		return nil, nil, fault.New(fault.Usage, "that is the file that is open").WithHint("give the path that the file had before")
	}
	inputs = []Input{}
	d.opts.Keyring.Retry()
	old := secret.NewVault(d.opts.Keyring, oldFile)
	for _, input := range d.inputs() {
		own, _, errOwn := d.vault.Stored(ctx, input.ID)
		value, _, errOld := old.Stored(ctx, input.ID)
		if err := errors.Join(errOwn, errOld); err != nil {
			return nil, nil, fault.From(err)
		}
		if own == "" && value != "" {
			inputs, values = append(inputs, input), append(values, value)
		}
	}
	return inputs, values, nil
}

// Adopt stores the adoptable values for this file, as first values. They are
// taken from oldFile if that is gone, and copied if it still exists.
func (d *Desk) Adopt(ctx context.Context, oldFile string) ([]Input, error) {
	oldFile = store.Resolve(store.Absolute(oldFile))
	inputs, values, err := d.adoptable(ctx, oldFile)
	if err != nil {
		return nil, err
	}
	for i := range inputs {
		if _, err := d.SetSecret(ctx, inputs[i].ID, values[i], false); err != nil {
			return nil, err
		}
		inputs[i].Stored, inputs[i].Source = true, secret.FromKeyring
	}
	if _, err := os.Stat(oldFile); !errors.Is(err, fs.ErrNotExist) || len(inputs) == 0 {
		return inputs, nil
	}
	old := secret.NewVault(d.opts.Keyring, oldFile)
	for _, input := range inputs {
		if err := old.Delete(ctx, input.ID); err != nil {
			return nil, err
		}
	}
	return inputs, d.approvalFile.Update(func(files *map[string]secret.Approvals) { delete(*files, oldFile) })
}
