// Command driver plays a user of MCP Desk for the official conformance suite. It writes a servers file for
// the URL that it is given, and works through the desk or, with the argument "launcher", as a client of the launcher.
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
	"mcpdesk/backend/config"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

const (
	server = "suite"
	// signIns is how often this user signs in before giving up.
	signIns = 2
)

// scenario is what the suite says of the test.
type scenario struct {
	ClientID     string     `json:"client_id"`
	ClientSecret string     `json:"client_secret"`
	ToolCalls    []toolCall `json:"toolCalls"`
}

// browse is a browser whose user agrees at once.
func browse(address string) error {
	resp, err := http.Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

type toolCall struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

// way is how the user reaches the server.
type way interface {
	connect(ctx context.Context) error
	tools(ctx context.Context) (*catalog.Tools, error)
	call(ctx context.Context, c toolCall) error
	// openTheRest reads the resources and gets the prompts.
	openTheRest(ctx context.Context) error
}

func main() {
	if err := run(context.Background(), os.Args[len(os.Args)-1], os.Args[1] == "launcher"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, url string, throughLauncher bool) (err error) {
	var given scenario
	if err := json.Unmarshal([]byte(cmp.Or(os.Getenv("MCP_CONFORMANCE_CONTEXT"), "{}")), &given); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "driver")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	home := store.Home(dir)
	if err := os.WriteFile(config.UserFile(home), serversFile(url, given), 0o600); err != nil {
		return err
	}
	opts := options(home)
	opts.Visit, opts.Ask = browse, answer
	if !throughLauncher {
		opts.Notify = func(...string) {}
	}
	u := user{Desk: desk.Open(opts)}
	defer func() { err = errors.Join(err, u.Close()) }()
	u.way = deskWay{u.Desk}
	if throughLauncher {
		client := &launcherWay{home: home}
		defer client.close()
		u.way = client
	}
	if err := u.signingIn(ctx, func() error { return u.connect(ctx) }); err != nil {
		return err
	}
	return errors.Join(u.callTools(ctx, given.ToolCalls), u.openTheRest(ctx))
}

func options(home store.Home) desk.Options {
	return desk.Options{Path: config.UserFile(home), Home: home, Keyring: secret.NewKeyring(secret.System{}, 20*time.Second)}
}

func serversFile(url string, given scenario) []byte {
	oauth := map[string]string{
		"clientMetadataUrl": "https://conformance-test.local/client-metadata.json",
		"clientId":          given.ClientID, "clientSecret": given.ClientSecret,
	}
	if strings.Contains(os.Getenv("MCP_CONFORMANCE_SCENARIO"), "client-credentials") && given.ClientSecret != "" {
		oauth["grant"] = "client_credentials"
	}
	entry := map[string]any{"type": "http", "url": url, "mcpdesk": map[string]any{"oauth": oauth}}
	return jsonc.Encode(map[string]any{"mcpServers": map[string]any{server: entry}})
}

// fillIn answers a form with its required fields, and leaves the rest to their defaults.
func fillIn(schema string) string {
	form := catalog.WithSchema(schema)
	if problems, _ := form.Validate([]byte("{}")); len(problems) > 0 {
		return form.Example()
	}
	return "{}"
}

type user struct {
	*desk.Desk
	way
	signedIn int
}

func (u *user) signingIn(ctx context.Context, do func() error) error {
	err := do()
	for fault.Is(err, fault.SignInNeeded) && u.signedIn < signIns {
		u.signedIn++
		if err = u.Servers.SignIns.SignIn(ctx, server); err == nil {
			err = do()
		}
	}
	return err
}

// callTools makes the calls that the suite names, or else one to each tool with example arguments.
func (u *user) callTools(ctx context.Context, calls []toolCall) error {
	var tools *catalog.Tools
	err := u.signingIn(ctx, func() (err error) {
		tools, err = u.tools(ctx)
		return err
	})
	if err == nil && calls == nil {
		calls = exampleCalls(tools)
	}
	for _, c := range calls {
		err = errors.Join(err, u.signingIn(ctx, func() error { return u.call(ctx, c) }))
	}
	return err
}

func exampleCalls(tools *catalog.Tools) (calls []toolCall) {
	for _, tool := range tools.All {
		example := tool.Example()
		// This tool is for handing back another's schema, to show that none of it was lost.
		if subject := tools.Lookup("json_schema_2020_12_tool"); subject != nil && tool.Name == "json_schema_echo" {
			example = `{"schema":` + subject.InputSchema + "}"
		}
		calls = append(calls, toolCall{tool.Name, json.RawMessage(example)})
	}
	return calls
}
