package desk

import (
	"context"
	"time"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

// Item is a resource, a resource template or a prompt.
type Item struct {
	// ID is the URI, the URI template, or the prompt's name.
	ID          string `json:"id"`
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	MimeType    string `json:"mimeType"`
	// Arguments are a prompt's, or a template's variables.
	Arguments []catalog.Argument `json:"arguments"`
	JSON      string             `json:"json"`
}

// ItemPage is a window onto a filtered list.
type ItemPage struct {
	Total    int      `json:"total"`
	Matched  int      `json:"matched"`
	Items    []Item   `json:"items"`
	Warnings []string `json:"warnings,omitempty"`
}

// Ref names an item, with the values of its arguments. An argument that is left out is not sent.
type Ref struct {
	Server string `json:"server"`
	// Kind is resources, resourceTemplates or prompts.
	Kind string `json:"kind"`
	// ID is the item's. For resources it can be any URI, such as that of a link in a result.
	ID     string            `json:"id"`
	Values map[string]string `json:"values"`
}

// ask runs something on a server's session, and masks its failure.
func (d *Desk) ask(name string, do func(*server) *fault.Error) error {
	s, _, err := d.usable(name)
	if err != nil {
		return d.shown(err)
	}
	if failure := do(s); failure != nil {
		return failure.Masked(d.Mask)
	}
	return nil
}

func (d *Desk) list(ctx context.Context, name, kind string, fresh bool) (list *catalog.Items, err error) {
	err = d.ask(name, func(s *server) (failure *fault.Error) {
		list, failure = s.List(ctx, kind, fresh)
		return failure
	})
	return list, err
}

// Items connects if need be, and returns part of a server's resources, resourceTemplates or prompts.
func (d *Desk) Items(ctx context.Context, server, kind, filter string, offset, limit int) (ItemPage, error) {
	list, err := d.list(ctx, server, kind, false)
	if err != nil {
		return ItemPage{}, err
	}
	matched := list.Filter(filter)
	page := ItemPage{Total: len(list.All), Matched: len(matched), Items: []Item{}, Warnings: d.masker.Lines(list.Warnings)}
	for _, item := range window(matched, offset, limit) {
		item.JSON = d.maskJSON(item.JSON)
		page.Items = append(page.Items, Item{
			d.Mask(item.ID), d.Mask(item.Name), d.Mask(item.Title), d.Mask(item.Description), d.Mask(item.MimeType), item.Arguments(), item.JSON,
		})
	}
	return page, nil
}

// RefreshItems reads such a list again.
func (d *Desk) RefreshItems(ctx context.Context, server, kind string) error {
	_, err := d.list(ctx, server, kind, true)
	d.notify(map[bool]string{true: "prompts:", false: "resources:"}[kind == catalog.Prompts] + server)
	return err
}

// realID returns the id of the item that is shown as ref's, which may be masked.
func (d *Desk) realID(ctx context.Context, ref Ref) string {
	if secret.MaskPattern.MatchString(ref.ID) {
		if list, err := d.list(ctx, ref.Server, ref.Kind, false); err == nil {
			for _, item := range list.All {
				if d.Mask(item.ID) == ref.ID {
					return item.ID
				}
			}
		}
	}
	return ref.ID
}

// Fetch reads a resource or gets a prompt. Like Send, it returns an error only if nothing was sent.
func (d *Desk) Fetch(ctx context.Context, ref Ref) (reply Reply, err error) {
	s, _, err := d.usable(ref.Server)
	if err == nil {
		err = s.Ensure(ctx)
	}
	id := d.realID(ctx, ref)
	if err == nil && ref.Kind == catalog.Templates {
		id, err = catalog.ExpandTemplate(id, ref.Values)
	}
	if err != nil {
		return reply, d.shown(err)
	}
	began := time.Now()
	if ref.Kind == catalog.Prompts {
		reply.Result, reply.Err = s.Prompt(ctx, id, ref.Values)
	} else {
		reply.Result, reply.Err = s.Read(ctx, id)
	}
	reply.Err, reply.Took = reply.Err.Masked(d.Mask), time.Since(began)
	return reply, nil
}

// Method is the request that fetches ref.
func (ref Ref) Method() string {
	if ref.Kind == catalog.Prompts {
		return "prompts/get"
	}
	return "resources/read"
}

// Open is Fetch for the window: it keeps the run, as CallTool does.
func (d *Desk) Open(ctx context.Context, id string, ref Ref) (Run, error) {
	return d.keep(ctx, id, ref.Method(), func(ctx context.Context) (Reply, error) { return d.Fetch(ctx, ref) })
}

// Complete returns the server's suggestions for one argument, of which ref holds the start.
func (d *Desk) Complete(ctx context.Context, ref Ref, argument string) (suggestions []string, err error) {
	err = d.ask(ref.Server, func(s *server) (failure *fault.Error) {
		suggestions, failure = s.Complete(ctx, ref.Kind, d.realID(ctx, ref), argument, ref.Values)
		return failure
	})
	return d.masker.Lines(suggestions), err
}

// Subscribe starts or stops following a resource.
func (d *Desk) Subscribe(ctx context.Context, name, uri string, on bool) error {
	uri = d.realID(ctx, Ref{Server: name, Kind: catalog.Resources, ID: uri})
	return d.ask(name, func(s *server) *fault.Error { return s.Subscribe(ctx, uri, on) })
}

// SetLogLevel chooses the least level of the log messages that a server sends.
func (d *Desk) SetLogLevel(ctx context.Context, name, level string) error {
	return d.ask(name, func(s *server) *fault.Error { return s.SetLogLevel(ctx, level) })
}
