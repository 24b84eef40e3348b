package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth/extauth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/store"
)

// early is how long before its end a token is renewed.
const early = 10 * time.Second

// Tokens is a connection's [transport.Authorizer]. It never opens a browser.
type Tokens struct {
	Account
	// turn is held while the fields below are used.
	turn   chan struct{}
	stored bool
	grant  *grant
	// last is the challenge that client credentials last answered.
	last challenge
}

// Tokens returns the account's authorizer. Without keyring, a stored sign-in is not used.
func (a Account) Tokens(keyring bool) *Tokens {
	mark, _ := a.Mark()
	return &Tokens{Account: a, turn: make(chan struct{}, 1), stored: keyring && mark.SignedIn()}
}

func (t *Tokens) lock(ctx context.Context) (unlock func(), err error) {
	select {
	case t.turn <- struct{}{}:
		return func() { <-t.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *Tokens) unattended() bool { return t.Entry.Options.OAuth.Grant == config.ClientCredentials }

// Token implements [transport.Authorizer].
func (t *Tokens) Token(ctx context.Context) (string, error) {
	unlock, err := t.lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	if t.grant == nil && t.stored && !t.unattended() {
		t.grant, err = t.load(ctx)
		if err != nil {
			return "", err
		}
		t.stored = t.grant != nil
	}
	if t.grant == nil {
		return "", nil
	}
	if !t.grant.Expiry.IsZero() && time.Until(t.grant.Expiry) < early {
		// If this fails, the old token goes out, and the server's refusal says what is next.
		_, _ = t.renew(ctx, t.last)
	}
	return t.grant.AccessToken, nil
}

// Refused implements [transport.Authorizer].
func (t *Tokens) Refused(ctx context.Context, token string, resp *http.Response, renew bool) (bool, error) {
	c := challengeOf(resp)
	if resp.StatusCode == http.StatusForbidden && !c.StepUp {
		return false, nil
	}
	unlock, err := t.lock(ctx)
	if err != nil {
		return false, err
	}
	defer unlock()
	switch {
	case renew && t.grant != nil && t.grant.AccessToken != token:
		return true, nil
	case renew && (t.unattended() || t.grant != nil):
		if better, err := t.renew(ctx, c); better || err != nil {
			return better, err
		}
	}
	hasOwnKey := slices.ContainsFunc(t.Entry.Headers, func(h config.Pair) bool { return secret.HoldsCredential(h.Key, h.Value) })
	if t.unattended() || hasOwnKey && t.grant == nil && c.Metadata == "" {
		return false, nil
	}
	if mark, found := t.Mark(); !found || mark.Challenge != c {
		_ = t.updateMark(func(m *Mark) { m.Challenge = c }) // signing in works without it, from the well-known addresses
	}
	switch {
	case c.StepUp:
		scope := cmp.Or(c.Scope, "it does not say which")
		return false, fault.New(fault.SignInNeeded, "the server wants more rights for this (%s), so nothing was run", scope).
			WithHint(hintGrantScopes())
	case t.grant != nil:
		return false, fault.New(fault.SignInNeeded, "the sign-in has run out (HTTP 401)").WithHint(hintSignInAgain())
	}
	return false, fault.New(fault.SignInNeeded, "the server wants a sign-in or a key (HTTP 401)")
}

// renew reports whether it got another token.
func (t *Tokens) renew(ctx context.Context, c challenge) (bool, error) {
	if t.unattended() {
		err := t.fetchUnattended(ctx, c)
		return err == nil, err
	}
	// A refresh token may work only once, so one process at a time uses it, and the others take its result.
	unlock, err := store.Lock(filepath.Join(t.Dir, "locks"), t.name())
	if err != nil {
		return false, err
	}
	defer unlock()
	g, err := t.load(ctx)
	switch {
	case g == nil:
		return false, err
	case g.AccessToken != t.grant.AccessToken:
		t.grant = g
		return true, nil
	case g.RefreshToken == "" || c.StepUp:
		return false, nil
	}
	w, err := t.web(ctx)
	if err != nil {
		return false, err
	}
	client := w.client()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	// Unlike oauth2's own refresh, this request can name the resource, as the protocol demands.
	request := clientcredentials.Config{
		ClientID: g.ClientID, ClientSecret: cmp.Or(t.Entry.Options.OAuth.ClientSecret, g.ClientSecret),
		TokenURL: g.TokenURL, AuthStyle: oauth2.AuthStyle(g.AuthStyle),
		EndpointParams: url.Values{"grant_type": {"refresh_token"}, "refresh_token": {g.RefreshToken}, "resource": {g.Resource}},
	}
	token, err := request.Token(context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, client))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.Response.StatusCode/100 == 4 &&
		refusal.Response.StatusCode != http.StatusTooManyRequests {
		return false, nil
	} else if err != nil {
		return false, fault.New(fault.Network, "cannot renew the sign-in: %v", err).WithHint(hintAwaitAuthority())
	}
	g.AccessToken, g.RefreshToken, g.Expiry = token.AccessToken, cmp.Or(token.RefreshToken, g.RefreshToken), token.Expiry
	t.grant = g
	return true, t.save(ctx, g)
}

// fetchUnattended gets a token with client credentials. It is held in memory, as another can be had at any time.
func (t *Tokens) fetchUnattended(ctx context.Context, c challenge) error {
	w, err := t.web(ctx)
	if err != nil {
		return err
	}
	settings := &extauth.ClientCredentialsHandlerConfig{Credentials: t.registered(), HTTPClient: w.client()}
	handler, err := extauth.NewClientCredentialsHandler(settings)
	if err != nil {
		return failed("%w", err)
	}
	t.last = t.wanted(c, strings.Fields(t.last.Scope))
	req, resp := t.refusal(t.last) //nolint:bodyclose // it has none
	if err := handler.Authorize(ctx, req, resp); err != nil {
		return failed("cannot get a token for the client: %v", err).WithHint(hintCheckClientID())
	}
	source, _ := handler.TokenSource(ctx) // it never fails
	token, err := source.Token()
	if err != nil {
		return failed("cannot get a token for the client: %v", err)
	}
	t.grant = &grant{AccessToken: token.AccessToken, Expiry: token.Expiry}
	t.hide(t.grant)
	if mark, _ := t.Mark(); mark.Issuer == "" {
		return t.updateMark(func(m *Mark) { m.Issuer = w.lastIssuer() })
	}
	return nil
}

// registered returns the entry's client, bound to its issuer, or nil.
func (a Account) registered() *oauthex.ClientCredentials {
	settings := a.Entry.Options.OAuth
	if settings.ClientID == "" {
		return nil
	}
	mark, _ := a.Mark()
	client := &oauthex.ClientCredentials{ClientID: settings.ClientID, Issuer: cmp.Or(settings.Issuer, mark.Issuer)}
	if settings.ClientSecret != "" {
		client.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: settings.ClientSecret}
	}
	return client
}
