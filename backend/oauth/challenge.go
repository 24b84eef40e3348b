package oauth

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// challenge is what a server's WWW-Authenticate header says.
type challenge struct {
	Metadata string `json:"metadata,omitempty"`
	Scope    string `json:"scope,omitempty"`
	// StepUp marks a token that was valid but lacks that scope.
	StepUp bool `json:"stepUp,omitempty"`
}

func challengeOf(resp *http.Response) challenge {
	var c challenge
	// Without a challenge that can be read, the well-known addresses serve.
	parsed, _ := oauthex.ParseWWWAuthenticate(resp.Header.Values("WWW-Authenticate"))
	for _, p := range parsed {
		if p.Scheme == "bearer" {
			c = challenge{p.Params["resource_metadata"], p.Params["scope"], p.Params["error"] == "insufficient_scope"}
		}
	}
	return c
}

// refusal makes up the exchange that the SDK's handlers start from.
func (a Account) refusal(c challenge) (*http.Request, *http.Response) {
	header := `Bearer realm="mcp"`
	if c.Metadata != "" {
		header += fmt.Sprintf(", resource_metadata=%q", c.Metadata)
	}
	if c.Scope != "" {
		header += fmt.Sprintf(", scope=%q", c.Scope)
	}
	return &http.Request{URL: a.resource()},
		&http.Response{StatusCode: http.StatusUnauthorized, Header: http.Header{"Www-Authenticate": {header}}, Body: http.NoBody}
}

// wanted returns the challenge to answer: the entry's scope replaces the
// server's first wish, and a step up adds to what is held already.
func (a Account) wanted(c challenge, held []string) challenge {
	own := strings.Fields(a.Entry.Options.OAuth.Scope)
	scopes := own
	if c.StepUp || len(own) == 0 {
		scopes = slices.Concat(own, strings.Fields(c.Scope))
	}
	if len(scopes) > 0 {
		scopes = slices.Concat(held, scopes)
	}
	slices.Sort(scopes)
	c.Scope = strings.Join(slices.Compact(scopes), " ")
	return c
}
