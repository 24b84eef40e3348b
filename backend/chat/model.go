package chat

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/transport"
)

// silence is how long an endpoint may send nothing. A local one may first have to load its model.
const silence = 5 * time.Minute

// Model is one model of an endpoint.
type Model struct {
	Endpoint
	Name, Key string
}

// exchange is one request as the library makes it. The library's types leave out what some providers
// demand (an empty result, Gemini's signatures), so the body is our own.
type exchange struct {
	body   []byte
	client http.Client
	end    context.CancelCauseFunc
	quiet  *time.Timer

	stream io.ReadCloser
	size   int
	// tail is the end of what was read. The library does not tell a stream's end from its loss, and drops most errors in one.
	tail []byte
}

func (m Model) open(ctx context.Context, body []byte) (context.Context, *openai.Client, *exchange) {
	carrier, _ := transport.NewHTTPTransport("") // only a file of authorities can fail
	carrier.DisableKeepAlives = true
	// A redirect could take the key, or the conversation, elsewhere.
	x := &exchange{body: body, client: http.Client{Transport: carrier, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
	ctx, x.end = context.WithCancelCause(ctx)
	x.quiet = time.AfterFunc(silence, func() {
		x.end(fault.New(fault.Timeout, "the model sent nothing for 5 minutes").WithHint("try again, or choose a smaller model"))
	})
	config := openai.DefaultConfig(m.Key)
	config.BaseURL, config.HTTPClient, config.EmptyMessagesLimit = m.URL, x, transport.MaxMessage
	return ctx, openai.NewClientWithConfig(config), x
}

func (x *exchange) finish() {
	x.quiet.Stop()
	x.end(nil)
}

// Do implements the library's HTTPDoer.
func (x *exchange) Do(req *http.Request) (*http.Response, error) {
	if x.body != nil {
		req.Body, req.ContentLength, req.GetBody = io.NopCloser(bytes.NewReader(x.body)), int64(len(x.body)), nil
	} else if key, ok := strings.CutPrefix(req.Header.Get("Authorization"), "Bearer "); ok && strings.HasPrefix(req.URL.String(), anthropic+"/") {
		// Its list of models is that of its own API.
		req.Header = http.Header{"X-Api-Key": {key}, "Anthropic-Version": {"2023-06-01"}}
	}
	resp, err := x.client.Do(req)
	if err != nil {
		return nil, cmp.Or(context.Cause(req.Context()), error(unreachable(req.URL, err)))
	}
	x.stream, resp.Body = resp.Body, x
	mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	if resp.StatusCode/100 == 2 && mediaType != "text/html" && (x.body == nil || mediaType != "application/json") {
		return resp, nil
	}
	defer x.Close()
	body, _ := io.ReadAll(io.LimitReader(x, 64<<10)) // the status says enough without it
	return nil, refusal(resp, mediaType, body)
}

func (x *exchange) Read(p []byte) (int, error) {
	n, err := x.stream.Read(p)
	x.quiet.Reset(silence)
	x.tail = append(x.tail[max(0, len(x.tail)-16<<10):], p[:n]...)
	if x.size += n; x.size > transport.MaxMessage {
		return 0, fault.New(fault.ReplyTooLarge, "the model's reply is larger than %d MiB, which is the limit", transport.MaxMessage>>20).WithHint("ask for less")
	}
	return n, err
}

func (x *exchange) Close() error { return x.stream.Close() }

var streamedError = regexp.MustCompile(`(?m)^data:\s*(\{"error":\s*[^n\s].*)$`)

// Complete sends a request, and passes on the reply each time it has grown. What came before a failure is returned with it.
func (m Model) Complete(ctx context.Context, body []byte, grown func(*Reply)) (*Reply, *fault.Error) {
	ctx, client, x := m.open(ctx, body)
	defer x.finish()
	reply := &Reply{}
	stream, err := client.CreateChatCompletionStream(ctx, openai.ChatCompletionRequest{})
	if err != nil {
		return reply, m.explain(fault.From(err))
	}
	defer stream.Close()
	for {
		chunk, err := stream.RecvRaw()
		if len(chunk) == 0 {
			if found := streamedError.FindSubmatch(x.tail); found != nil {
				chunk, err = found[1], nil
			}
		}
		if err == nil {
			err = reply.add(chunk)
		}
		known, _ := errors.AsType[*fault.Error](err)
		switch {
		case err == nil:
			grown(reply)
		case ctx.Err() != nil:
			return reply, fault.From(context.Cause(ctx))
		case known != nil:
			return reply, known
		case reply.Finish != "" || bytes.HasSuffix(bytes.TrimSpace(x.tail), []byte("[DONE]")):
			return reply, nil
		default:
			return reply, fault.New(fault.ModelCutOff, "the stream ended before the model had finished")
		}
	}
}

// List returns the names of the endpoint's models.
func (m Model) List(ctx context.Context) ([]string, error) {
	ctx, stop := context.WithTimeoutCause(ctx, 20*time.Second, fault.New(fault.Timeout, "the endpoint did not list its models").WithHint("type the model's name"))
	defer stop()
	ctx, client, x := m.open(ctx, nil)
	defer x.finish()
	list, err := client.ListModels(ctx)
	if known, ok := errors.AsType[*fault.Error](cmp.Or(context.Cause(ctx), err)); ok {
		return nil, m.explain(known)
	} else if err != nil {
		return nil, fault.New(fault.Protocol, "the endpoint's list of models cannot be read: %w", err).WithHint("check the base URL, or type the model's name")
	}
	names := []string{}
	for _, model := range list.Models {
		names = append(names, model.ID)
	}
	slices.Sort(names)
	return names, nil
}
