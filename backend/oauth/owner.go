package oauth

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"mcpdesk/backend/config"
)

// Claim finds the entry's sign-in after a rename that MCP Desk did not make, and after an upgrade from version 1.
func (a Account) Claim(doc *config.Document) {
	claim := func(marks Marks) {
		a.settle(marks, doc)
		own := a.find(marks)
		for _, key := range slices.Sorted(maps.Keys(marks)) {
			mark := marks[key]
			isAtThisAddress := mark.File == a.File && strings.Contains(key, ":"+a.address())
			hasLostItsServer := doc.Lookup(mark.Server) == nil && !mark.Removed
			if isAtThisAddress && hasLostItsServer && (own == "" || own == key) {
				mark.Server = a.Entry.Name
				marks[key] = mark.without(a.Entry.Name)
				return
			}
		}
	}
	if a.wouldChange(claim) {
		_ = MarkFile(a.Home).Update(func(marks *Marks) { claim(*marks) }) // if it cannot be written, signing in says so
	}
}

func (k *Keeper) wouldChange(update func(Marks)) bool {
	before, _ := MarkFile(k.Home).Read() // what cannot be read is not changed
	after := maps.Clone(before)
	update(after)
	return !reflect.DeepEqual(before, after)
}

// settle notes who shares the marks of version 1.
func (k *Keeper) settle(marks Marks, doc *config.Document) {
	for key, mark := range marks {
		if mark.File != k.File || mark.Settled {
			continue
		}
		for _, e := range doc.Entries {
			if e.Name != mark.Server && e.Transport != config.Stdio {
				mark.Sharers = append(mark.Sharers, e.Name)
			}
		}
		mark.Settled = true
		marks[key] = mark
	}
}

// Following returns the update with which the sign-ins follow a change of the file, or nil if they need none.
func (k *Keeper) Following(before, after *config.Document, renamed map[string]string) func(*Marks) {
	follow := func(marks Marks) {
		k.settle(marks, before)
		for key, mark := range marks {
			if mark.File != k.File {
				continue
			}
			var sharers []string
			for _, name := range mark.Sharers {
				sharers = append(sharers, cmp.Or(renamed[name], name))
			}
			mark.Server, mark.Sharers = cmp.Or(renamed[mark.Server], mark.Server), sharers
			mark.Removed = mark.Removed || before.Lookup(mark.Server) != nil && after.Lookup(mark.Server) == nil
			marks[key] = mark
		}
	}
	if before == nil || after == nil || !k.wouldChange(follow) {
		return nil
	}
	return func(marks *Marks) { follow(*marks) }
}
