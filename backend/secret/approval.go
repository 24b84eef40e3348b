package secret

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/store"
)

// Approval records that the user agreed to one version of a server's entry.
type Approval struct {
	Fingerprint string `json:"fingerprint"`
	// Settings are that version's, masked, to show later what changed.
	Settings map[string]string `json:"settings"`
	// PlainHTTP is the origin that may get this server's secrets unencrypted.
	PlainHTTP string `json:"plainHttp,omitempty"`
	// Next is the fingerprint of a version that is being saved. Both count, so that a kill halfway stops no server.
	Next string `json:"next,omitempty"`
	// Earlier is set in one record of a file: see [Approvals.Restore].
	Earlier []string `json:"earlier,omitempty"`
}

// Uses reports whether the approved version used an input.
func (a Approval) Uses(id string) bool {
	for _, text := range a.Settings {
		if strings.Contains(text, Reference(id)) {
			return true
		}
	}
	return false
}

// Approvals are those of one file, by server name.
type Approvals map[string]Approval

// Cover reports whether e is approved as it is now.
func (a Approvals) Cover(e *config.Entry) bool {
	return e.Fingerprint != "" && (a[e.Name].Fingerprint == e.Fingerprint || a[e.Name].Next == e.Fingerprint)
}

// Grant approves e. An agreement to plain HTTP stays, as it names its origin.
func (a Approvals) Grant(e *config.Entry, masker *Masker) {
	a[e.Name] = Approval{Fingerprint: e.Fingerprint, Settings: maskedSettings(e, masker), PlainHTTP: a[e.Name].PlainHTTP}
}

// AllowPlainHTTP lets a server's secrets go unencrypted to an origin, unless that is empty.
func (a Approvals) AllowPlainHTTP(server, origin string) {
	approval := a[server]
	approval.PlainHTTP = cmp.Or(origin, approval.PlainHTTP)
	a[server] = approval
}

// Before returns the approvals that hold while a change is being saved: these, and those that it will leave.
func (a Approvals) Before(next Approvals) Approvals {
	both := Approvals{}
	maps.Copy(both, a)
	for name, coming := range next {
		approval := both[name]
		if coming.Fingerprint != approval.Fingerprint {
			approval.Next = coming.Fingerprint
		}
		approval.PlainHTTP = coming.PlainHTTP
		approval.Earlier = coming.Earlier
		both[name] = approval
	}
	return both
}

// ApprovalFile returns the store of all files' approvals, by resolved path, in MCP Desk's folder.
func ApprovalFile(dir string) store.State[map[string]Approvals] {
	return store.State[map[string]Approvals]{Path: filepath.Join(dir, "approvals.json"), Version: 1}
}

// Setting is one line of a review. An empty side means that the setting is absent there.
type Setting struct {
	Name    string `json:"name"`
	Before  string `json:"before"`
	After   string `json:"after"`
	Changed bool   `json:"changed"`
}

// Compare lists e's settings beside those that were last approved, if any were.
func (a Approvals) Compare(e *config.Entry, masker *Masker) []Setting {
	before, seen := a[e.Name]
	now := maskedSettings(e, masker)
	list := []Setting{}
	for _, s := range e.Settings() {
		was := before.Settings[s.Key]
		list = append(list, Setting{s.Key, was, now[s.Key], seen && was != now[s.Key]})
	}
	for _, name := range slices.Sorted(maps.Keys(before.Settings)) {
		if _, kept := now[name]; !kept {
			list = append(list, Setting{name, before.Settings[name], "", true})
		}
	}
	return list
}

func maskedSettings(e *config.Entry, masker *Masker) map[string]string {
	masker.AddCredentials(e)
	settings := map[string]string{}
	for _, s := range e.Settings() {
		settings[s.Key] = masker.Text(s.Value)
	}
	return settings
}
