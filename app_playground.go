package main

import (
	"mcpdesk/backend/chat"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/history"
)

// Presets lists the known endpoints.
func (a *App) Presets() []chat.Preset { return chat.Presets }

// ChatSettings returns what was last chosen for this file. Like Endpoint, it changes with "playground".
func (a *App) ChatSettings() (chat.Settings, error) { return a.desk().ChatSettings() }

// SaveChatSettings remembers them. They need not be complete.
func (a *App) SaveChatSettings(settings chat.Settings) error {
	return a.desk().SaveChatSettings(settings)
}

// Endpoint checks a base URL and tells whether it has a key. It contacts nothing.
func (a *App) Endpoint(baseURL string) (desk.Endpoint, error) { return a.desk().Endpoint(baseURL) }

// SetModelKey stores an endpoint's key. It can fail with plain_http or keyring_unavailable, which the request has answers to.
func (a *App) SetModelKey(key desk.ModelKey) error { return a.desk().SetModelKey(a.ctx, key) }

// DeleteModelKey forgets an endpoint's key.
func (a *App) DeleteModelKey(baseURL string) error { return a.desk().DeleteModelKey(a.ctx, baseURL) }

// Models asks an endpoint for its models. As it contacts the endpoint, it is for the user's own action.
func (a *App) Models(baseURL string) ([]string, error) { return a.desk().Models(a.ctx, baseURL) }

// Toolbox counts what a model would be offered, of the servers that have listed their tools. It changes with "guards".
func (a *App) Toolbox(settings chat.Settings) desk.Toolbox { return a.desk().Toolbox(settings) }

// Chat connects the chosen servers, runs a turn and waits for its end. Cancel(id) stops it and its calls.
// A failure of the model is also the last step's error. With step_limit, or a stop between steps, that step has calls and no error.
// Any other error comes before the prompt was taken.
func (a *App) Chat(turn desk.Chat) error { return a.desk().Chat(a.ctx, turn, desk.Attendant{}) }

// Conversation returns the steps from one on. It changes with "chat:ID".
func (a *App) Conversation(id string, from int) (desk.Conversation, error) {
	return a.desk().Conversation(id, from)
}

// Conversations lists the last 100, those of the command line too. It changes with "conversations".
func (a *App) Conversations() ([]history.Conversation, error) { return a.desk().Conversations() }

// DeleteConversation forgets one that is not running.
func (a *App) DeleteConversation(id string) error { return a.desk().DeleteConversation(id) }

// Received returns the very request of a step, counted from 0, as a run with one part.
func (a *App) Received(id string, step int) (desk.Run, error) { return a.desk().Received(id, step) }

// Decide answers a call that is asking. Both numbers count from 0.
func (a *App) Decide(id string, step, call int, decision chat.Decision) error {
	return a.desk().Decide(id, step, call, decision)
}

// AskModel has the model of the saved settings write a reply to a sampling question, which Answer then sends.
// Cancel with the question's id stops it.
func (a *App) AskModel(question desk.Question) (desk.Answer, error) {
	settings, err := a.desk().ChatSettings()
	if err != nil {
		return desk.Answer{}, err
	}
	return a.desk().AskModel(a.ctx, settings, question)
}
