package mcptest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
)

// Model is a Chat Completions endpoint that follows a script. It streams as
// providers do, and rejects the conversations that they reject.
type Model struct {
	// Key is demanded if it is set.
	Key string
	// Dialect is gemini (whole calls without an index, with signatures that must come back),
	// deepseek (reasoning that must come back), or else that of OpenAI.
	Dialect string
	// Script has a reply for each request, in turn.
	Script []Say
	// Heard is told of each request, counted from 1.
	Heard func(number int, body []byte) `json:"-"`

	mu       sync.Mutex
	requests []string
}

// Say is one reply.
type Say struct {
	Text string
	// Calls are each a name, a space, and the arguments.
	Calls []string
	// Status and Body are an error in place of the stream.
	Status int
	Body   string
	// Then is cut, hang or error, for a stream that does not finish.
	Then string
}

// Requests returns the bodies so far.
func (m *Model) Requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	refuse := func(status int, body string) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After", "7")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
	complain := func(status int, message string) { refuse(status, `{"error":{"message":`+jsonc.Quote(message)+"}}") }
	body, _ := io.ReadAll(r.Body)
	if given := r.Header.Get("Authorization"); given != strings.TrimSuffix("Bearer "+m.Key, "Bearer ") {
		complain(http.StatusUnauthorized, "Incorrect API key provided: "+given)
		return
	} else if r.URL.Path == "/v1/models" {
		_, _ = io.WriteString(w, `{"object":"list","data":[{"id":"scripted"}]}`)
		return
	}
	m.mu.Lock()
	m.requests = append(m.requests, string(body))
	number := len(m.requests)
	m.mu.Unlock()
	if m.Heard != nil {
		m.Heard(number, body)
	}
	switch flaw := m.flaw(gjson.ParseBytes(body)); {
	case r.URL.Path != "/v1/chat/completions" || number > len(m.Script):
		complain(http.StatusNotFound, "no such path, or the script has ended")
	case flaw != "":
		complain(http.StatusBadRequest, flaw)
	case m.Script[number-1].Status != 0:
		refuse(m.Script[number-1].Status, m.Script[number-1].Body)
	default:
		m.stream(w, r, number, m.Script[number-1])
	}
}

var functionName = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$`)

func (m *Model) flaw(request gjson.Result) string {
	names := map[string]bool{}
	for _, name := range request.Get("tools.#.function.name").Array() {
		if !functionName.MatchString(name.Str) || names[name.Str] {
			return "invalid or repeated name"
		}
		names[name.Str] = true
	}
	if !request.Get("stream").Bool() || request.Get("model").Str == "" || request.Get("tools").Exists() && len(names) == 0 {
		return "the request must stream, name a model, and have no empty list of tools"
	}
	var open []string
	for _, message := range request.Get("messages").Array() {
		role, calls := message.Get("role").Str, message.Get("tool_calls").Array()
		switch i := slices.Index(open, message.Get("tool_call_id").Str); {
		case message.Get("content").Type != gjson.String && len(calls) == 0:
			return "a message has no content"
		case role == "tool" && i >= 0:
			open = slices.Delete(open, i, i+1)
		case role == "tool" || len(open) > 0:
			return "each call needs one result, right after it"
		case role == "assistant" && m.Dialect == "deepseek" && message.Get("reasoning_content").Str != "Thinking.":
			return "the reasoning must be passed back"
		case len(calls) > 0 && m.Dialect == "gemini" && calls[0].Get("extra_content.google.thought_signature").Str != "signed":
			return "the thought signature is missing"
		}
		for _, call := range calls {
			if open = append(open, call.Get("id").Str); call.Get("id").Str == "" || !gjson.Valid(call.Get("function.arguments").Str) {
				return "a call needs an id, and arguments that are JSON"
			}
		}
	}
	return map[bool]string{true: "a call has no result"}[len(open) > 0]
}

func (m *Model) stream(w http.ResponseWriter, r *http.Request, number int, say Say) {
	type object = map[string]any
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(chunk object) {
		text, _ := json.Marshal(chunk)
		fmt.Fprintf(w, ": keep-alive\n\ndata: %s\n\n", text)
		w.(http.Flusher).Flush()
	}
	delta := func(delta object, finish any) {
		send(object{"object": "chat.completion.chunk", "usage": nil, "choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}})
	}
	if delta(object{"role": "assistant", "content": nil}, nil); m.Dialect == "deepseek" {
		delta(object{"reasoning_content": "Thinking."}, nil)
	}
	for piece := range slices.Chunk([]rune(say.Text), 3) {
		delta(object{"content": string(piece)}, nil)
	}
	finish := ""
	for i, call := range say.Calls {
		name, arguments, _ := strings.Cut(call, " ")
		if m.Dialect == "gemini" {
			whole := object{"id": "", "type": "function", "function": object{"name": name, "arguments": arguments}}
			if i == 0 {
				whole["extra_content"] = object{"google": object{"thought_signature": "signed"}}
			}
			delta(object{"tool_calls": []object{whole}}, nil)
			continue
		}
		finish = "tool_calls"
		delta(object{"tool_calls": []object{{"index": i, "id": fmt.Sprint("call_", number, "_", i), "type": "function", "function": object{"name": name, "arguments": ""}}}}, nil)
		for piece := range slices.Chunk([]rune(arguments), 5) {
			delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": string(piece)}}}}, nil)
		}
	}
	switch say.Then {
	case "hang":
		<-r.Context().Done()
	case "error":
		send(object{"error": object{"message": "Overloaded"}})
	case "":
		if delta(object{}, cmp.Or(finish, "stop")); m.Dialect != "gemini" {
			send(object{"choices": []object{}, "usage": object{"prompt_tokens": 100 + number, "completion_tokens": 7}})
		}
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}
