package oauth

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"time"

	"golang.org/x/oauth2"
)

// SignedOut is what signing out did.
type SignedOut struct {
	// WasSignedIn says that there were tokens, and Revoked that their issuer has ended them too.
	WasSignedIn bool `json:"wasSignedIn"`
	Revoked     bool `json:"revoked"`
	// NotRevoked is why an issuer that may offer that has not ended them.
	NotRevoked string `json:"notRevoked,omitempty"`
}

// SignOut deletes the sign-ins that were made under this server's name, at any URL, and has their issuers revoke them.
func (a Account) SignOut(ctx context.Context) (done SignedOut, _ error) {
	marks, err := MarkFile(a.Home).Read()
	if err != nil {
		return done, err
	}
	own := a.find(marks)
	for key, mark := range marks {
		switch {
		case mark.File == a.File && mark.Server == a.Entry.Name:
			err = a.end(ctx, key, mark, key == own, &done)
		case key == own:
			done.WasSignedIn = done.WasSignedIn || mark.SignedIn()
			err = a.updateKnown(key, func(m *Mark) { *m = m.without(a.Entry.Name) })
		}
		if err != nil {
			return done, err
		}
	}
	return done, nil
}

// end deletes one sign-in. isCurrent says that it is for the entry's present URL and client.
func (a Account) end(ctx context.Context, key string, mark Mark, isCurrent bool, done *SignedOut) error {
	g, err := a.delete(ctx, key, mark)
	if g == nil || err != nil {
		return err
	}
	done.WasSignedIn = true
	if !isCurrent {
		former := *a.Entry
		former.URL, former.Options.OAuth.ClientSecret = g.Resource, ""
		a.Entry = &former
	}
	isOffered, err := a.revoke(ctx, g)
	if err != nil {
		done.NotRevoked = err.Error()
	}
	done.Revoked = isOffered && done.NotRevoked == ""
	return nil
}

// delete removes a mark with its grant, which it returns if there was one.
func (a Account) delete(ctx context.Context, key string, mark Mark) (g *grant, _ error) {
	unlock, err := a.lock(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if mark.SignedIn() {
		if g, err = a.load(ctx, key); err != nil {
			return nil, err
		}
		if err := a.Keyring.Delete(ctx, key); err != nil {
			return nil, err
		}
	}
	_ = os.Remove(a.trailFile(key).Path) // there may be none
	return g, MarkFile(a.Home).Update(func(marks *Marks) { delete(*marks, key) })
}

// revokeTimeout keeps an issuer that is down from holding up a sign-out.
const revokeTimeout = 10 * time.Second

// revoke ends a grant's tokens at their issuer, as RFC 7009 says. It reports whether the issuer offers that.
func (a Account) revoke(ctx context.Context, g *grant) (isOffered bool, _ error) {
	ctx, cancel := context.WithTimeout(ctx, revokeTimeout)
	defer cancel()
	w, err := a.web("revocation")
	if err != nil {
		return false, err
	}
	if g.RevokeURL == "" && g.Issuer != "" {
		// The issuer may have begun to offer it since, and grants of version 1 do not say.
		if now, _ := w.readIssuer(ctx, g.Issuer, g.Issuer); now.tokenURL == g.TokenURL {
			g.RevokeURL = now.revokeURL
		}
	}
	if g.RevokeURL == "" {
		return false, nil
	}
	if g.RefreshToken == "" {
		return true, w.revokeToken(ctx, g, "access_token", g.AccessToken)
	}
	err = w.revokeToken(ctx, g, "refresh_token", g.RefreshToken)
	// An issuer need not be able to revoke this kind, which runs out soon in any case.
	_ = w.revokeToken(ctx, g, "access_token", g.AccessToken)
	return true, err
}

func (w *web) revokeToken(ctx context.Context, g *grant, kind, token string) error {
	form := url.Values{"token": {token}, "token_type_hint": {kind}}
	request := http.Request{Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}}
	switch clientSecret := w.clientSecret(g); {
	case clientSecret == "":
		form.Set("client_id", g.ClientID)
	case g.AuthStyle == oauth2.AuthStyleInParams:
		form.Set("client_id", g.ClientID)
		form.Set("client_secret", clientSecret)
	default:
		request.SetBasicAuth(url.QueryEscape(g.ClientID), url.QueryEscape(clientSecret))
	}
	status, reply, err := w.send(ctx, g.RevokeURL, form.Encode(), request.Header)
	if err == nil && status/100 != 2 {
		return &issuerRefusal{status, reply.Get("error").Str, reply.Get("error_description").Str}
	}
	return err
}
