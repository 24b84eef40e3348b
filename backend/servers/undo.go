package servers

import (
	"context"
	"errors"

	"mcpdesk/backend/config"
	"mcpdesk/backend/secret"
)

// LastChange names the change that Undo would take back, or is "".
func (ed Editor) LastChange() string {
	b, _ := ed.set.file.LastChange(ed.set.file.Read().Text, "")
	return b.What
}

// Undo takes back MCP Desk's last change of the file, and names it.
func (ed Editor) Undo(ctx context.Context) (string, error) {
	ed.set.editing.Lock()
	defer ed.set.editing.Unlock()
	defer ed.set.reload()
	before := ed.set.file.Read().Doc
	undone, err := ed.set.file.Undo(ed.set.Secrets.ForBackups(ctx))
	after := ed.set.file.Read().Doc
	if err == nil && undone.Created {
		// The file is gone on purpose, so its servers are not kept as those of a lost one are.
		ed.set.mu.Lock()
		ed.set.doc = &config.Document{}
		ed.set.mu.Unlock()
	}
	if err == nil && after != nil {
		err = ed.set.updateApprovals(func(a secret.Approvals) { a.Restore(before, after, ed.set.masker) })
		err = errors.Join(err, ed.followRename(before, after))
	}
	return undone.What, err
}
