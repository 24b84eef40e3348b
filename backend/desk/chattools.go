package desk

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"mcpdesk/backend/chat"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/policy"
)

// Toolbox is what a model would be offered with some settings.
type Toolbox struct {
	Offer chat.Offer `json:"offer"`
	// Servers are the chosen ones that have listed their tools.
	Servers []Drawer `json:"servers"`
}

// Drawer is one server's part of a [Toolbox].
type Drawer struct {
	Name string `json:"name"`
	// Tools and Tokens are about those that are offered.
	Tools  int `json:"tools"`
	Tokens int `json:"tokens"`
	// Denied and Withheld count the chosen tools that the policy and the pins keep from the model.
	Denied   int `json:"denied"`
	Withheld int `json:"withheld"`
}

// Toolbox counts the cached tools. It never connects.
func (d *Desk) Toolbox(settings chat.Settings) Toolbox {
	tools, drawers := d.offerable(settings)
	_, offer := chat.Choose(tools, settings.Search, nil)
	return Toolbox{offer, drawers}
}

func (d *Desk) offerable(settings chat.Settings) (tools []chat.Tool, drawers []Drawer) {
	drawers = []Drawer{}
	without := map[chat.Ref]bool{}
	for _, ref := range settings.Without {
		without[ref] = true
	}
	for _, server := range d.listed() {
		if !slices.Contains(settings.Servers, server.Name) {
			continue
		}
		drawer := Drawer{Name: server.Name}
		for _, tool := range server.Tools.All {
			switch ref := (chat.Ref{Server: server.Name, Tool: d.Mask(tool.Name)}); {
			case without[ref] || tool.TaskOnly:
			case server.Policy.Access(tool.Name) == policy.Deny:
				drawer.Denied++
			case d.withheld(server.Name, tool) != nil:
				drawer.Withheld++
			default:
				drawer.Tools, drawer.Tokens = drawer.Tools+1, drawer.Tokens+tool.Tokens()
				tools = append(tools, chat.Tool{Ref: ref, Description: d.Mask(tool.Description), SchemaJSON: d.maskJSON(tool.InputSchema), Tokens: tool.Tokens()})
			}
		}
		drawers = append(drawers, drawer)
	}
	return tools, drawers
}

// toolsForModel returns how a step learns its tools. A server that fails is left out for the rest of the turn.
func (d *Desk) toolsForModel(settings chat.Settings) func(context.Context, bool, []string) ([]chat.Tool, []string) {
	return func(ctx context.Context, first bool, called []string) (_ []chat.Tool, notes []string) {
		failures := make([]error, len(settings.Servers))
		var group errgroup.Group
		group.SetLimit(StartsAtOnce)
		for i, server := range settings.Servers {
			group.Go(func() error {
				status, _, _ := d.status(server) // an unknown name fails below
				// The notice of a change can still be on its way, and the command line does not listen for one.
				mayChange := d.opts.Notify == nil && gjson.Get(status.CapabilitiesJSON, "tools.listChanged").Bool()
				if first || mayChange || slices.Contains(called, server) {
					failures[i] = d.ListAfresh(ctx, server)
				} else {
					_, _, failures[i] = d.usable(server)
				}
				return nil
			})
		}
		_ = group.Wait() // each failure is kept
		var up []string
		for i, server := range settings.Servers {
			if failures[i] == nil {
				up = append(up, server)
			} else if ctx.Err() == nil {
				notes = append(notes, d.Mask(fmt.Sprintf("%s is left out: %s", server, fault.From(failures[i]).Message)))
			}
		}
		settings.Servers = up
		tools, drawers := d.offerable(settings)
		_, unreadable := d.lock()
		for _, drawer := range drawers {
			if drawer.Withheld > 0 && first && unreadable == nil {
				notes = append(notes, fmt.Sprintf("tools of %s that are withheld until their change is accepted: %d", drawer.Name, drawer.Withheld))
			}
		}
		if unreadable != nil {
			notes = append(notes, "all tools are withheld, as "+d.Mask(unreadable.Message))
		}
		return tools, notes
	}
}

func (d *Desk) searchForModel(query string) (refs []chat.Ref) {
	for _, found := range d.rank(strings.TrimSpace(query)) {
		refs = append(refs, chat.Ref{Server: found.Server, Tool: d.Mask(found.Name)})
	}
	return refs
}
