package session

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/fault"
)

// List returns the resources, the templates or the prompts. A list is kept
// until the server says that it changed, or fresh is set.
func (s *Session) List(ctx context.Context, kind string, fresh bool) (*catalog.Items, *fault.Error) {
	l, err := s.acquire(ctx, false)
	if err != nil {
		return nil, err
	}
	defer s.release(l)
	c := l.conn
	if kept, _ := c.lists.Load(kind); !fresh {
		if items, ok := kept.(*catalog.Items); ok {
			return items, nil
		}
	}
	items := &catalog.Items{Kind: kind}
	list := listing{method: kind + "/list", capability: kind, add: func(page []byte) (int, error) {
		err := items.AddPage(page)
		return len(items.All), err
	}}
	if kind == catalog.Templates {
		list.method, list.capability = "resources/templates/list", catalog.Resources
	}
	list.ask = func(ctx context.Context, cursor string) (err error) {
		switch kind {
		case catalog.Resources:
			_, err = c.sdk.ListResources(ctx, &mcp.ListResourcesParams{Cursor: cursor})
		case catalog.Templates:
			_, err = c.sdk.ListResourceTemplates(ctx, &mcp.ListResourceTemplatesParams{Cursor: cursor})
		default:
			_, err = c.sdk.ListPrompts(ctx, &mcp.ListPromptsParams{Cursor: cursor})
		}
		return err
	}
	// If the list changes while it is read, this mark is deleted and the list is not kept.
	mark := new(int)
	c.lists.Store(kind, mark)
	warnings, err := c.pages(ctx, list)
	if err != nil {
		return nil, err
	}
	items.Warnings = append(items.Warnings, warnings...)
	c.lists.CompareAndSwap(kind, mark, items)
	return items, nil
}

// Read returns a resource as Call returns a tool's result.
func (s *Session) Read(ctx context.Context, uri string) ([]byte, *fault.Error) {
	return s.do(ctx, operation{method: "resources/read", name: uri, send: func(ctx context.Context, sdk *mcp.ClientSession, meta mcp.Meta) error {
		_, err := sdk.ReadResource(ctx, &mcp.ReadResourceParams{Meta: meta, URI: uri})
		return err
	}})
}

// Prompt returns a prompt as Call returns a tool's result.
func (s *Session) Prompt(ctx context.Context, name string, values map[string]string) ([]byte, *fault.Error) {
	arguments, _ := json.Marshal(values) // texts always encode
	return s.do(ctx, operation{method: "prompts/get", name: name, arguments: arguments, send: func(ctx context.Context, sdk *mcp.ClientSession, meta mcp.Meta) error {
		_, err := sdk.GetPrompt(ctx, &mcp.GetPromptParams{Meta: meta, Name: name, Arguments: values})
		return err
	}})
}

// Complete returns the server's suggestions for one argument of a prompt or a
// template. values holds what has been typed, for that argument too.
func (s *Session) Complete(ctx context.Context, kind, id, argument string, values map[string]string) ([]string, *fault.Error) {
	ref := &mcp.CompleteReference{Type: "ref/resource", URI: id}
	if kind == catalog.Prompts {
		ref = &mcp.CompleteReference{Type: "ref/prompt", Name: id}
	}
	others := map[string]string{}
	for name, value := range values {
		if name != argument {
			others[name] = value
		}
	}
	raw, err := s.do(ctx, operation{method: "completion/complete", name: id, send: func(ctx context.Context, sdk *mcp.ClientSession, _ mcp.Meta) error {
		_, err := sdk.Complete(ctx, &mcp.CompleteParams{
			Ref: ref, Argument: mcp.CompleteParamsArgument{Name: argument, Value: values[argument]}, Context: &mcp.CompleteContext{Arguments: others},
		})
		return err
	}})
	suggestions := []string{}
	for _, value := range gjson.GetBytes(raw, "completion.values").Array() {
		suggestions = append(suggestions, value.String())
	}
	return suggestions, err
}
