// Command driver plays a user of MCP Desk for the official conformance suite.
// It writes a servers file for the URL that it is given, and works through the desk alone.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

const (
	server = "suite"
	// signIns is how often this user signs in before giving up.
	signIns = 2
)

// scenario is what the suite says of the test.
type scenario struct {
	ClientID     string `json:"client_id"`
	ClientSecret string `json:"client_secret"`
	ToolCalls    []call `json:"toolCalls"`
}

type call struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

func main() {
	if err := run(context.Background(), os.Args[len(os.Args)-1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, url string) (err error) {
	var given scenario
	if err := json.Unmarshal([]byte(cmp.Or(os.Getenv("MCP_CONFORMANCE_CONTEXT"), "{}")), &given); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "driver")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	oauth := map[string]string{
		"clientMetadataUrl": "https://conformance-test.local/client-metadata.json", "clientId": given.ClientID, "clientSecret": given.ClientSecret,
	}
	if strings.Contains(os.Getenv("MCP_CONFORMANCE_SCENARIO"), "client-credentials") && given.ClientSecret != "" {
		oauth["grant"] = "client_credentials"
	}
	file, _ := json.Marshal(map[string]any{"mcpServers": map[string]any{server: map[string]any{
		"type": "http", "url": url, "mcpdesk": map[string]any{"oauth": oauth},
	}}})
	home := desk.Home(dir)
	if err := os.WriteFile(home.UserFile(), file, 0o600); err != nil {
		return err
	}
	d := desk.Open(desk.Options{
		Path: home.UserFile(), Home: home, Keyring: secret.NewKeyring(secret.System{}, 20*time.Second),
		Notify: func(string) {}, Visit: browse, Ask: answer,
	})
	defer func() { err = errors.Join(err, d.Close()) }()
	u := user{Desk: d}
	if err := u.signingIn(ctx, func() error { return d.Connect(ctx, server) }); err != nil {
		return err
	}
	return errors.Join(u.callTools(ctx, given.ToolCalls), u.openTheRest(ctx))
}

// browse is a browser whose user agrees at once.
func browse(address string) error {
	resp, err := http.Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// answer fills in the required fields, and leaves the rest to their defaults.
func answer(_ context.Context, q desk.Question) (desk.Answer, error) {
	content := "{}"
	if form := catalog.WithSchema(q.SchemaJSON); q.Kind == "form" {
		if problems, _ := form.Validate([]byte(content)); len(problems) > 0 {
			content = form.Example()
		}
	}
	return desk.Answer{Action: "accept", Content: content}, nil
}

type user struct {
	*desk.Desk
	signedIn int
}

func (u *user) signingIn(ctx context.Context, do func() error) error {
	err := do()
	for fault.Is(err, fault.SignInNeeded) && u.signedIn < signIns {
		u.signedIn++
		if err = u.SignIn(ctx, "", server); err == nil {
			err = do()
		}
	}
	return err
}

// callTools makes the calls that the suite names, or else one to each tool with example arguments.
func (u *user) callTools(ctx context.Context, calls []call) error {
	tools, err := u.AllTools(server)
	if calls == nil {
		for _, tool := range tools {
			example, _ := u.Example(server, tool.Summary.Name)
			// This tool is for handing back another's schema, to show that none of it was lost.
			if subject, err := u.Tool(server, "json_schema_2020_12_tool"); err == nil && tool.Summary.Name == "json_schema_echo" {
				example = `{"schema":` + subject.InputSchemaJSON + "}"
			}
			calls = append(calls, call{tool.Summary.Name, json.RawMessage(example)})
		}
	}
	for _, c := range calls {
		err = errors.Join(err, u.signingIn(ctx, func() error {
			reply, err := u.Send(ctx, desk.Request{Call: desk.Call{
				Server: server, Tool: c.Name, ArgumentsJSON: string(c.Arguments), Confirmed: true, SkipValidation: true,
			}})
			// Several servers of the suite list a tool only to be looked at.
			if reply.Err != nil && reply.Err.Code != fault.RPCError {
				return reply.Err
			}
			return err
		}))
	}
	return err
}

func (u *user) openTheRest(ctx context.Context) error {
	status, err := u.Server(server)
	for _, kind := range status.Offers {
		if kind != catalog.Resources && kind != catalog.Prompts {
			continue
		}
		page, failure := u.Items(ctx, server, kind, "", 0, 10)
		err = errors.Join(err, failure)
		for _, item := range page.Items {
			_, failure := u.Fetch(ctx, desk.Ref{Server: server, Kind: kind, ID: item.ID})
			err = errors.Join(err, failure)
		}
	}
	return err
}
