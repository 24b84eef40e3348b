package oauth

import (
	"net/http"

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
			c.Scope, c.StepUp = p.Params["scope"], p.Params["error"] == "insufficient_scope"
		}
		if address := p.Params["resource_metadata"]; address != "" && (c.Metadata == "" || p.Scheme == "bearer") {
			c.Metadata = address
		}
	}
	return c
}
