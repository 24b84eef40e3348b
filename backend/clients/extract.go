package clients

import (
	"slices"

	"mcpdesk/backend/config"
	"mcpdesk/backend/secret"
)

// Moved is a plaintext credential that goes to the keyring. Its value is never shown.
type Moved struct {
	Server string `json:"server" mask:"-"`
	// Label is the variable, header, flag or parameter that holds it.
	Label string `json:"label"`
	Input string `json:"input" mask:"-"`
	// Empty marks a stand-in such as YOUR_KEY. Its input gets no value, so connecting asks for one.
	Empty bool `json:"empty,omitempty"`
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
	// This cannot fail, as only plain values are marked.
	draft, found, _ := secret.Extract(draft, func(id string) bool { return slices.Contains(x.taken, id) })
	list := []Moved{}
	for _, value := range found {
		moved := Moved{draft.Name, value.Label, value.Input.ID, x.dummies && secret.IsDummy(value.Value)}
		x.taken = append(x.taken, value.Input.ID)
		list = append(list, moved)
		if moved.Empty {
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
