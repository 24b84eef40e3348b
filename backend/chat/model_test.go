package chat

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

const (
	eventStream = "text/event-stream"
	hiLine      = `data: {"choices":[{"delta":{"content":"hi"}}]}` + "\n"
	stopLine    = `data: {"choices":[{"finish_reason":"stop"}]}` + "\n"
	doneLine    = "data: [DONE]\n"
	hiEvent     = hiLine + "\n"
)

// serve returns a model whose endpoint is the handler.
func serve(t *testing.T, handler http.HandlerFunc) Model {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Model{Endpoint: Endpoint{URL: server.URL}}
}

// answering returns a model whose endpoint always gives one response.
func answering(t *testing.T, status int, mediaType, body string) Model {
	return serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

func complete(t *testing.T, m Model) (*Reply, *fault.Error) {
	return m.Complete(t.Context(), []byte("{}"), func(*Reply) {})
}

func TestWhatAnEndpointCanAnswer(t *testing.T) {
	const (
		jsonType      = "application/json"
		fromOpenAI    = `{"error":{"message":"Too long","param":"tools[0].function.description"}}`
		fromAnthropic = `{"error":{"message":"tools.1.custom.input_schema: no oneOf"}}`
		fromGemini    = `[{"error":{"message":"* Request.tools[0].function_declarations[1].parameters: empty\n` +
			`* Request.tools[0].function_declarations[0]"}}]`
	)
	offered := []Tool{{Name: "s__a"}, {Name: "s__ab"}}
	for _, c := range []struct {
		status          int
		mediaType, body string
		// want is the error's code, and the name of the tool that it is about.
		want string
	}{
		{200, eventStream, hiEvent + "data: [DONE]", ""},
		{200, eventStream, hiEvent + "data:{\"choices\":[{\"finish_reason\":\"stop\"}]}\r\n\r\n", ""},
		{200, eventStream, hiEvent, "model_cut_off"},
		{200, eventStream, hiEvent + `data: {"choi`, "model_cut_off"},
		{200, eventStream, hiEvent + "data: oops\n\n", "model_cut_off"},
		{200, eventStream, hiEvent + `data: {"id":"1","error":{"message":"no"}}` + "\n\ndata: [DONE]\n\n", "model_cut_off"},
		{200, eventStream, hiEvent + `data: {"error":"no"}` + "\n\ndata: [DONE]\n\n", "model_cut_off"},
		{200, "text/html", "<html>", "protocol"},
		{200, jsonType, `{"choices":[]}`, "protocol"},
		{307, "", "", "redirected"},
		{302, "", "", "redirected"},
		{400, jsonType, `[{"error":{"message":"API key not valid."}}]`, "model_key"},
		{429, jsonType, `{"error":{"code":"insufficient_quota"}}`, "model_rate_limit"},
		{503, "text/plain", "loading", "http_status"},
		{400, jsonType, `{"error":{"message":"Invalid schema for function 's__ab': no items"}}`, "model_rejected s__ab"},
		{400, jsonType, fromOpenAI, "model_rejected s__a"},
		{400, jsonType, fromAnthropic, "model_rejected s__ab"},
		{400, jsonType, fromGemini, "model_rejected s__ab"},
		{400, jsonType, `{"error":"the model does not support tools"}`, "model_rejected"},
	} {
		_, err := complete(t, answering(t, c.status, c.mediaType, c.body))
		got := ""
		if err != nil {
			got = string(err.Code)
			if tool := rejectedTool(err, offered); tool != nil {
				got += " " + tool.Name
			}
		}
		if got != c.want {
			t.Errorf("%d %s: got %q (%v), want %q", c.status, c.body, got, err, c.want)
		}
	}
}

func TestIrregularStreams(t *testing.T) {
	const (
		endedEarly = "the stream ended before the model had finished"
		overloaded = "the endpoint broke off with an error: Overloaded"
		nullError  = `data: {"error":null,"choices":[{"delta":{"content":"hi"}}]}` + "\n"
		errorBody  = `{"error":{"message":"Overloaded"}}`
	)
	for name, c := range map[string]struct{ body, wantText, wantError string }{
		"no blank lines":               {hiLine + hiLine + doneLine, "hihi", ""},
		"no blank lines, and cut":      {hiLine + hiLine + `data: {"choi`, "hihi", endedEarly},
		"spaces around the lines":      {"  " + hiLine + " \t\n" + "data: \t [DONE] \r\n", "hi", ""},
		"other fields and empty data":  {": ping\nevent: chunk\nid: 1\ndata:\n\nnoise\n" + hiEvent + doneLine, "hi", ""},
		"thousands of comments":        {strings.Repeat(": ping\n\n", 5000) + hiEvent + doneLine, "hi", ""},
		"an end marker without data:":  {hiEvent + "[DONE]\n", "hi", ""},
		"chunks after the end marker":  {hiEvent + stopLine + doneLine + hiEvent, "hi", ""},
		"cut after the finish reason":  {hiEvent + stopLine + `data: {"usa`, "hi", ""},
		"an error with no line ending": {hiEvent + "data: " + errorBody, "hi", overloaded},
		"an error after the finish":    {hiLine + stopLine + "data: " + errorBody + "\n" + doneLine, "hi", overloaded},
		"an error without data:":       {hiEvent + errorBody + "\n", "hi", endedEarly},
		"nothing but an error body":    {"{\n  \"error\": {\"message\": \"Overloaded\"}\n}\n", "", endedEarly},
		"a null error":                 {nullError + doneLine, "hi", ""},
		"a last chunk with no ending":  {hiEvent + strings.TrimSpace(stopLine), "hi", ""},
		"nothing at all":               {"", "", endedEarly},
	} {
		reply, err := complete(t, answering(t, 200, eventStream, c.body))
		gotError := ""
		if err != nil {
			gotError = strings.TrimSuffix(err.Message+": "+err.Detail, ": ")
		}
		if gotText := reply.Text.String(); gotText != c.wantText || gotError != c.wantError {
			t.Errorf("%s: got %q and error %q, want %q and error %q", name, gotText, gotError, c.wantText, c.wantError)
		}
	}
}

// hanging returns a model whose endpoint sends a text, and then keeps the stream open.
func hanging(t *testing.T, text string) Model {
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", eventStream)
		_, _ = io.WriteString(w, text)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
}

func TestAChunkArrivesWithoutWaitingForABlankLine(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	reply, err := hanging(t, hiLine).Complete(ctx, []byte("{}"), func(*Reply) { cancel() })
	if reply.Text.String() != "hi" || !fault.Is(err, fault.Cancelled) {
		t.Errorf(`got %q and %v, want "hi" and a cancellation`, reply.Text.String(), err)
	}
}

func TestTheEndMarkerEndsAStreamThatStaysOpen(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	if _, err := hanging(t, hiLine+doneLine).Complete(ctx, []byte("{}"), func(*Reply) {}); err != nil {
		t.Errorf("got %v, want no error", err)
	}
}

func TestTheLimitIsOnTheWholeStream(t *testing.T) {
	comment := ": " + strings.Repeat("x", 1<<20) + "\n"
	m := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", eventStream)
		_, _ = io.WriteString(w, hiEvent)
		for range transport.MaxMessage >> 20 {
			_, _ = io.WriteString(w, comment)
		}
		_, _ = io.WriteString(w, doneLine)
	})
	if reply, err := complete(t, m); reply.Text.String() != "hi" || !fault.Is(err, fault.ReplyTooLarge) {
		t.Errorf(`got %q and %v, want "hi" and %s`, reply.Text.String(), err, fault.ReplyTooLarge)
	}
}

func TestSilenceIsCountedFromTheLastRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		x := newExchange(t.Context())
		defer x.close()
		x.body = io.NopCloser(strings.NewReader(hiEvent))
		time.Sleep(maxSilence - time.Second)
		_, _ = x.Read(make([]byte, 1))
		lastRead := time.Now()
		<-x.ctx.Done()
		if waited, err := time.Since(lastRead), context.Cause(x.ctx); waited != maxSilence || !fault.Is(err, fault.Timeout) {
			t.Errorf("got %v after %s, want a timeout after %s", err, waited, maxSilence)
		}
	})
}

func TestAnthropicListsModelsWithItsOwnHeaders(t *testing.T) {
	m := Model{Endpoint: Endpoint{URL: anthropic}, Key: "k"}
	list, _ := m.listRequest(t.Context())
	if got, want := fmt.Sprint(list.Header), "map[Anthropic-Version:[2023-06-01] X-Api-Key:[k]]"; got != want {
		t.Errorf("the list has the headers %s, want %s", got, want)
	}
	completion, _ := m.completionRequest(t.Context(), nil)
	if got, want := completion.Header.Get("Authorization"), "Bearer k"; got != want {
		t.Errorf("a completion is authorized with %q, want %q", got, want)
	}
}

func TestWhatAnEndpointIsSent(t *testing.T) {
	requests := make(chan string, 1)
	m := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		parts := []string{r.Method, r.URL.Path, string(body)}
		for _, name := range []string{"Authorization", "Accept", "Content-Type", "Cache-Control"} {
			parts = append(parts, r.Header.Get(name))
		}
		requests <- strings.Join(parts, "|")
	})
	_, _ = complete(t, m)
	if got, want := <-requests, "POST|/chat/completions|{}||text/event-stream|application/json|no-cache"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	m.Key = "k"
	_, _ = m.List(t.Context())
	if got, want := <-requests, "GET|/models||Bearer k|application/json|application/json|"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestListingModels(t *testing.T) {
	names, err := answering(t, 200, "application/json", `{"data":[{"id":"b"},{"id":"a"}]}`).List(t.Context())
	if want := []string{"a", "b"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("got %v and %v, want %v", names, err, want)
	}
	for _, c := range []struct {
		status          int
		mediaType, body string
		want            fault.Code
	}{
		{200, "application/json", `{"data":[`, fault.Protocol},
		{200, "text/html", "<html>", fault.Protocol},
		{302, "", "", fault.Redirected},
		{401, "application/json", "{}", fault.ModelKey},
	} {
		if _, err := answering(t, c.status, c.mediaType, c.body).List(t.Context()); !fault.Is(err, c.want) {
			t.Errorf("%d %s: got %v, want %s", c.status, c.body, err, c.want)
		}
	}
}

// A stored conversation holds this text, and finds its toolsets by it.
func TestTheToolsJSONIsStable(t *testing.T) {
	got := declare([]Tool{
		{Name: "s__a", Description: "<é> & b", SchemaJSON: `{"z": 1.0, "a": "<"}`},
		{Name: "s__b"},
	})
	const want = `[{"function":{"name":"s__a","description":"\u003cé\u003e \u0026 b",` +
		`"parameters":{"z":1.0,"a":"\u003c"}},"type":"function"},` +
		`{"function":{"name":"s__b","parameters":{"type":"object","properties":{}}},"type":"function"}]`
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
