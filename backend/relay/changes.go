package relay

import (
	"crypto/sha256"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/config"
	"mcpdesk/backend/pins"
	"mcpdesk/backend/store"
)

// lists are the capabilities whose lists can change.
var lists = []string{"tools", "prompts", "resources"}

func listChanged(list string) message {
	return message{method: "notifications/" + list + "/list_changed"}
}

// announceAllLists tells the client that any list may be another now. It needs the mutex.
func (r *relay) announceAllLists() {
	for _, list := range lists {
		switch {
		case gjson.Get(r.server.CapabilitiesJSON, list+".listChanged").Bool():
			r.announce(listChanged(list))
		case list == "tools" && r.shown.listed != nil:
			// The client does not expect such a notice from this server, so it gets one only for a real change.
			go r.compareWithServer()
		}
	}
}

func (r *relay) compareWithServer() {
	server, err := r.gate.Servers.Use(r.name)
	if err != nil {
		return
	}
	if tools, err := server.Tools(r.ctx); err == nil {
		r.announceIfDifferent(tools)
	}
}

// rulesStamp changes whenever the tools that are hidden may have.
type rulesStamp struct {
	document *config.Document
	pins     store.Stamp
}

func (r *relay) rulesStamp() rulesStamp {
	return rulesStamp{r.gate.Servers.Document(), store.StampOf(pins.Beside(r.gate.Servers.Disk()).Path)}
}

// announceIfOtherToolsShow follows a change of the entry or of the pins.
func (r *relay) announceIfOtherToolsShow() {
	r.mu.Lock()
	listed := r.shown.listed
	r.mu.Unlock()
	if listed != nil {
		r.announceIfDifferent(listed)
	}
}

func (r *relay) announceIfDifferent(tools *catalog.Tools) {
	digest := sha256.Sum256([]byte(r.visible(tools)))
	r.mu.Lock()
	defer r.mu.Unlock()
	if digest != r.shown.digest {
		r.shown = shownTools{tools, digest}
		r.announce(listChanged("tools"))
	}
}

// announce passes on the notice of a change: to an older client as it is, and to
// a modern one on each stream that asks for it. It needs the mutex.
func (r *relay) announce(notice message) {
	if !r.client.Modern() {
		r.tell(notice)
		return
	}
	for l := range r.listeners {
		if l.isAcknowledged && l.wants(notice) {
			r.tell(l.addressed(notice))
		}
	}
}
