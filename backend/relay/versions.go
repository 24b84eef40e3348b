package relay

import (
	"cmp"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// legacyVersions are those that begin with initialize.
var legacyVersions = []string{"2024-11-05", "2025-03-26", "2025-06-18", session.LastLegacy}

// unsupportedVersion tells a client of a later version which one to use.
func unsupportedVersion(requested string) answer {
	refusal := ownError(mcp.CodeUnsupportedProtocolVersion, "this protocol version is not known")
	data := mcp.UnsupportedProtocolVersionData{Supported: []string{transport.FirstModern}, Requested: requested}
	refusal.json = jsonc.With(refusal.json, "data", string(jsonc.Encode(data)))
	return refusal
}

// withKnownVersions returns a result of server/discover without the versions that the session does not speak.
func withKnownVersions(discovered string) string {
	supported := gjson.Get(discovered, "supportedVersions").Array()
	known := []string{}
	for _, version := range supported {
		if version.Str <= transport.FirstModern {
			known = append(known, version.Str)
		}
	}
	if len(known) == len(supported) {
		return discovered
	}
	return jsonc.With(discovered, "supportedVersions", string(jsonc.Encode(known)))
}

// initializeResult returns what a server said of itself, for a client that asked for a version.
// name stands in for the server's own if it gave none.
func initializeResult(server session.Info, asked, name string) string {
	isKnown := slices.Contains(legacyVersions, asked)
	if !server.Modern() {
		if isKnown && server.ProtocolVersion > asked {
			// A client asks for the newest version that it has, and would leave on hearing a newer one.
			return jsonc.With(server.HandshakeJSON, "protocolVersion", jsonc.Quote(asked))
		}
		return server.HandshakeJSON
	}
	if !isKnown {
		asked = session.LastLegacy
	}
	said := jsonc.With("", "protocolVersion", jsonc.Quote(asked))
	said = jsonc.With(said, "capabilities", jsonc.WithoutKeys(server.CapabilitiesJSON, "tasks"))
	said = jsonc.With(said, "serverInfo", cmp.Or(server.ServerInfoJSON, `{"name":`+jsonc.Quote(name)+`,"version":""}`))
	return withInstructions(said, server)
}

// discoverResult returns what an older server said of itself, for a modern client. Tasks work in another way in each era.
func discoverResult(server session.Info) string {
	said := jsonc.With("", "supportedVersions", "["+jsonc.Quote(transport.FirstModern)+"]")
	said = jsonc.With(said, "capabilities", jsonc.WithoutKeys(server.CapabilitiesJSON, "tasks"))
	if server.ServerInfoJSON != "" {
		said = withMeta(said, mcp.MetaKeyServerInfo, server.ServerInfoJSON)
	}
	return withInstructions(said, server)
}

func withInstructions(said string, server session.Info) string {
	if server.Instructions == "" {
		return said
	}
	return jsonc.With(said, "instructions", jsonc.Quote(server.Instructions))
}
