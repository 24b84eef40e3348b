package desk

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// withSecrets stores values and reads them back, then saves, then removes our
// own copies of them. So a value leaves a file only once it is safe.
func (d *Desk) withSecrets(ctx context.Context, moved []secret.Extracted, inMemory bool, save func() error) (err error) {
	if !inMemory {
		d.opts.Keyring.Retry()
	}
	defer func() {
		for _, x := range moved {
			if err != nil && !slices.Contains(inputsOf(d.document()), x.Input.ID) {
				_ = d.vault.Delete(ctx, x.Input.ID) // the failure to save is the one to report
			}
		}
	}()
	for _, x := range moved {
		d.masker.AddInput(x.Input.ID, x.Value)
		if err := d.vault.Set(ctx, x.Input.ID, x.Value, inMemory); err != nil {
			return d.shown(err)
		}
		if back, _, err := d.vault.Stored(ctx, x.Input.ID); err != nil || back != x.Value {
			return fault.New(fault.KeyringUnavailable, "the keyring did not give back the value of %s; nothing was changed", x.Input.ID)
		}
		d.found(x.Input.ID, x.Value)
	}
	if err := save(); err != nil || inMemory {
		return err
	}
	return d.scrub(moved)
}

// extractor takes the credentials out of drafts, under ids that are free in a document.
type extractor struct {
	taken []string
	moved []secret.Extracted
	// dummies leaves an input without a value where the text only shows where a key belongs.
	dummies bool
	empty   []config.Input
}

// extract returns the draft with its credentials replaced, and what named them.
func (x *extractor) extract(draft config.Draft) (config.Draft, []Moved) {
	draft = draft.Clone()
	secret.MarkCredentials(&draft)
	draft, found, _ := secret.Extract(draft, func(id string) bool { return slices.Contains(x.taken, id) }) // only plain values are marked
	list := []Moved{}
	for _, value := range found {
		moved := Moved{draft.Name, value.Label, value.Input.ID, x.dummies && secret.IsDummy(value.Value)}
		if x.taken, list = append(x.taken, value.Input.ID), append(list, moved); moved.Empty {
			x.empty = append(x.empty, value.Input)
		} else {
			x.moved = append(x.moved, value)
		}
	}
	return draft, list
}

func (x *extractor) inputs() []config.Input {
	list := slices.Clone(x.empty)
	for _, value := range x.moved {
		list = append(list, value.Input)
	}
	return list
}

// Moved is a plaintext credential that goes to the keyring. Its value is never shown.
type Moved struct {
	Server string `json:"server"`
	// Label is the variable, header, flag or parameter that holds it.
	Label string `json:"label"`
	Input string `json:"input"`
	// Empty marks a stand-in such as YOUR_KEY. Its input gets no value, so connecting asks for one.
	Empty bool `json:"empty,omitempty"`
}

// Sweep is what a sweep of one file does.
type Sweep struct {
	File  string  `json:"file"`
	Moved []Moved `json:"moved"`
	// Backups counts those that hold another credential, and are deleted.
	Backups int `json:"backups"`
	// Notes say what stays in plain text, and why.
	Notes []string `json:"notes"`
}

// Sweep moves the plaintext credentials of this file to the keyring. Unless apply is set, it only tells what it would do.
func (d *Desk) Sweep(ctx context.Context, apply bool) (Sweep, error) {
	now := d.file.Read()
	if now.Err != nil {
		return Sweep{}, d.shown(now.Err)
	}
	sweep, batch := Sweep{File: d.opts.Path, Moved: []Moved{}}, now.Doc.Batch()
	x := &extractor{taken: inputsOf(now.Doc)}
	for _, e := range now.Doc.Entries {
		if e.Err != nil {
			if secret.HoldsPlaintext(e) {
				sweep.Notes = append(sweep.Notes, fmt.Sprintf("%s is broken, so its credentials stay: %v", e.Name, e.Err))
			}
			continue
		}
		attempt := *x
		draft, moved := attempt.extract(e.Draft())
		if own := e.Options.OAuth.ClientSecret; secret.HoldsCredential("clientSecret", own) {
			more, _ := attempt.extract(config.Draft{Name: e.Name, Transport: config.Stdio, Env: []config.Value{{Key: "clientSecret", Text: own}}})
			draft.More = []config.Pair{{Key: "oauth.clientSecret", Value: jsonc.Quote(more.Env[0].Text)}}
			moved = append(moved, Moved{e.Name, "clientSecret", attempt.moved[len(attempt.moved)-1].Input.ID, false})
		}
		swept := e
		if len(moved) > 0 {
			entry, err := batch.Edit(draft)
			if err != nil {
				return Sweep{}, d.shown(err)
			}
			*x, swept, sweep.Moved = attempt, entry, append(sweep.Moved, moved...)
		}
		if secret.HoldsPlaintext(swept) {
			sweep.Notes = append(sweep.Notes, e.Name+" has a credential in its command or beside a placeholder; replace it with ${input:…} by hand")
		}
	}
	next, err := batch.Document(x.inputs())
	if err != nil {
		return Sweep{}, d.shown(err)
	}
	sweep.Notes = d.masker.Lines(append(sweep.Notes, leftBehind(next.Text(), x.moved)...))
	if apply && len(x.moved) > 0 {
		err = d.withSecrets(ctx, x.moved, false, func() error { return d.saveOver(now, "move credentials to the keyring", nil, next) })
	}
	err = d.sweepBackups(&sweep, d.file.File, x.moved, apply, err)
	return sweep, err
}

// sweepBackups finishes a sweep that has not failed. Backups can hold a
// credential that has left the file, which no keyring entry stands for.
func (d *Desk) sweepBackups(sweep *Sweep, file store.File, moved []secret.Extracted, apply bool, failure error) (err error) {
	if failure != nil {
		return failure
	}
	sweep.Backups, err = file.DropBackups(apply, func(text string) bool {
		var found secret.Masker
		for _, x := range moved {
			text = strings.ReplaceAll(text, secret.Spellings(x.Value)["json"], "")
		}
		for line := range strings.Lines(text) {
			found.AddLine(line)
		}
		return found.Text(text) != text
	})
	return err
}

// leftBehind points at the other places of a text that hold a value, such as comments.
func leftBehind(text []byte, moved []secret.Extracted) []string {
	var notes []string
	for _, x := range moved {
		if at := bytes.Index(text, []byte(secret.Spellings(x.Value)["json"])); at >= 0 && len(x.Value) >= 8 {
			line, _ := jsonc.Position(text, at)
			notes = append(notes, fmt.Sprintf("the value of %s also stands in line %d; remove it there by hand", x.Input.ID, line))
		}
	}
	return notes
}

// saveOver saves a document that was made from a snapshot, if the file is still that.
func (d *Desk) saveOver(base config.Snapshot, what string, origins map[string]string, next *config.Document) error {
	return d.save(what, origins, func(now *config.Document) (*config.Document, error) {
		if !bytes.Equal(now.Text(), base.Text) {
			return nil, fault.New(fault.FileChanged, "the file was changed by another program meanwhile")
		}
		return next, nil
	})
}
