package chat

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/phrase"
)

// Settings are what a turn runs with.
type Settings struct {
	BaseURL string `json:"baseUrl"`
	Model   string `json:"model"`
	System  string `json:"system"`
	// Servers are those whose tools are offered, less the tools in Without.
	Servers []string `json:"servers"`
	Without []Ref    `json:"without,omitempty"`
	// Search is on or off. Anything else has the model search above 40 tools.
	Search string `json:"search"`
	// MaxSteps bounds the requests of one turn. Zero means 10.
	MaxSteps int `json:"maxSteps"`
}

// Step is one request to the model, with the calls that it asked for. It is masked.
type Step struct {
	// Prompt is the user's message, if one came before this step.
	Prompt  string `json:"prompt"`
	BaseURL string `json:"baseUrl"`
	Model   string `json:"model"`
	System  string `json:"system"`
	Offer   Offer  `json:"offer"`
	// Toolset is the position of the tools as sent in the conversation's list of them.
	Toolset int `json:"toolset"`
	// Notes name what was left out of the offer, and why a reply is not whole.
	Notes []string `json:"notes,omitempty"`

	// State is connecting, waiting (for the model's first word), streaming, calling or done.
	State          string `json:"state"`
	Text           string `json:"text"`
	Reasoning      string `json:"reasoning"`
	KeepsReasoning bool   `json:"keepsReasoning,omitempty"`
	Calls          []Call `json:"calls"`
	// Error is why there is no whole reply. Such a step's text is shown, and is not sent to the model again.
	Error *fault.Error `json:"error,omitempty"`
	// Rejected is the tool that Error is about, if it is about one.
	Rejected *Ref `json:"rejected,omitempty"`

	// DurationMs is the model's time alone.
	DurationMs   float64 `json:"durationMs"`
	FirstTokenMs float64 `json:"firstTokenMs"`
	InputTokens  int     `json:"inputTokens"`
	OutputTokens int     `json:"outputTokens"`
	// Estimated marks counts that are ours, as the endpoint gave none.
	Estimated bool `json:"estimated"`
}

// The states of a [Call].
const (
	Asking    = "asking"
	Running   = "running"
	Succeeded = "success"
	Failed    = "error"
	Declined  = "declined"
	Refused   = "refused"
	Cancelled = "cancelled"
)

// Call is one that the model asked for.
type Call struct {
	ID string `json:"id"`
	// Name is as the model gave it. Server and Tool are empty for a search, and for a name that is not known.
	Name   string `json:"name"`
	Server string `json:"server"`
	Tool   string `json:"tool"`
	// ArgumentsJSON is as the model wrote it, which need not be JSON. EditedJSON is what the user sent in its place.
	ArgumentsJSON string `json:"argumentsJSON"`
	EditedJSON    string `json:"editedJSON,omitempty"`
	// ExtraJSON is what the provider wants back with the call.
	ExtraJSON string `json:"extraJSON,omitempty"`
	// State is asking, running, success, error, declined, refused or cancelled. While it is asking, Question says why.
	State          string         `json:"state"`
	Question       string         `json:"question,omitempty"`
	QuestionPhrase *phrase.Phrase `json:"questionPhrase,omitempty"`
	// Result is the very text that the model gets, and Cut says that it is not all there was.
	Result string `json:"result"`
	Cut    bool   `json:"cut,omitempty"`
	// Error is why the tool gave no result.
	Error      *fault.Error `json:"error,omitempty"`
	DurationMs float64      `json:"durationMs"`
	// TraceID finds the call in the history.
	TraceID string `json:"traceId,omitempty"`
}

// Transcript is a conversation as it is stored.
type Transcript struct {
	Version int `json:"version"`
	// Settings are those of the latest turn.
	Settings Settings `json:"settings"`
	Steps    []Step   `json:"steps"`
	Toolsets []string `json:"toolsets"`
	Found    []Ref    `json:"found,omitempty"`
}

const version = 1

// Conversation is safe for concurrent use. One turn runs at a time.
type Conversation struct {
	mu sync.Mutex
	t  Transcript
}

// Load reads what [Conversation.Stored] returned, or with "" starts anew. What was running when it was stored has ended.
func Load(stored string) (*Conversation, error) {
	c := &Conversation{t: Transcript{Version: version}}
	if gjson.Get(stored, "version").Int() > version {
		return nil, fault.New(fault.FileAccess, "that conversation was stored by a newer MCP Desk").WithHint("upgrade MCP Desk")
	} else if err := json.Unmarshal([]byte(cmp.Or(stored, "{}")), &c.t); err != nil {
		return nil, fault.New(fault.FileAccess, "that conversation cannot be read: %w", err).WithHint("delete it")
	}
	for i := range c.t.Steps {
		step := &c.t.Steps[i]
		if step.State != done && len(step.Calls) == 0 {
			step.Error = fault.New(fault.ModelCutOff, "MCP Desk ended before the model had finished")
		}
		step.State = done
		for j := range step.Calls {
			if call := &step.Calls[j]; call.State == Asking || call.State == Running {
				call.State, call.Question, call.QuestionPhrase = Cancelled, "", nil
				call.Result = asError("the call was interrupted, and may or may not have run")
			}
		}
	}
	return c, nil
}

// Stored returns the conversation as JSON, and a title for it.
func (c *Conversation) Stored() (stored, title string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.t.Steps) > 0 {
		title = strings.Join(strings.Fields(c.t.Steps[0].Prompt), " ")
	}
	return string(jsonc.Encode(c.t)), display.Head(title, 200)
}

// Steps returns a copy of the steps from one on, the number of all, and the latest settings.
func (c *Conversation) Steps(from int) (steps []Step, count int, settings Settings) {
	c.mu.Lock()
	defer c.mu.Unlock()
	steps = append([]Step{}, c.t.Steps[min(max(from, 0), len(c.t.Steps)):]...)
	for i := range steps {
		steps[i].Calls, steps[i].Notes = append([]Call{}, steps[i].Calls...), slices.Clone(steps[i].Notes)
	}
	return steps, len(c.t.Steps), c.t.Settings
}

type message struct {
	Role string `json:"role"`
	// Content is null only for a reply that is calls alone.
	Content   *string    `json:"content"`
	Reasoning *string    `json:"reasoning_content,omitempty"`
	Calls     []sentCall `json:"tool_calls,omitempty"`
	CallID    string     `json:"tool_call_id,omitempty"`
}

type sentCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

type request struct {
	Model               string          `json:"model"`
	Messages            []message       `json:"messages"`
	Tools               json.RawMessage `json:"tools,omitempty"`
	MaxTokens           int             `json:"max_tokens,omitempty"`
	MaxCompletionTokens int             `json:"max_completion_tokens,omitempty"`
	Stream              bool            `json:"stream"`
	StreamOptions       map[string]bool `json:"stream_options"`
}

func (r request) body() []byte {
	r.Stream, r.StreamOptions = true, map[string]bool{"include_usage": true}
	return jsonc.Encode(r)
}

// Request returns the body that a step sends, or nil if there is no such step.
// It is masked once more, as a secret may have become known since its texts were kept.
func (c *Conversation) Request(number int, mask func(string) string) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	if number < 0 || number >= len(c.t.Steps) || c.t.Steps[number].Toolset >= len(c.t.Toolsets) || c.t.Steps[number].Toolset < 0 {
		return nil
	}
	now := c.t.Steps[number]
	r := request{Model: now.Model, Tools: json.RawMessage(c.t.Toolsets[now.Toolset])}
	say := func(role, text string) {
		if text != "" {
			r.Messages = append(r.Messages, message{Role: role, Content: new(mask(text))})
		}
	}
	say("system", now.System)
	for _, step := range c.t.Steps[:number] {
		if say("user", step.Prompt); step.Error == nil && (step.Text != "" || len(step.Calls) > 0) {
			r.Messages = append(r.Messages, step.messages(step.BaseURL == now.BaseURL, mask)...)
		}
	}
	say("user", now.Prompt)
	return r.body()
}

// messages returns a step's reply and results. What only its own provider understands goes to no other.
func (s Step) messages(sameProvider bool, mask func(string) string) []message {
	list := []message{{Role: "assistant"}}
	if s.Text != "" {
		list[0].Content = new(mask(s.Text))
	}
	if s.KeepsReasoning && sameProvider {
		list[0].Reasoning = new(mask(s.Reasoning))
	}
	for _, call := range s.Calls {
		sent := sentCall{ID: call.ID, Type: "function"}
		// Providers reject a conversation that holds their own model's malformed call.
		sent.Function.Name, sent.Function.Arguments = cmp.Or(unsafeInName.ReplaceAllString(call.Name[:min(len(call.Name), maxName)], "_"), "unnamed"), "{}"
		if isObject(call.ArgumentsJSON) {
			sent.Function.Arguments = string(jsonc.MapStrings([]byte(call.ArgumentsJSON), mask))
		}
		if sameProvider {
			sent.Extra = json.RawMessage(call.ExtraJSON)
		}
		list[0].Calls = append(list[0].Calls, sent)
		list = append(list, message{Role: "tool", CallID: call.ID, Content: new(mask(call.Result))})
	}
	return list
}

func isObject(text string) bool { return json.Valid([]byte(text)) && gjson.Parse(text).IsObject() }
