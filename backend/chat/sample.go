package chat

import (
	"context"

	"mcpdesk/backend/fault"
)

// Said is one message of a server's sampling request.
type Said struct{ Role, Text string }

// Sample answers a server's request. The model gets no tools, and nothing of any conversation.
func (m Model) Sample(ctx context.Context, system string, said []Said, maxTokens int) (text string, cut bool, err *fault.Error) {
	r := request{Model: m.Name}
	// OpenAI's reasoning models refuse max_tokens, and the other providers know only that name.
	if m.URL == openAI {
		r.MaxCompletionTokens = max(maxTokens, 0)
	} else {
		r.MaxTokens = max(maxTokens, 0)
	}
	if system != "" {
		r.Messages = append(r.Messages, message{Role: "system", Content: &system})
	}
	for _, s := range said {
		if s.Role != "assistant" {
			s.Role = "user"
		}
		r.Messages = append(r.Messages, message{Role: s.Role, Content: &s.Text})
	}
	reply, err := m.Complete(ctx, r.body(), func(*Reply) {})
	return reply.Text.String(), reply.Finish == "length", err
}
