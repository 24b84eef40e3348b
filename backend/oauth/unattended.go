package oauth

import (
	"net/url"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/phrase"
)

// fetchUnattended gets a token with client credentials. It is held in memory, as another can be had at any time.
// Without a challenge, it answers the last one again.
func (t *Tokens) fetchUnattended(c *challenge) error {
	var held []string
	if old := t.grant.Load(); old != nil {
		held = old.Scopes
	}
	if c != nil {
		t.answered = *c
	}
	f, err := t.newFlow(t.ctx, t.answered)
	if err != nil {
		return err
	}
	if err = f.discover(); err == nil {
		f.grant.Scopes = f.scopes(held)
		err = f.run(StepRegistration, f.register)
	}
	if err == nil {
		params := url.Values{"grant_type": {config.ClientCredentials}}
		if len(f.grant.Scopes) > 0 {
			params.Set("scope", strings.Join(f.grant.Scopes, " "))
		}
		err = f.run(StepToken, func() (*phrase.Phrase, error) { return f.getToken(params) })
	}
	f.keepTrail(err)
	if err != nil {
		return err
	}
	t.grant.Store(&f.grant)
	t.minted.Store(&f.grant.AccessToken)
	if mark, _ := t.Mark(); mark.Issuer == "" {
		_, err = t.updateMark(false, func(m *Mark) { m.Issuer = f.grant.Issuer })
	}
	return err
}
