package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"mcpdesk/backend/fault"
)

// patience is how long a person has to sign in.
const patience = 5 * time.Minute

// SignIn lets a person grant access in a browser, which visit opens, and stores the grant.
func (a Account) SignIn(ctx context.Context, visit func(address string) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, failed("nobody signed in within 5 minutes").WithHint(hintTryAgain()))
	defer cancel()
	// Asking first spares the person a sign-in that could not be stored.
	old, err := a.load(ctx)
	if err != nil {
		return err
	}
	w, err := a.web(ctx)
	if err != nil {
		return err
	}
	back, err := listen(a.Entry.Options.OAuth.RedirectURI)
	if err != nil {
		return err
	}
	defer back.close()

	g := &grant{}
	settings := a.handlerConfig(back.address)
	settings.Client = w.client()
	fetchCode := func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
		page, err := url.Parse(args.URL)
		if err != nil || page.Scheme != "https" && page.Scheme != "http" {
			return nil, failed("the server's sign-in page is not a web address")
		}
		g.Resource = page.Query().Get("resource")
		return back.await(ctx, page.Query().Get("state"), func() error { return visit(args.URL) })
	}
	settings.AuthorizationCodeFetcher = fetchCode
	settings.NewTokenSource = func(_ context.Context, c *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
		g.TokenURL, g.AuthStyle, g.ClientID, g.Scopes = c.Endpoint.TokenURL, int(c.Endpoint.AuthStyle), c.ClientID, c.Scopes
		// A registered client's secret stays where the user keeps it.
		if c.ClientSecret != a.Entry.Options.OAuth.ClientSecret {
			g.ClientSecret = c.ClientSecret
		}
		if granted, ok := token.Extra("scope").(string); ok && granted != "" {
			g.Scopes = strings.Fields(granted)
		}
		g.AccessToken, g.RefreshToken, g.Expiry = token.AccessToken, token.RefreshToken, token.Expiry
		return oauth2.StaticTokenSource(token), nil
	}
	handler, err := auth.NewAuthorizationCodeHandler(settings)
	if err != nil {
		return fault.New(fault.EntryInvalid, "mcpdesk.oauth is not valid: %w", err)
	}
	mark, _ := a.Mark()
	var held []string
	if old != nil && mark.Challenge.StepUp {
		held = old.Scopes
	}
	req, resp := a.refusal(a.wanted(mark.Challenge, held)) //nolint:bodyclose // it has none
	if err := handler.Authorize(ctx, req, resp); err != nil {
		return explain(cmp.Or(context.Cause(ctx), err), w.lastIssuer())
	}
	g.Issuer = w.lastIssuer()
	if err := a.save(ctx, g); err != nil {
		return err
	}
	return a.updateMark(func(m *Mark) { m.SignedInAt, m.Issuer = time.Now().UnixMilli(), g.Issuer })
}

func (a Account) handlerConfig(redirect string) *auth.AuthorizationCodeHandlerConfig {
	settings := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: redirect, RequestRefreshToken: true, AcceptUnadvertisedIss: true, PreregisteredClient: a.registered(),
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName: "MCP Desk", RedirectURIs: []string{redirect}, TokenEndpointAuthMethod: "none",
			GrantTypes: []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
		}},
	}
	if document := a.Entry.Options.OAuth.ClientMetadataURL; document != "" {
		settings.ClientIDMetadataDocumentConfig = &auth.ClientIDMetadataDocumentConfig{URL: document}
	}
	return settings
}

func explain(err error, issuer string) error {
	if _, known := errors.AsType[*fault.Error](err); known || errors.Is(err, context.Canceled) {
		return fault.From(err)
	}
	switch text := err.Error(); {
	case issuer == "" && strings.Contains(text, "register"):
		return failed("the server does not offer a sign-in: it has no OAuth metadata, and registering a client failed").
			WithHint(hintWantsKey())
	case strings.Contains(text, "no configured client registration"):
		return failed("%s does not let clients register themselves", issuer).
			WithHint(hintRegisterClient())
	case strings.Contains(text, "pre-registered credentials issuer"):
		return failed("%v", err).WithHint(hintIssuerMoved())
	}
	return failed("signing in failed: %v", err)
}
