package main

import (
	"context"
	"errors"

	"mcpdesk/backend/call"
	"mcpdesk/backend/catalog"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/servers"
	"mcpdesk/backend/session"
)

// deskWay is that of the window and the command line.
type deskWay struct{ *desk.Desk }

var person = call.Person("cli", true)

func answer(_ context.Context, q servers.Question) (servers.Answer, error) {
	if q.Kind != session.Form {
		return servers.Answer{Action: "accept", Content: "{}"}, nil
	}
	return servers.Answer{Action: "accept", Content: fillIn(q.SchemaJSON)}, nil
}

func (d deskWay) connect(ctx context.Context) error { return d.Servers.Connect(ctx, server) }

func (d deskWay) tools(context.Context) (*catalog.Tools, error) {
	return d.Servers.Catalog.Known(server)
}

func (d deskWay) call(ctx context.Context, c toolCall) error {
	reply, err := d.Gate.Send(ctx, person, call.Request{Call: call.Call{
		Server: server, Tool: c.Name, ArgumentsJSON: string(c.Arguments), Confirmed: true, SkipValidation: true,
	}})
	// Several servers of the suite list a tool only to be looked at.
	if reply.Err != nil && reply.Err.Code != fault.RPCError {
		return reply.Err
	}
	return err
}

func (d deskWay) openTheRest(ctx context.Context) error {
	status, err := d.Servers.Describe(server)
	for _, kind := range status.Offers {
		if kind != catalog.Resources && kind != catalog.Prompts {
			continue
		}
		page, failure := d.Servers.Catalog.Items(ctx, server, kind, "", 0, 10)
		err = errors.Join(err, failure)
		for _, item := range page.Items {
			_, failure := d.Gate.Fetch(ctx, person, servers.Ref{Server: server, Kind: kind, ID: item.ID})
			err = errors.Join(err, failure)
		}
	}
	return err
}
