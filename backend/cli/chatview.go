package cli

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/chat"
	"mcpdesk/backend/display"
)

// chatView prints a conversation as it grows.
type chatView struct {
	*cli
	id string

	mu  sync.Mutex
	err error
	// step is the one being printed. Of it, so many bytes of text and notes are out, and its figures if summed is set.
	step, text, notes int
	summed            bool
	ended             map[int]bool
}

func (v *chatView) update() {
	v.mu.Lock()
	defer v.mu.Unlock()
	// Nothing is printed into an open question. Its answer brings another change.
	if !v.answering.TryLock() {
		return
	}
	defer v.answering.Unlock()
	conversation, _ := v.desk.Conversation(v.id, v.step) // a running one is in memory
	for _, step := range conversation.Steps {
		if v.printStep(step); step.State == "done" {
			v.step, v.text, v.notes, v.summed, v.ended = v.step+1, 0, 0, false, nil
		}
	}
}

func (v *chatView) printStep(step chat.Step) {
	whole := step.State == "calling" || step.State == "done"
	if v.text == 0 {
		v.printNotes(step)
	}
	if !v.json && !v.summed {
		v.printText(step.Text, whole)
	}
	if !whole {
		return
	}
	if v.printNotes(step); !v.summed && step.Error == nil {
		v.remark("step %d: %s", v.step+1, figures(step))
	}
	if !v.summed {
		v.summed, v.ended = true, map[int]bool{}
	}
	for i, call := range step.Calls {
		if call.State == chat.Asking || call.State == chat.Running || v.ended[i] {
			continue
		}
		v.ended[i] = true
		outcome := call.State
		if call.DurationMs > 0 {
			outcome += fmt.Sprintf(" in %.1f ms", call.DurationMs)
		}
		if call.Cut {
			outcome += ", cut"
		}
		if call.State == chat.Declined && !v.interactive {
			outcome += " (--yes runs it)"
		}
		v.remark("  > %s %s\n    %s: %s", cmp.Or(strings.TrimSpace(call.Server+" "+call.Tool), call.Name), brief(cmp.Or(call.EditedJSON, call.ArgumentsJSON)), outcome, brief(strings.TrimPrefix(call.Result, "Error: ")))
	}
}

func (v *chatView) printNotes(step chat.Step) {
	v.warn(step.Notes[v.notes:]...)
	v.notes = len(step.Notes)
}

// printText holds back the word that is still arriving, so that it is masked whole.
func (v *chatView) printText(text string, whole bool) {
	if !whole {
		text = text[:strings.LastIndexAny(text, " \n")+1]
	} else if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	fresh := text[min(v.text, len(text)):]
	if v.text += len(fresh); v.toTerminal {
		fresh = display.Printable(fresh)
	}
	v.err = cmp.Or(v.err, v.write(fresh))
}

func figures(step chat.Step) string {
	text := fmt.Sprintf("%.0f ms, %d tokens in and %d out", step.DurationMs, step.InputTokens, step.OutputTokens)
	if step.Estimated {
		text += " (estimated)"
	}
	if offer := step.Offer; offer.Searching {
		text += fmt.Sprintf("; a search tool and %d of %d tools offered", offer.Sent-1, offer.Available)
		if saved := offer.AvailableTokens - offer.SentTokens; saved > 0 {
			text += fmt.Sprintf(", which saves about %d tokens", saved)
		}
		return text
	}
	return text + fmt.Sprintf("; %s offered (about %d tokens)", plural(step.Offer.Sent, "tool"), step.Offer.SentTokens)
}

func brief(text string) string {
	runes := []rune(catalog.Reveal(strings.Join(strings.Fields(text[:min(len(text), 2000)]), " ")))
	if len(runes) > 200 {
		return string(runes[:200]) + "…"
	}
	return cmp.Or(string(runes), "(empty)")
}
