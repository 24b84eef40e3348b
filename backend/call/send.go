package call

import (
	"context"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/result"
	"mcpdesk/backend/servers"
	"mcpdesk/backend/session"
)

// Reply is the end of a call, a read or a prompt that was sent. It is not masked.
type Reply struct {
	session.Record
	Warnings []string
	// MatchesSchema is true if the structured content was checked, and fits. Misfit is the warning that it does not.
	MatchesSchema bool
	Misfit        string
}

// Send admits a call of MCP Desk's own, and makes it. An error means that nothing was sent.
func (g *Gate) Send(ctx context.Context, caller Caller, req Request) (Reply, error) {
	ctx = session.Traced(ctx)
	ticket, err := g.Admit(ctx, caller, req)
	if err != nil {
		return Reply{}, err
	}
	if req.Deadline != nil {
		var stop context.CancelFunc
		ctx, stop = req.Deadline(ctx)
		defer stop()
	}
	tool := ticket.Tool
	record := ticket.Server.Call(ctx, session.Call{
		Tool: tool.Name, Arguments: ticket.Arguments, Repeatable: tool.ReadOnly || tool.Idempotent,
		Progress: req.Progress, Guard: ticket,
	})
	ticket.End(record)

	reply := Reply{Record: record, Warnings: ticket.Warnings}
	if tool.TaskOnly {
		reply.Warnings = append(reply.Warnings, catalog.TaskOnlyWarning)
	}
	if record.Err == nil && tool.OutputSchema != "" && !result.IsError(record.Result) {
		misfit, unusable := checkOutput(tool, record.Result)
		reply.Misfit = misfit
		reply.MatchesSchema = misfit == "" && unusable == ""
		if !reply.MatchesSchema {
			reply.Warnings = append(reply.Warnings, misfit+unusable)
		}
	}
	return reply, nil
}

func checkOutput(tool *catalog.Tool, raw []byte) (misfit, unusable string) {
	structured := gjson.GetBytes(raw, "structuredContent")
	if !structured.Exists() {
		return "the tool has an output schema, but the result has no structured content", ""
	}
	problems, err := tool.ValidateOutput(structured.Raw)
	if err != nil {
		return "", "the result was not checked, as the tool's output schema cannot be used: " + err.Error()
	}
	if len(problems) > 0 {
		return "the structured content does not fit the output schema: " + catalog.Summarize(problems), ""
	}
	return "", ""
}

// Fetch reads a resource or gets a prompt. Like Send, it returns an error only if nothing was sent.
func (g *Gate) Fetch(ctx context.Context, caller Caller, ref servers.Ref) (Reply, error) {
	server, err := g.Servers.Use(ref.Server)
	if err != nil {
		return Reply{}, err
	}
	if err := server.Ensure(ctx); err != nil {
		return Reply{}, err
	}
	id := g.Servers.Catalog.RealID(ctx, ref)
	if ref.Kind == catalog.Templates {
		if id, err = catalog.ExpandTemplate(id, ref.Values); err != nil {
			return Reply{}, err
		}
	}
	var record session.Record
	if ref.Kind == catalog.Prompts {
		record = server.Prompt(ctx, id, ref.Values)
	} else {
		record = server.Read(ctx, id)
	}
	g.Record(caller, server.Entry, record)
	return Reply{Record: record}, nil
}
