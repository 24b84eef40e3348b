package desk

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/chat"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/mcptest"
)

// talk starts a turn, whose end comes on the channel.
func (s *scene) talk(url, prompt string) <-chan error {
	ended, d := make(chan error, 1), s.Desk
	go func() {
		ended <- d.Chat(s.t.Context(), Chat{"c", prompt, chat.Settings{BaseURL: url + "/v1", Model: "scripted", Servers: []string{"a"}}}, Attendant{})
	}()
	return ended
}

func (s *scene) callsAre(step int, want string) {
	s.t.Helper()
	mcptest.Eventually(s.t, "the calls are "+want, func() bool {
		var states []string
		c, _ := s.Conversation("c", step)
		for _, step := range window(c.Steps, 0, 1) {
			for _, call := range step.Calls {
				states = append(states, call.State)
			}
		}
		return strings.Join(states, " ") == want
	})
}

func TestCallsAskAndStopCancelsThem(t *testing.T) {
	s := newScene(t)
	s.outside(servers(s.entry("a", "${input:k}")))
	s.set("k", "from-keyring")
	s.ok(s.Connect(t.Context(), "a"))
	model := &mcptest.Model{Script: []mcptest.Say{
		{Calls: []string{`a__write {"n":1}`, "a__erase {}", "a__echo {}"}},
		{Calls: []string{"a__hang {}", "a__hang {}", "a__write {}"}},
		{Text: "Thinking", Then: "hang"},
		{Text: "Done."},
	}}
	url := listen(t, model)
	ended := s.talk(url, "Go.")
	s.callsAre(0, "asking asking success")
	s.refused(<-s.talk(url, "Twice."), fault.Usage)
	s.refused(s.Decide("c", 0, 0, chat.Decision{Run: true, ArgumentsJSON: "{"}), fault.Usage)
	s.ok(s.Decide("c", 0, 0, chat.Decision{Run: true, ArgumentsJSON: `{"n": 9007199254740993, "k": "from-keyring"}`}))
	s.ok(s.Decide("c", 0, 1, chat.Decision{}))
	s.callsAre(1, "asking asking asking")
	s.ok(s.Decide("c", 1, 0, chat.Decision{Run: true}))
	s.ok(s.Decide("c", 1, 1, chat.Decision{Run: true}))
	mcptest.Eventually(t, "both run at once", func() bool { return s.log.Calls("hang") == 2 })
	s.Cancel("c")
	s.refused(<-ended, fault.Cancelled)
	mcptest.Eventually(t, "the server is told", func() bool { return s.log.Count("notifications/cancelled") == 2 })

	// Quitting in the middle of a reply loses nothing before it.
	ended = s.talk(url, "")
	mcptest.Eventually(t, "the reply streams", func() bool {
		c, _ := s.Conversation("c", 2)
		return len(c.Steps) > 0 && c.Steps[0].Text == "Thinking"
	})
	s.ok(s.Close())
	s.refused(<-ended, fault.Cancelled)
	s.open(s.opts.Path)
	s.ok(<-s.talk(url, "Again."))
	last := model.Requests()[3]
	results := gjson.Get(last, `messages.#(role=="tool")#.content`).Array()
	const edited = `{"n":9007199254740993,"k":"${input:k}"}`
	if len(results) != 6 || results[0].Str != "[The user changed the arguments to "+edited+"]\n"+edited || !strings.Contains(results[1].Str, "declined") || !strings.Contains(results[3].Str, "stopped") {
		t.Error(results)
	}
	run, err := s.Received("c", 3)
	shown, _ := s.RunText(run.ID, 0)
	got := fmt.Sprint(s.log.Calls("write"), s.log.Calls("erase"), len(s.log.PIDs()), " ", *s.runsOf("write")[0].ConversationID)
	if s.ok(err); shown != last || got != "1 0 2 c" || mcptest.FilesWith(t, s.root, "from-keyring") != nil {
		t.Error(got, shown)
	}
	s.ok(s.DeleteConversation("c"))
	if all, _ := s.Conversations(); len(all) != 0 || mcptest.FilesWith(t, s.root, "Again.") != nil {
		t.Error(all)
	}
}

func TestAKeyGoesOnlyToItsEndpoint(t *testing.T) {
	s := newScene(t)
	keyed, open := listen(t, &mcptest.Model{Key: "model-key-1"})+"/v1", listen(t, &mcptest.Model{})+"/v1"
	s.ok(s.SetModelKey(t.Context(), ModelKey{BaseURL: keyed + "/", Key: " Bearer model-key-1\r\n"}))
	for _, url := range []string{keyed, open} {
		_, err := s.Models(t.Context(), url)
		s.ok(err)
	}
	s.refused(s.Chat(t.Context(), Chat{"c", "Hello.", chat.Settings{BaseURL: open}}, Attendant{}), fault.Usage)
	if mcptest.FilesWith(t, s.root, "model-key-1") != nil {
		t.Error("the key is on disk")
	}
}
