package oauth

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/jsonc"
)

// Claim finds the entry's sign-in after a rename that MCP Desk did not make, and after an upgrade from version 1.
func (a Account) Claim(doc *config.Document) {
	claim := func(marks Marks) {
		own := a.find(marks)
		for _, key := range slices.Sorted(maps.Keys(marks)) {
			mark := marks[key]
			isAtThisAddress := mark.File == a.File && strings.Contains(key, ":"+a.address())
			mayBeRenamed := doc.Lookup(mark.Server) == nil && !mark.Removed && !slices.Contains(mark.Beside, a.Entry.Name)
			isBetter := own == "" || own == key || mark.SignedIn() && !marks[own].SignedIn()
			if isAtThisAddress && mayBeRenamed && isBetter {
				delete(marks, own)
				mark = mark.without(a.Entry.Name)
				mark.Server = a.Entry.Name
				marks[key] = mark
				break
			}
		}
		a.noteOthers(marks, doc)
	}
	if a.wouldChange(claim) {
		_ = MarkFile(a.Home).Update(func(marks *Marks) { claim(*marks) }) // if it cannot be written, signing in says so
	}
}

func (k *Keeper) wouldChange(update func(Marks)) bool {
	before, _ := MarkFile(k.Home).Read() // what cannot be read is not changed
	after := maps.Clone(before)
	update(after)
	return !bytes.Equal(jsonc.Encode(before), jsonc.Encode(after))
}

// noteOthers gives each mark the entries that stand beside its server, and one of version 1 those that share it.
func (k *Keeper) noteOthers(marks Marks, doc *config.Document) {
	for key, mark := range marks {
		own := doc.Lookup(mark.Server)
		if mark.File != k.File || own == nil {
			continue
		}
		mark.Beside = nil
		for _, e := range doc.Entries {
			if e == own || e.Transport == config.Stdio {
				continue
			}
			mark.Beside = append(mark.Beside, e.Name)
			if !mark.Settled && e.URL == own.URL && e.Options.OAuth.ClientID == own.Options.OAuth.ClientID {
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
		k.noteOthers(marks, before)
		for key, mark := range marks {
			if mark.File == k.File {
				marks[key] = mark.after(before, after, renamed)
			}
		}
		k.noteOthers(marks, after)
	}
	if before == nil || after == nil || !k.wouldChange(follow) {
		return nil
	}
	return func(marks *Marks) { follow(*marks) }
}

// after returns a mark as a change of its file leaves it.
func (m Mark) after(before, after *config.Document, renamed map[string]string) Mark {
	var sharers []string
	for _, name := range m.Sharers {
		if name = cmp.Or(renamed[name], name); after.Lookup(name) != nil {
			sharers = append(sharers, name)
		}
	}
	m.Sharers = sharers
	isAnothersNewName := slices.Contains(slices.Collect(maps.Values(renamed)), m.Server)
	switch wasThere, isThere := before.Lookup(m.Server) != nil, after.Lookup(m.Server) != nil; {
	case renamed[m.Server] != "":
		m.Server = renamed[m.Server]
	case wasThere && !isThere, isAnothersNewName:
		m.Removed = true
	case isThere && !wasThere:
		m.Removed = false
	}
	return m
}
