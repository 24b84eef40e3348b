package cli

import (
	"context"
	"strings"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/chat"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/servers"
)

// decide asks a person about one call at a time.
func (c *cli) decide(ctx context.Context, call chat.Call) (chat.Decision, error) {
	c.answering.Lock()
	defer c.answering.Unlock()
	asked := shown(c, call)
	c.remark("  ? %s %s %s\n    %s.", asked.Server, asked.Tool, catalog.Reveal(asked.ArgumentsJSON), asked.Question)
	answer, err := c.ask(ctx, "    Run it? [y]es, [N]o, [e]dit:")
	switch strings.ToLower(strings.TrimSpace(answer)) {
	case "y", "yes":
		return chat.Decision{Run: true}, nil
	case "e", "edit":
		return c.askArguments(ctx, call)
	}
	return chat.Decision{}, err
}

func (c *cli) askArguments(ctx context.Context, call chat.Call) (chat.Decision, error) {
	for {
		answer, err := c.ask(ctx, "    The arguments as JSON, or nothing to decline:")
		if err != nil || strings.TrimSpace(answer) == "" {
			return chat.Decision{}, err
		}
		arguments, flaw := c.desk.Playground.VetEdit(call, answer)
		if flaw == nil {
			return chat.Decision{Run: true, ArgumentsJSON: arguments}, nil
		}
		c.remark("    %s", shown(c, fault.From(flaw)).Message)
	}
}

// sample has the model answer a server, once that is agreed to.
func (c *cli) sample(ctx context.Context, settings chat.Settings, q servers.Question, yes bool) (servers.Answer, error) {
	if !yes && (!c.interactive || !c.agrees(ctx, "Have "+settings.Model+" answer it?")) {
		if !c.interactive {
			c.warn("it is declined, as nobody can be asked; --yes has the model answer")
		}
		return servers.Answer{Action: "decline"}, nil
	}
	answer, err := q.AskModel(ctx, c.desk.Playground, settings)
	if err != nil {
		c.explain("warning", shown(c, fault.From(err)))
		return servers.Answer{Action: "cancel"}, nil
	}
	c.remark("[%s] %s", answer.Model, strings.TrimSpace(answer.Content))
	return answer, nil
}
