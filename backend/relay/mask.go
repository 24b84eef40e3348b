package relay

import (
	"bytes"
	"encoding/base64"
	"slices"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/transport"
)

// forClient returns JSON as it may leave the launcher: on one line, and without the secrets that the server was given.
// All that the client is sent passes here.
func (r *relay) forClient(json []byte) []byte {
	secrets := r.gate.Masker.GivenTo(r.name)
	if !secrets.Empty() {
		for _, key := range []string{`"blob"`, `"data"`} {
			json = maskEncoded(secrets, json, []byte(key))
		}
		json = secrets.JSON(json)
	}
	return transport.OneLine(json)
}

// maskEncoded masks inside the Base64 values of a key, so that they stay Base64.
func maskEncoded(secrets secret.Selection, json, key []byte) []byte {
	for at := 0; ; {
		found := bytes.Index(json[at:], key)
		if found < 0 {
			return json
		}
		at += found + len(key)
		rest, isKey := bytes.CutPrefix(bytes.TrimSpace(json[at:]), []byte(":"))
		rest = bytes.TrimSpace(rest)
		if !isKey || !bytes.HasPrefix(rest, []byte(`"`)) {
			continue
		}
		start := len(json) - len(rest)
		at = jsonc.StringEnd(json, start)
		content, err := base64.StdEncoding.DecodeString(gjson.ParseBytes(json[start:at]).Str)
		if err != nil {
			continue
		}
		if masked := secrets.Text(string(content)); masked != string(content) {
			encoded := []byte(jsonc.Quote(base64.StdEncoding.EncodeToString([]byte(masked))))
			json = slices.Concat(json[:start], encoded, json[at:])
			at = start + len(encoded)
		}
	}
}
