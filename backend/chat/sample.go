package chat

import (
	"context"

	"mcpdesk/backend/fault"
)

// Said is one message of a server's sampling request.
type Said struct{ Role, Text string }

// Sample answers a server's request. The model gets no tools, and nothing of any conversation.
func (m Model) Sample(ctx context.Context, system string, said []Said, maxTokens int) (text string, cut bool, err *fault.Error) {
	r := request{Model: m.Name, MaxTokens: max(maxTokens, 0)}
	// OpenAI's reasoning models refuse the older name, which is the only one that all others know.
	if m.URL == openAI {
		r.MaxTokens, r.MaxCompletionTokens = 0, r.MaxTokens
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
