package desk

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"mcpdesk/backend/chat"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// playground is what is remembered of it.
type playground struct {
	// Keyed are the endpoints that have a key, so that no other makes the keyring ask to be unlocked.
	Keyed []string `json:"keyed"`
	// Settings are the window's, by servers file.
	Settings map[string]chat.Settings `json:"settings"`
}

func (d *Desk) playground() store.State[playground] {
	return store.State[playground]{Path: filepath.Join(string(d.opts.Home), "playground.json"), Version: 1}
}

// ChatSettings returns what the user last chose for this file. Until they choose a model, it has none.
func (d *Desk) ChatSettings() (chat.Settings, error) {
	state, err := d.playground().Read()
	settings := state.Settings[d.identity]
	doc := d.document()
	settings.Servers = slices.DeleteFunc(append([]string{}, settings.Servers...), func(name string) bool { return doc.Lookup(name) == nil })
	return settings, err
}

// SaveChatSettings remembers them. A base URL that cannot be used is not kept, as it may hold a key.
func (d *Desk) SaveChatSettings(settings chat.Settings) error {
	defer d.notify("playground")
	endpoint, _ := chat.ParseEndpoint(settings.BaseURL)
	settings.BaseURL, settings.System = endpoint.URL, d.Mask(settings.System)
	return d.playground().Update(func(state *playground) {
		if state.Settings == nil {
			state.Settings = map[string]chat.Settings{}
		}
		state.Settings[d.identity] = settings
	})
}

// Endpoint is one with the state of its key.
type Endpoint struct {
	Endpoint chat.Endpoint `json:"endpoint"`
	// Key is keyring, memory, or empty without one.
	Key string `json:"key"`
}

// Endpoint describes a base URL. It contacts nothing, not even the keyring.
func (d *Desk) Endpoint(baseURL string) (Endpoint, error) {
	endpoint, err := chat.ParseEndpoint(baseURL)
	if err != nil {
		return Endpoint{}, err
	}
	state, err := d.playground().Read()
	view := Endpoint{Endpoint: endpoint}
	if _, held := d.modelKeys.Load(endpoint.URL); held {
		view.Key = secret.FromMemory
	} else if slices.Contains(state.Keyed, endpoint.URL) {
		view.Key = secret.FromKeyring
	}
	return view, err
}

func keyAccount(endpoint chat.Endpoint) string {
	return "model-v1:" + store.Digest([]byte(endpoint.URL))[:32]
}

// ModelKey is the key of one endpoint, for all servers files.
type ModelKey struct {
	BaseURL string `json:"baseUrl"`
	Key     string `json:"key"`
	// InMemory holds it until exit, in place of the keyring.
	InMemory bool `json:"inMemory"`
	// AllowPlainHTTP answers a plain_http error.
	AllowPlainHTTP bool `json:"allowPlainHttp"`
}

// SetModelKey stores a key. It is only ever sent to that base URL.
func (d *Desk) SetModelKey(ctx context.Context, k ModelKey) error {
	endpoint, err := chat.ParseEndpoint(k.BaseURL)
	key := strings.TrimPrefix(strings.TrimSpace(k.Key), "Bearer ")
	switch {
	case err != nil:
		return err
	case key == "" || !httpguts.ValidHeaderFieldValue(key):
		return fault.New(fault.Usage, "the key must be one line of text").WithHint("paste the key alone")
	case endpoint.PlainHTTP && !k.AllowPlainHTTP:
		return plainKey(endpoint)
	}
	defer d.notify("playground")
	if d.masker.Add("model-key", key); k.InMemory {
		d.modelKeys.Store(endpoint.URL, key)
		return nil
	}
	d.opts.Keyring.Retry()
	if err := d.opts.Keyring.Set(ctx, keyAccount(endpoint), key); err != nil {
		return err
	}
	d.modelKeys.Delete(endpoint.URL)
	return d.noteKey(endpoint, true)
}

func plainKey(endpoint chat.Endpoint) error {
	return fault.New(fault.PlainHTTP, "the key would go unencrypted to %s", endpoint.URL).WithHint("use an https URL, or agree to it when you store the key")
}

func (d *Desk) noteKey(endpoint chat.Endpoint, stored bool) error {
	return d.playground().Update(func(state *playground) {
		if state.Keyed = slices.DeleteFunc(state.Keyed, func(url string) bool { return url == endpoint.URL }); stored {
			state.Keyed = append(state.Keyed, endpoint.URL)
		}
	})
}

// DeleteModelKey forgets an endpoint's key.
func (d *Desk) DeleteModelKey(ctx context.Context, baseURL string) error {
	defer d.notify("playground")
	view, err := d.Endpoint(baseURL)
	if d.modelKeys.Delete(view.Endpoint.URL); err != nil || view.Key == secret.FromMemory {
		return err
	}
	d.opts.Keyring.Retry()
	if err := d.opts.Keyring.Delete(ctx, keyAccount(view.Endpoint)); err != nil {
		return err
	}
	return d.noteKey(view.Endpoint, false)
}

// model finds an endpoint's key. The variable is for a command, which names the one endpoint that gets it.
func (d *Desk) model(ctx context.Context, baseURL, name string) (chat.Model, error) {
	view, err := d.Endpoint(baseURL)
	m := chat.Model{Endpoint: view.Endpoint, Name: strings.TrimSpace(name)}
	held, _ := d.modelKeys.Load(m.URL)
	switch given := strings.TrimSpace(os.Getenv(secret.ModelKeyVariable)); {
	case err != nil:
	case given != "" && d.opts.Origin != inWindow:
		if m.Key = given; m.PlainHTTP {
			err = plainKey(m.Endpoint)
		}
	case held != nil:
		m.Key = held.(string)
	case view.Key == secret.FromKeyring:
		d.opts.Keyring.Retry()
		m.Key, err = d.opts.Keyring.Get(ctx, keyAccount(m.Endpoint))
	}
	if m.Key != "" {
		d.masker.Add("model-key", m.Key)
	} else if err == nil && m.NeedsKey {
		err = fault.New(fault.ModelKey, "no key is stored for %s", m.URL)
	}
	return m, err
}

// Models asks an endpoint for the names of its models.
func (d *Desk) Models(ctx context.Context, baseURL string) ([]string, error) {
	m, err := d.model(ctx, baseURL, "")
	if err != nil {
		return nil, err
	}
	names, err := m.List(ctx)
	return d.masker.Lines(names), d.shown(err)
}

// AskModel has a model write the answer to a server's sampling request. The answer is not sent yet. Cancel(q.ID) stops it.
func (d *Desk) AskModel(ctx context.Context, settings chat.Settings, q Question) (Answer, error) {
	ctx, done := d.runs.cancellable(ctx, q.ID)
	defer done()
	m, err := d.chosenModel(ctx, settings)
	if err != nil {
		return Answer{}, err
	}
	var said []chat.Said
	for _, turn := range q.Messages {
		said = append(said, chat.Said{Role: turn.Role, Text: d.Mask(strings.TrimSuffix(turn.Text, "\n"))})
	}
	text, cut, failure := m.Sample(ctx, d.Mask(q.SystemPrompt), said, q.MaxTokens)
	if failure != nil {
		return Answer{}, d.shown(failure)
	}
	return Answer{Action: "accept", Content: d.Mask(text), Model: m.Name, Cut: cut}, nil
}

// chosenModel returns the model of some settings, once all of the file's secrets are known to be masked:
// a tool can come across one that belongs to a server which is not running.
func (d *Desk) chosenModel(ctx context.Context, settings chat.Settings) (chat.Model, error) {
	if strings.TrimSpace(settings.Model) == "" || settings.BaseURL == "" {
		return chat.Model{}, fault.New(fault.Usage, "no model is chosen").WithHint("choose an endpoint and a model in the Playground")
	}
	m, err := d.model(ctx, settings.BaseURL, settings.Model)
	if err == nil {
		d.Secrets(ctx)
	}
	return m, err
}
