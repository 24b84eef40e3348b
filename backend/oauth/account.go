// Package oauth gets, keeps and renews the tokens of remote servers, on the SDK's OAuth client.
package oauth

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"time"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// Mark is what is known of a server's OAuth without opening the keyring. It holds no secret.
type Mark struct {
	// File and Server say whose it is.
	File   string `json:"file"`
	Server string `json:"server"`
	// SignedInAt, in Unix milliseconds, is set if the keyring has a grant.
	SignedInAt int64 `json:"signedInAt,omitempty"`
	// Issuer is the authorization server that a registered client was first used with.
	Issuer string `json:"issuer,omitempty"`
	// Challenge is the server's last demand, which the next sign-in answers.
	Challenge challenge `json:"challenge"`
}

// SignedIn reports whether the keyring has a grant.
func (m Mark) SignedIn() bool { return m.SignedInAt != 0 }

// Marks returns the store of all marks, by keyring account, in MCP Desk's folder.
func Marks(dir string) store.State[map[string]Mark] {
	return store.State[map[string]Mark]{Path: filepath.Join(dir, "signins.json"), Version: 1}
}

// grant is the keyring's entry for a sign-in. Its tokens go to Resource alone, and are renewed at TokenURL alone.
type grant struct {
	Issuer       string    `json:"issuer"`
	Resource     string    `json:"resource"`
	TokenURL     string    `json:"tokenUrl"`
	AuthStyle    int       `json:"authStyle"`
	ClientID     string    `json:"clientId"`
	ClientSecret string    `json:"clientSecret,omitempty"`
	Scopes       []string  `json:"scopes,omitempty"`
	AccessToken  string    `json:"accessToken"`
	RefreshToken string    `json:"refreshToken,omitempty"`
	Expiry       time.Time `json:"expiry,omitzero"`
}

// Account is one file's OAuth with one URL.
type Account struct {
	// Entry is expanded.
	Entry *config.Entry
	// File is the servers file's resolved path, and Dir is MCP Desk's folder.
	File, Dir string
	Keyring   *secret.Keyring
	Masker    *secret.Masker
}

// resource is the URL without what could be a secret, which must not reach the authorization server.
func (a Account) resource() *url.URL {
	u, err := url.Parse(a.Entry.URL)
	if err != nil {
		return &url.URL{}
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path, RawPath: u.RawPath}
}

func (a Account) name() string {
	sum := sha256.Sum256([]byte(a.Entry.URL + "\n" + a.Entry.Options.OAuth.ClientID))
	return secret.NewVault(nil, a.File).Account("oauth", fmt.Sprintf("%x", sum[:16]))
}

// Mark returns what is known without the keyring. found is false for a server that has never asked for a sign-in.
func (a Account) Mark() (mark Mark, found bool) {
	marks, _ := Marks(a.Dir).Read() // if it cannot be read, signing in says so
	mark, found = marks[a.name()]
	return mark, found
}

func (a Account) updateMark(change func(*Mark)) error {
	return Marks(a.Dir).Update(func(marks *map[string]Mark) {
		if *marks == nil {
			*marks = map[string]Mark{}
		}
		mark := (*marks)[a.name()]
		mark.File, mark.Server = a.File, a.Entry.Name
		change(&mark)
		(*marks)[a.name()] = mark
	})
}

// load returns nil if there is no grant.
func (a Account) load(ctx context.Context) (*grant, error) {
	text, err := a.Keyring.Get(ctx, a.name())
	var g grant
	if err != nil || json.Unmarshal([]byte(text), &g) != nil {
		return nil, err
	}
	a.hide(&g)
	return &g, nil
}

func (a Account) save(ctx context.Context, g *grant) error {
	a.hide(g)
	text, err := json.Marshal(g)
	if err != nil {
		return err
	}
	// A rotated refresh token exists nowhere else, so it is stored even if its caller has given up.
	return a.Keyring.Set(context.WithoutCancel(ctx), a.name(), string(text))
}

func (a Account) hide(g *grant) {
	for name, value := range map[string]string{
		"oauth-token":         g.AccessToken,
		"oauth-refresh-token": g.RefreshToken,
		"oauth-client-secret": g.ClientSecret,
	} {
		if value != "" {
			a.Masker.Add(name, value, a.Entry.Name)
		}
	}
}

// SignOut forgets the sign-ins to this URL and those made under this server's
// name at other URLs, and reports whether there was one.
func (a Account) SignOut(ctx context.Context) (bool, error) {
	marks, err := Marks(a.Dir).Read()
	signedIn := false
	for name, mark := range marks {
		if err != nil || name != a.name() && (mark.File != a.File || mark.Server != a.Entry.Name) {
			continue
		}
		if mark.SignedIn() {
			signedIn, err = true, a.Keyring.Delete(ctx, name)
		}
		if err == nil {
			err = Marks(a.Dir).Update(func(marks *map[string]Mark) { delete(*marks, name) })
		}
	}
	return signedIn, err
}

func failed(format string, args ...any) *fault.Error {
	return fault.New(fault.SignInFailed, format, args...)
}
