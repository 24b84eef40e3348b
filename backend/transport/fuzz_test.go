package transport

import (
	"bytes"
	"encoding/json"
	"testing"
)

// Whatever a server prints, only messages come out, and a message after it is never lost.
func FuzzStdout(f *testing.F) {
	for _, seed := range []string{
		`working...`, `{"level":"info","id":1}`, `[{"jsonrpc":"2.0","id":1,"result":{"n":NaN}},1]`,
		"\x1b[1m\ufeff", "{\"jsonrpc\":\"2.0\" \"id\":{\n}", `{"jsonrpc":"2.0","id":"1","error":{"code":1.5}}`,
		`{"jsonrpc":"2.0","id":2,"method":"elicitation/create","params":{"requestedSchema":7}}`,
		`{"jsonrpc":"2.0","id":1,"result":{"tools":[null,{"name":"a"}]}}`,
	} {
		f.Add([]byte(seed))
	}
	const message = `{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`
	f.Fuzz(func(t *testing.T, line []byte) {
		for _, method := range []string{"tools/call", "tools/list", "initialize", "server/discover"} {
			s := &stdio{Link: &Link{pending: map[string]*request{}}}
			s.sending(t.Context(), []byte(`{"jsonrpc":"2.0","id":1,"method":"`+method+`"}`))
			for _, got := range s.sift(bytes.Clone(line)) {
				if !json.Valid(got) {
					t.Fatalf("the SDK is given %s", got)
				}
			}
		}
		var relayed [][]byte
		s := &stdio{Link: &Link{}}
		s.spec.Hear = func(_ *Link, message Event) bool {
			relayed = append(relayed, OneLine([]byte(message.Text)))
			return true
		}
		s.sift(bytes.Clone(line))
		for _, got := range relayed {
			if !json.Valid(got) || bytes.ContainsAny(got, "\r\n") {
				t.Fatalf("a client is given %q", got)
			}
		}
		relayed = nil
		if !bytes.ContainsAny(line, "{[") {
			if s.sift(append(line, message...)); len(relayed) != 1 || string(relayed[0]) != message {
				t.Fatalf("after it, the message came out as %q", relayed)
			}
		}
	})
}
