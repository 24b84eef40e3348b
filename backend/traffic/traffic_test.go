package traffic

import (
	"fmt"
	"strings"
	"testing"

	"mcpdesk/backend/secret"
	"mcpdesk/backend/transport"
)

func TestTheLogKeepsABurstAndIsBounded(t *testing.T) {
	log := New(&secret.Masker{})
	for i := range maxEvents + 5 {
		log.Add("s", transport.Event{Kind: transport.Stderr, Text: fmt.Sprint("line ", i)})
	}
	if page := log.Page(Filter{}, 0, 1); page.Matched != maxEvents || page.Rows[0].Summary != "line 5" {
		t.Error(page)
	}
	large := `"` + strings.Repeat("x", maxBytes/2-2) + `"`
	for range 3 {
		log.Add("s", transport.Event{Kind: transport.Received, Text: large})
	}
	if page := log.Page(Filter{}, 0, 5); page.Matched != 2 || page.Rows[0].Summary != "50.3 MB" {
		t.Error(page)
	}
}

func TestASecretIsNeitherShownNorFound(t *testing.T) {
	masker := &secret.Masker{}
	log := New(masker)
	text := strings.Repeat("x", summaryLength-10) + "planted-secret-value"
	message := `{"params":{"level":"error","data":"` + text + `"}}`
	log.Add("s", transport.Event{Kind: transport.Received, Method: "notifications/message", Text: message})
	log.Add("s", transport.Event{Kind: transport.Sent, Method: "ping", Text: "{}"})
	masker.AddInput("k", "planted-secret-value")
	page := log.Page(Filter{}, 0, 5)
	detail, _ := log.Shown(1)
	if shown := fmt.Sprint(page, detail); page.Matched != 1 || page.Rows[0].Level != "error" || strings.Contains(shown, "plant") {
		t.Error(shown)
	}
	if log.Page(Filter{Text: "planted"}, 0, 5).Matched != 0 || log.Page(Filter{Probes: true}, 0, 5).Matched != 2 {
		t.Error("the filter sees more, or less, than is shown")
	}
}

func TestARequestThatIsFoundBringsItsReply(t *testing.T) {
	log := New(&secret.Masker{})
	// The id is the same, as on two connections.
	for _, tool := range []string{"brew", "pour"} {
		request := `{"params":{"name":"` + tool + `"}}`
		log.Add("s", transport.Event{Kind: transport.Sent, Method: "tools/call", ID: "1", Text: request})
		log.Add("s", transport.Event{Kind: transport.Received, Method: "tools/call", ID: "1", Reply: true, Text: `{"result":{}}`})
	}
	if page := log.Page(Filter{Text: "brew"}, 0, 5); page.Matched != 2 || page.Rows[1].Seq != 2 {
		t.Errorf("want the first request with its reply, got %v", page.Rows)
	}
}
