package secret

import (
	"cmp"
	"maps"
	"slices"

	"mcpdesk/backend/config"
)

// Carry updates approvals after the user changed a file in MCP Desk. What they
// made is approved. What they only edited, renamed or copied stays as approved
// as it was, so that a pending outside change stays pending.
//
// before is nil if the file did not parse: then nobody can tell who wrote what.
// origins maps an entry's name to the one that it came from ("" for a new one),
// where that is known.
func (a Approvals) Carry(before, after *config.Document, origins map[string]string, masker *Masker) {
	if before == nil {
		return
	}
	old := maps.Clone(a)
	defer a.remember(old, after)
	pending := slices.DeleteFunc(slices.Clone(before.Entries), old.Cover)
	for _, e := range after.Entries {
		origin, known := origins[e.Name]
		source := before.Lookup(cmp.Or(origin, e.Name))
		if source != nil && source.Name == e.Name && source.Fingerprint == e.Fingerprint {
			continue
		}
		if known && origin == "" {
			source = nil
		}
		if approval, ok := old[origin]; ok {
			a[e.Name] = approval
		}
		made := source == nil && (known || !slices.ContainsFunc(pending, func(p *config.Entry) bool {
			// In a text edit, a pending entry may have been renamed or copied to this one.
			return after.Lookup(p.Name) == nil || p.Fingerprint == e.Fingerprint
		}))
		if made || source != nil && old.Cover(source) {
			a.Grant(e, masker)
		}
	}
	for _, e := range before.Entries {
		if after.Lookup(e.Name) == nil {
			delete(a, e.Name)
		}
	}
}

// undoable is the key of the record that lists, for a whole file, what was approved before its latest edits.
const undoable = ""

// earlierKept matches how many changes can be undone.
const earlierKept = 50

// remember notes the approved versions that an edit has replaced or removed.
func (a Approvals) remember(old Approvals, after *config.Document) {
	record := a[undoable]
	for name, approval := range old {
		if e := after.Lookup(name); name != undoable && (e == nil || e.Fingerprint != approval.Fingerprint) &&
			a[name].Fingerprint != approval.Fingerprint {
			record.Earlier = append(record.Earlier, approval.Fingerprint)
		}
	}
	if record.Earlier = record.Earlier[max(0, len(record.Earlier)-earlierKept):]; len(record.Earlier) > 0 {
		a[undoable] = record
	}
}

// Restore updates approvals after an undo: what was approved before the change is so again, and nothing else.
func (a Approvals) Restore(before, after *config.Document, masker *Masker) {
	for _, e := range after.Entries {
		if e.Name != undoable && slices.Contains(a[undoable].Earlier, e.Fingerprint) && (before == nil ||
			before.Lookup(e.Name) == nil || before.Lookup(e.Name).Fingerprint != e.Fingerprint) {
			a.Grant(e, masker)
		}
	}
}
