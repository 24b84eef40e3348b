package desk

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/result"
	"mcpdesk/backend/session"
)

// Question is a server's request that waits for the user.
type Question struct {
	ID     string `json:"id"`
	Server string `json:"server"`
	// Kind is form, url or sampling.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// SchemaJSON is a form's.
	SchemaJSON string `json:"schemaJSON"`
	// URL is opened in the browser when the question is accepted.
	URL string `json:"url"`
	// SystemPrompt, Messages and MaxTokens are what the server wants a model to answer.
	SystemPrompt string `json:"systemPrompt"`
	Messages     []Turn `json:"messages"`
	MaxTokens    int    `json:"maxTokens"`
	// ParamsJSON is the whole request, indented.
	ParamsJSON string `json:"paramsJSON"`
}

// Turn is one message of a sampling request. A block that is not text is named in brackets.
type Turn struct {
	Role string `json:"role"`
	Text string `json:"text"`
}

// Answer is the reply to a [Question].
type Answer struct {
	// Action is accept, decline or cancel.
	Action string `json:"action"`
	// Content is a JSON object for a form, and the reply's text for sampling.
	Content string `json:"content"`
	// Model is the one that wrote a sampling reply, if one did, and Cut says that it ran into the limit on tokens.
	Model string `json:"model,omitempty"`
	Cut   bool   `json:"cut,omitempty"`
}

// maxQuestions bounds how many can wait at once.
const maxQuestions = 50

// questions are those that wait for the window.
type questions struct {
	mu   sync.Mutex
	open []*openQuestion
}

type openQuestion struct {
	Question
	asked    session.Question
	answered chan session.Answer
}

// asker returns how a server's questions reach the user, or nil.
func (d *Desk) asker(server string) func(context.Context, session.Question) (session.Answer, error) {
	if d.opts.Ask == nil && d.opts.Origin != inWindow {
		return nil
	}
	return func(ctx context.Context, asked session.Question) (session.Answer, error) {
		q := &openQuestion{d.question(server, asked), asked, make(chan session.Answer, 1)}
		if d.opts.Ask == nil {
			return d.await(ctx, q)
		}
		answer, err := d.opts.Ask(ctx, q.Question)
		if err != nil {
			return session.Answer{}, err
		}
		return d.carryOut(asked, answer)
	}
}

func (d *Desk) question(server string, asked session.Question) Question {
	params := gjson.Parse(d.maskJSON(asked.Params))
	q := Question{
		ID: session.NewTrace(), Server: server, Kind: asked.Kind, Message: params.Get("message").Str, URL: params.Get("url").Str,
		SchemaJSON:   cmp.Or(params.Get("requestedSchema").Raw, "{}"),
		SystemPrompt: params.Get("systemPrompt").Str, MaxTokens: int(params.Get("maxTokens").Int()), Messages: []Turn{},
	}
	q.ParamsJSON, _ = result.Indent(params.Raw)
	for _, message := range params.Get("messages").Array() {
		content := message.Get("content")
		if !content.IsArray() {
			content.Raw = "[" + content.Raw + "]"
		}
		q.Messages = append(q.Messages, Turn{message.Get("role").Str, result.Read("", []byte(`{"content":`+content.Raw+"}")).Plain()})
	}
	return q
}

func (d *Desk) await(ctx context.Context, q *openQuestion) (session.Answer, error) {
	d.questions.mu.Lock()
	if len(d.questions.open) >= maxQuestions {
		d.questions.mu.Unlock()
		return session.Answer{Action: "cancel"}, nil
	}
	d.questions.open = append(d.questions.open, q)
	d.questions.mu.Unlock()
	d.notify("questions")
	defer d.withdraw(q)
	select {
	case answer := <-q.answered:
		return answer, nil
	case <-ctx.Done():
		return session.Answer{}, ctx.Err()
	}
}

func (d *Desk) withdraw(q *openQuestion) {
	d.questions.mu.Lock()
	defer d.questions.mu.Unlock()
	d.questions.open = slices.DeleteFunc(slices.Clone(d.questions.open), func(other *openQuestion) bool { return other == q })
	d.notify("questions")
}

func (d *Desk) openQuestions() []*openQuestion {
	d.questions.mu.Lock()
	defer d.questions.mu.Unlock()
	return slices.Clone(d.questions.open)
}

// Questions lists those that wait, oldest first. One goes away if its server gives it up.
func (d *Desk) Questions() []Question {
	list := []Question{}
	for _, q := range d.openQuestions() {
		list = append(list, q.Question)
	}
	return list
}

// Answer replies to a question. A form that does not fit its schema fails with arguments_invalid, and goes on waiting.
func (d *Desk) Answer(id string, answer Answer) error {
	open := d.openQuestions()
	i := slices.IndexFunc(open, func(q *openQuestion) bool { return q.ID == id })
	if i < 0 {
		return fault.New(fault.Usage, "the server no longer waits for that answer").WithHint("run the tool again")
	}
	reply, err := d.carryOut(open[i].asked, answer)
	if err != nil {
		return d.shown(err)
	}
	d.withdraw(open[i])
	select {
	case open[i].answered <- reply:
	default:
	}
	return nil
}

// carryOut checks an answer, and opens the page of a URL that was accepted.
func (d *Desk) carryOut(asked session.Question, answer Answer) (session.Answer, error) {
	reply := session.Answer(answer)
	switch {
	case answer.Action != "accept":
	case asked.Kind == session.Link:
		return reply, d.opts.Visit(gjson.Get(asked.Params, "url").Str)
	case asked.Kind == session.Form:
		form := catalog.WithSchema(gjson.Get(asked.Params, "requestedSchema").Raw)
		content, err := d.arguments(form, answer.Content, nil)
		if err != nil {
			return reply, err
		}
		reply.Content = string(content)
		if problems, _ := form.Validate(session.WithDefaults(content, asked.Params)); len(problems) > 0 {
			invalid := fault.New(fault.ArgumentsInvalid, "the answer does not fit the form: %s", catalog.Summarize(problems)).WithHint("correct it, or decline")
			invalid.Problems = problems
			return reply, invalid
		}
	}
	return reply, nil
}
