package desk

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/history"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/result"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/snippet"
)

// handedOutMask is a mask in arguments that the page was given for a tool.
type handedOutMask struct{ server, tool, mask string }

// maskArguments prepares arguments for storing. They need not be valid JSON.
func (d *Desk) maskArguments(raw []byte) history.Arguments {
	masked := d.masker.JSON(raw)
	// Text that is still being typed can hold a secret outside any string.
	if whole := d.Mask(string(masked)); !json.Valid(raw) && whole != string(masked) {
		return history.Arguments{JSON: whole, Masking: history.Lossy}
	}
	stored := history.Arguments{JSON: string(masked)}
	if !bytes.Equal(masked, raw) {
		stored.Masking = history.Lossy
		if back, _ := d.masker.Unmask(masked, func(string) bool { return true }); sameStrings(back, raw) {
			stored.Masking = history.Reversible
		}
	}
	return stored
}

func sameStrings(a, b []byte) bool {
	list := func(raw []byte) (texts []string) {
		jsonc.MapStrings(raw, func(text string) string { texts = append(texts, text); return text })
		return texts
	}
	return slices.Equal(list(a), list(b))
}

// handOut returns stored arguments for the page, and remembers their masks, so that none is sent as text.
func (d *Desk) handOut(server, tool string, stored history.Arguments) string {
	// They can hold a secret that was not known when they were stored.
	again := d.maskArguments([]byte(stored.JSON))
	if masking := max(stored.Masking, again.Masking); masking != history.Literal {
		for _, mask := range secret.MaskPattern.FindAllString(again.JSON, -1) {
			key := handedOutMask{server, tool, mask}
			if _, seen := d.handedOut.LoadOrStore(key, masking); seen && masking == history.Lossy {
				d.handedOut.Store(key, masking)
			}
		}
	}
	return again.JSON
}

// unmask gives the masks that were handed out their values back, and refuses one that has none.
func (d *Desk) unmask(server, tool string, arguments []byte) ([]byte, error) {
	var lossy []string
	restored, unknown := d.masker.Unmask(arguments, func(mask string) bool {
		masking, handedOut := d.handedOut.Load(handedOutMask{server, tool, mask})
		if masking == history.Lossy {
			lossy = append(lossy, mask)
		}
		return handedOut && masking == history.Reversible
	})
	if left := append(lossy, unknown...); len(left) > 0 {
		return restored, fault.New(fault.Usage, "%s in the arguments stands for a secret that was not kept", left[0]).WithHint("type the value in its place")
	}
	return restored, nil
}

// SaveArguments keeps what is typed for a tool, masked, for the next launch. An empty text forgets it.
func (d *Desk) SaveArguments(server, tool, text string) error {
	if len(text) > history.MaxBody {
		return fault.New(fault.TooLarge, "arguments over 1 MiB are not kept").WithHint("they can still be sent")
	}
	restored, left := d.unmask(server, tool, []byte(text))
	stored := d.maskArguments(restored)
	if left != nil {
		stored.Masking = history.Lossy
	}
	return d.history.SaveDraft(server, tool, stored)
}

// SavedArguments returns what SaveArguments kept, or "".
func (d *Desk) SavedArguments(server, tool string) (string, error) {
	stored, err := d.history.Draft(server, tool)
	return d.handOut(server, tool, stored), err
}

// CopyAs writes a call as a "command", a JSON-RPC "message" or, for a remote server, a "curl" script.
func (d *Desk) CopyAs(ctx context.Context, form string, call Call) (string, error) {
	s, e, err := d.usable(call.Server)
	if err != nil {
		return "", d.shown(err)
	}
	tool, err := d.findTool(call.Server, call.Tool)
	if err != nil {
		return "", err
	}
	arguments, err := d.arguments(tool, call.ArgumentsJSON, nil)
	if err != nil {
		return "", err
	}
	arguments, left := d.unmask(call.Server, tool.Name, arguments) // a mask that is left becomes a variable too
	status := s.Status()
	c := snippet.Call{
		Tool: d.Mask(tool.Name), InputSchema: tool.InputSchema, ProtocolVersion: status.ProtocolVersion, Version: Version,
		Arguments: d.maskJSON(string(arguments)),
	}
	if c.Arguments == string(arguments) && left == nil {
		c.Arguments = snippet.KeepLiteral(c.Arguments)
	}
	switch {
	case form == "command":
		return c.Command(d.opts.Path, call.Server), nil
	case form == "message":
		text, _ := result.Indent(c.Message())
		return text, nil
	case form != "curl" || e.Transport == config.Stdio:
		return "", fault.New(fault.Usage, "this call cannot be written as %s", form).WithHint("curl needs a remote server")
	}
	spec, err := d.resolve(ctx, call.Server, s)
	if err != nil {
		return "", d.shown(err)
	}
	remote := config.Entry{Transport: status.Transport, URL: d.Mask(spec.URL), Options: spec.Options}
	for _, h := range spec.Headers {
		remote.Headers = append(remote.Headers, config.Pair{Key: h.Key, Value: d.masker.Header(h.Key, h.Value)})
	}
	if mark, _ := d.account(spec.Entry).Mark(); spec.Auth != nil && (mark.SignedIn() || e.Options.OAuth.Grant == config.ClientCredentials) {
		remote.Headers = append(remote.Headers, config.Pair{Key: "Authorization", Value: "Bearer ${secret:oauth-token}"})
	}
	return c.Curl(&remote), nil
}
