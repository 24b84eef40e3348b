package desk

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/pins"
	"mcpdesk/backend/store"
)

// Pins compares a server's tools with those that were accepted.
type Pins struct {
	Server string `json:"server"`
	// Pinned is false for a server without pins, and Tools is their number.
	Pinned bool `json:"pinned"`
	Tools  int  `json:"tools"`
	// Compared is false until the server has listed its tools. Orphaned marks pins whose server is not in the file.
	Compared bool `json:"compared"`
	Orphaned bool `json:"orphaned"`
	// Changed counts the changes, of which Changes has the first, breaking ones first.
	Changed int     `json:"changed"`
	Changes []Drift `json:"changes"`
	// Base identifies the present tools, so that nothing but what was shown is accepted.
	Base string `json:"base"`
}

// Drift is how one tool differs from its pin.
type Drift struct {
	Tool string `json:"tool"`
	// Kind is changed, added or removed.
	Kind     string        `json:"kind"`
	Breaking bool          `json:"breaking"`
	Reasons  []pins.Reason `json:"reasons,omitempty"`
	// Diff is unified, from the pin to the present definition. Invisible characters are written as escapes.
	Diff string `json:"diff"`
}

// DriftsShown is how many changes a screen or a report lists.
const DriftsShown = 500

// pinned is the lock as it was last read.
type pinned struct {
	mu    sync.Mutex
	stamp *store.Stamp
	lock  pins.Lock
	err   *fault.Error
}

// lock returns the pins as they are on disk now. They are not to be changed.
// While they cannot be read, nobody can tell what is pinned, so all is withheld.
func (d *Desk) lock() (pins.Lock, *fault.Error) {
	p, file := &d.pinned, pins.Beside(d.file)
	p.mu.Lock()
	defer p.mu.Unlock()
	if stamp := store.StampOf(file.Path); p.stamp == nil || stamp != *p.stamp {
		lock, err := file.Read()
		if p.stamp, p.lock, p.err = &stamp, lock, nil; err != nil {
			p.err = fault.New(fault.Withheld, "the pins cannot be read: %w", err).WithHint("%s", fault.From(err).Hint)
		}
	}
	return p.lock, p.err
}

func (d *Desk) updateLock(change func(pins.Lock) error) error {
	defer d.notify("guards", "checks")
	err := pins.Beside(d.file).Update(change)
	d.pinned.mu.Lock()
	defer d.pinned.mu.Unlock()
	d.pinned.stamp = nil
	return d.shown(err)
}

// define returns a tool as its pin would hold it, and whether its pin does. Which
// secrets are known differs between runs, so a pin may be in either form.
func (d *Desk) define(pinned pins.Tools, toolJSON string) (name string, masked pins.Definition, same bool) {
	name, masked = pins.Define(d.maskJSON(toolJSON))
	if pin, ok := pinned[name]; ok && pin.Equal(masked) {
		return name, masked, true
	}
	plainName, plain := pins.Define(toolJSON)
	if pin, ok := pinned[plainName]; ok && pin.Equal(plain) {
		return plainName, masked, true
	}
	return name, masked, false
}

// withhold returns why a tool of a pinned server is kept from models, or nil.
func (d *Desk) withhold(pinned pins.Tools, toolJSON string) *fault.Error {
	switch name, _, same := d.define(pinned, toolJSON); {
	case same:
		return nil
	case pinned[name] == nil:
		return fault.New(fault.Withheld, "%q is new since its server was pinned, and is withheld from models", name)
	default:
		return fault.New(fault.Withheld, "%q has changed since it was pinned, and is withheld from models", name)
	}
}

// withheld is withhold for any server.
func (d *Desk) withheld(server string, tool *catalog.Tool) *fault.Error {
	lock, err := d.lock()
	if err != nil || lock[server] == nil {
		return err
	}
	return d.withhold(lock[server], tool.JSON)
}

// Pins compares one server's cached tools, and lists at most limit changes. It never connects.
func (d *Desk) Pins(server string, limit int) (Pins, error) {
	lock, unreadable := d.lock()
	if unreadable != nil {
		return Pins{}, d.shown(unreadable.Unwrap())
	}
	status, _, err := d.status(server)
	view := Pins{Server: server, Pinned: lock[server] != nil, Tools: len(lock[server]), Compared: status.Tools != nil, Orphaned: err != nil, Changes: []Drift{}}
	if !view.Pinned {
		return view, err
	}
	if view.Compared {
		d.compare(&view, lock[server], status.Tools, limit)
	}
	return view, nil
}

// AllPins is Pins for each pinned server, by name.
func (d *Desk) AllPins() ([]Pins, error) {
	lock, unreadable := d.lock()
	if unreadable != nil {
		return nil, d.shown(unreadable.Unwrap())
	}
	all := []Pins{}
	for _, server := range slices.Sorted(maps.Keys(lock)) {
		if view, err := d.Pins(server, DriftsShown); err == nil {
			all = append(all, view)
		}
	}
	return all, nil
}

func baseOfTools(tools *catalog.Tools) string {
	var texts []string
	for _, tool := range tools.All {
		texts = append(texts, store.Digest([]byte(tool.JSON)))
	}
	return store.Digest([]byte(strings.Join(texts, "")))
}

func (d *Desk) compare(view *Pins, pinned pins.Tools, tools *catalog.Tools, limit int) {
	now, listed := pins.Tools{}, map[string]bool{}
	for _, tool := range tools.All {
		name, definition, same := d.define(pinned, tool.JSON)
		if listed[name] = true; same {
			continue
		}
		drift := Drift{Tool: name, Kind: "added"}
		if now[name] = definition; pinned[name] != nil {
			drift.Kind, drift.Reasons = "changed", pins.Explain(pinned[name], definition)
			drift.Breaking = slices.ContainsFunc(drift.Reasons, func(r pins.Reason) bool { return r.Breaking })
		}
		view.Changes = append(view.Changes, drift)
	}
	for name := range pinned {
		if !listed[name] {
			view.Changes = append(view.Changes, Drift{Tool: name, Kind: "removed", Breaking: true})
		}
	}
	rank := map[bool]int{false: 1}
	slices.SortFunc(view.Changes, func(a, b Drift) int {
		return cmp.Or(rank[a.Breaking]-rank[b.Breaking], strings.Compare(a.Tool, b.Tool))
	})
	view.Changed, view.Changes, view.Base = len(view.Changes), window(view.Changes, 0, limit), baseOfTools(tools)
	for i := range view.Changes {
		drift := &view.Changes[i]
		drift.Diff, _ = unifiedDiff([]byte(d.Mask(pinned[drift.Tool].Text())), []byte(now[drift.Tool].Text()))
	}
}

// ListAfresh connects if need be, and lists the tools again: some servers add to theirs right after the handshake.
func (d *Desk) ListAfresh(ctx context.Context, server string) error {
	if err := d.Connect(ctx, server); err != nil {
		return err
	}
	return d.RefreshTools(ctx, server)
}

// Pin accepts the cached definitions of some tools of a server, or without any of all.
// With a base, it fails with file_changed if they are no longer the ones that were shown.
func (d *Desk) Pin(server string, only []string, base string) error {
	status, _, err := d.status(server)
	switch {
	case err != nil:
		return err
	case status.Tools == nil:
		return fault.New(fault.Usage, "%q has not listed its tools yet", server).WithHint("connect it first")
	case base != "" && base != baseOfTools(status.Tools):
		return fault.New(fault.FileChanged, "the tools of %q have changed again", server).WithHint("look at them again")
	}
	now := pins.Tools{}
	for _, tool := range status.Tools.All {
		name, definition, _ := d.define(nil, tool.JSON)
		now[name] = definition
	}
	return d.updateLock(func(lock pins.Lock) error {
		if d.verdicts.Delete(pinsID(server)); len(only) == 0 {
			lock[server] = now
		} else if lock[server] == nil {
			return fault.New(fault.Usage, "%q is not pinned", server).WithHint("pin the whole server first")
		}
		for _, name := range only {
			if now[name] == nil && lock[server][name] == nil {
				_, err := status.Tools.Find(name)
				return err
			} else if lock[server][name] = now[name]; now[name] == nil {
				delete(lock[server], name)
			}
		}
		return nil
	})
}

// Unpin forgets a server's pins. The server need not be in the file.
func (d *Desk) Unpin(server string) error {
	return d.updateLock(func(lock pins.Lock) error {
		if lock[server] == nil {
			return fault.New(fault.UnknownServer, "%q is not pinned", server).WithHint("check the name")
		}
		delete(lock, server)
		return nil
	})
}

func (d *Desk) renamePins(from, to string) error {
	if lock, _ := d.lock(); lock[from] == nil { // pins that cannot be read withhold all the same
		return nil
	}
	return d.updateLock(func(lock pins.Lock) error {
		lock[to] = lock[from]
		delete(lock, from)
		return nil
	})
}
