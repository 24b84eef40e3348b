package session

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpdesk/backend/catalog"
)

// newClient returns the SDK client that hears what the server sends unasked.
//
//nolint:staticcheck // Roots and sampling are deprecated, but servers use them.
func (c *conn) newClient(roots []string) *mcp.Client {
	options := &mcp.ClientOptions{
		// Left out, the SDK would offer roots.
		Capabilities: &mcp.ClientCapabilities{},
		ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
			token, _ := r.Params.ProgressToken.(string)
			if report, ok := c.progress.Load(token); ok {
				report.(func(Progress))(Progress{r.Params.Progress, r.Params.Total, r.Params.Message})
			}
		},
		ResourceUpdatedHandler: func(_ context.Context, r *mcp.ResourceUpdatedNotificationRequest) {
			c.opts.Heard("resource", r.Params.URI)
		},
	}
	if c.opts.Watch {
		options.ToolListChangedHandler = func(context.Context, *mcp.ToolListChangedRequest) { c.signalToolsChanged() }
		options.ResourceListChangedHandler = func(context.Context, *mcp.ResourceListChangedRequest) { c.listChanged("resources") }
		options.PromptListChangedHandler = func(context.Context, *mcp.PromptListChangedRequest) { c.listChanged("prompts") }
	}
	if c.opts.Ask != nil {
		options.Capabilities.Sampling = &mcp.SamplingCapabilities{}
		options.Capabilities.Elicitation = &mcp.ElicitationCapabilities{
			Form: &mcp.FormElicitationCapabilities{}, URL: &mcp.URLElicitationCapabilities{},
		}
	}
	if len(roots) > 0 {
		options.Capabilities.RootsV2 = &mcp.RootCapabilities{}
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "mcpdesk", Title: "MCP Desk", Version: c.opts.Version}, options)
	for _, root := range roots {
		address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(root), "/")}
		client.AddRoots(&mcp.Root{URI: address.String(), Name: filepath.Base(root)})
	}
	client.AddReceivingMiddleware(c.catchUp)
	if c.opts.Ask != nil {
		client.AddReceivingMiddleware(c.askPerson)
	}
	return client
}

func (c *conn) signalToolsChanged() {
	select {
	case c.toolsChanged <- struct{}{}:
	default:
	}
}

func (c *conn) listChanged(kind string) {
	if c.lists.Delete(kind); kind == catalog.Resources {
		c.lists.Delete(catalog.Templates)
	}
	c.opts.Heard(kind, "")
}
