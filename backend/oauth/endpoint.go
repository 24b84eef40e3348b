package oauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"mcpdesk/backend/transport"
)

// issuerRefusal is an error that an authorization server has sent.
type issuerRefusal struct {
	// status is zero for one that came back through the browser.
	status            int
	code, description string
}

func (r *issuerRefusal) Error() string {
	if r.code == "" {
		return fmt.Sprint("HTTP ", r.status)
	}
	return strings.TrimSpace(r.code + " " + r.description)
}

// isFinal tells the issuer's own answer from an outage, or from a gateway's page.
func (r *issuerRefusal) isFinal() bool {
	isPassing := slices.Contains([]string{"temporarily_unavailable", "server_error", "slow_down"}, r.code)
	return r.code != "" && !isPassing && !transport.Transient(r.status)
}

// endsGrant reports whether the refresh token is of no more use. The second code is GitHub's.
func (r *issuerRefusal) endsGrant() bool {
	return r.isFinal() && (r.code == "invalid_grant" || r.code == "bad_refresh_token")
}

// requestToken asks a grant's token endpoint, and gives the grant the answer.
func (w *web) requestToken(ctx context.Context, g *grant, params url.Values) error {
	if g.Resource != "" {
		params.Set("resource", g.Resource)
	}
	// Unlike oauth2's own requests, this kind can name the resource, as the protocol demands.
	request := clientcredentials.Config{
		ClientID: g.ClientID, ClientSecret: w.clientSecret(g), TokenURL: g.TokenURL, EndpointParams: params,
	}
	// oauth2 would find the style by sending a code or a refresh token twice, whatever the first answer was.
	styles := []oauth2.AuthStyle{g.AuthStyle}
	if request.ClientSecret == "" {
		styles = []oauth2.AuthStyle{oauth2.AuthStyleInParams}
	} else if g.AuthStyle == oauth2.AuthStyleAutoDetect {
		styles = []oauth2.AuthStyle{oauth2.AuthStyleInHeader, oauth2.AuthStyleInParams}
	}
	var refusal *issuerRefusal
	for _, request.AuthStyle = range styles {
		token, err := request.Token(context.WithValue(ctx, oauth2.HTTPClient, w.client()))
		if err == nil {
			g.AuthStyle = request.AuthStyle
			g.take(token)
			w.hide(g)
			return nil
		}
		refused, isRefused := errors.AsType[*oauth2.RetrieveError](err)
		if !isRefused {
			return err
		}
		refusal = &issuerRefusal{refused.Response.StatusCode, refused.ErrorCode, refused.ErrorDescription}
		if !refusal.mayLackClient() {
			break
		}
	}
	return refusal
}

// mayLackClient reports whether the issuer may not have found the client's id or secret, and so has spent nothing.
func (r *issuerRefusal) mayLackClient() bool {
	return r.status == http.StatusUnauthorized || r.code == "invalid_client" || r.code == "invalid_request"
}

// clientSecret returns that of a grant's client.
func (a Account) clientSecret(g *grant) string {
	if g.ClientID == a.settings().ClientID {
		return cmp.Or(a.settings().ClientSecret, g.ClientSecret)
	}
	return g.ClientSecret
}
