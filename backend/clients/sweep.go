package clients

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// Sweep is what a sweep of one file does.
type Sweep struct {
	File  string  `json:"file" mask:"-"`
	Moved []Moved `json:"moved"`
	// Backups counts those that hold another credential, and are deleted.
	Backups int `json:"backups"`
	// Notes say what stays in plain text, and why.
	Notes []string `json:"notes"`
}

// Sweep moves the plaintext credentials of this file to the keyring. Unless apply is set, it only tells what it would do.
func (m *Manager) Sweep(ctx context.Context, apply bool) (Sweep, error) {
	now := m.Servers.Disk().Read()
	if now.Err != nil {
		return Sweep{}, now.Err
	}
	sweep := Sweep{File: m.Servers.Disk().Path, Moved: []Moved{}, Notes: []string{}}
	batch := now.Doc.Batch()
	x := &extractor{taken: secret.InputsOf(now.Doc)}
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
			asVariable := []config.Value{{Key: "clientSecret", Text: own}}
			more, _ := attempt.extract(config.Draft{Name: e.Name, Transport: config.Stdio, Env: asVariable})
			draft.More = []config.Pair{{Key: "oauth.clientSecret", Value: jsonc.Quote(more.Env[0].Text)}}
			moved = append(moved, Moved{e.Name, "clientSecret", attempt.moved[len(attempt.moved)-1].Input.ID, false})
		}
		swept := e
		if len(moved) > 0 {
			entry, err := batch.Edit(draft)
			if err != nil {
				return Sweep{}, err
			}
			*x, swept = attempt, entry
			sweep.Moved = append(sweep.Moved, moved...)
		}
		if secret.HoldsPlaintext(swept) {
			sweep.Notes = append(sweep.Notes,
				e.Name+" has a credential in its command or beside a placeholder; replace it with ${input:…} by hand")
		}
	}
	next, err := batch.Document(x.inputs())
	if err != nil {
		return Sweep{}, err
	}
	sweep.Notes = append(sweep.Notes, leftBehind(next.Text(), x.moved)...)
	if apply && len(x.moved) > 0 {
		err = m.Servers.Secrets.StoreThen(ctx, x.moved, false, func() error {
			return m.Servers.Editor.SaveOver(now, "move credentials to the keyring", nil, next)
		})
	}
	err = m.sweepBackups(&sweep, m.Servers.Disk().File, x.moved, apply, err)
	return sweep, err
}

// sweepBackups finishes a sweep that has not failed. Backups can hold a
// credential that has left the file, which no keyring entry stands for.
func (m *Manager) sweepBackups(sweep *Sweep, file store.File, moved []secret.Extracted, apply bool, failure error) (err error) {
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
			note := fmt.Sprintf("the value of %s also stands in line %d; remove it there by hand", x.Input.ID, line)
			notes = append(notes, note)
		}
	}
	return notes
}
