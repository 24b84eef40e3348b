// Package doctor turns a server's failure into a stage, a plain cause and a fix.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// Case is what is known of a server.
type Case struct {
	// Entry is as written. Spec is nil if it could not be filled in.
	Entry *config.Entry
	Spec  *transport.Spec
	// Err is nil for a server that works.
	Err    *fault.Error
	Status session.Status
	// OffersSignIn is true if the server has named its OAuth metadata, or OAuth is set up for it.
	OffersSignIn bool
	// Try connects to a variant of a remote server, at the same origin, and disconnects.
	Try func(context.Context, transport.Spec) error
}

// Report is a diagnosis.
type Report struct {
	Name   string  `json:"name"`
	OK     bool    `json:"ok"`
	Stages []Stage `json:"stages"`
	// Error is the evidence. Its hint is the advice.
	Error *fault.Error `json:"error,omitempty"`
	// Cause says in plain words what is wrong, where more is known than the error says.
	Cause       string         `json:"cause,omitempty"`
	CausePhrase *phrase.Phrase `json:"causePhrase,omitempty"`
	Fix         *Fix           `json:"fix,omitempty"`
	Warnings    []string       `json:"warnings,omitempty"`
	// Text is the whole report in a form that is safe to post in public.
	Text string `json:"text"`
}

// Stage is one step of connecting.
type Stage struct {
	// Name is settings, secrets, command, start, dns, tcp, tls, authorization,
	// handshake, tools, or connection for a failure after all of those.
	Name string `json:"name"`
	// State is ok, failed or skipped.
	State  string `json:"state"`
	Detail string `json:"detail,omitempty"`
	// Phrase is the detail, if that has words to translate.
	Phrase *phrase.Phrase `json:"phrase,omitempty"`
}

// Fix is a change to the entry that can be made in one step.
type Fix struct {
	Label  string         `json:"label"`
	Phrase *phrase.Phrase `json:"phrase"`
	// Apply changes a draft of the entry. input declares a secret, and returns its placeholder.
	Apply func(d *config.Draft, input func(name string) string) `json:"-"`
}

func newFix(label *phrase.Phrase, apply func(*config.Draft, func(string) string)) *Fix {
	return &Fix{label.Text, label, apply}
}

// finding is what a check adds to an error. All of it is optional.
type finding struct {
	stage         string
	cause, advice *phrase.Phrase
	fix           *Fix
}

// Diagnose never starts a process. For a remote server it may try other paths at the same origin.
func Diagnose(ctx context.Context, c Case) Report {
	report := Report{Name: c.Entry.Name, OK: c.Err == nil, Warnings: slices.Concat(c.Entry.Warnings, c.Status.Warnings)}
	var found finding
	if c.Err != nil {
		if found = examineSettings(c); found.cause == nil && c.Spec != nil && c.Entry.Transport == config.Stdio {
			found = examineProcess(c)
		} else if found.cause == nil && c.Spec != nil {
			found = examineRemote(ctx, c)
		}
		if found.stage == "" {
			found.stage = stageOf(c.Err)
		}
		evidence := *c.Err
		if evidence.Stage = found.stage; found.advice != nil {
			evidence.Hint, evidence.HintPhrase = found.advice.Text, found.advice
		}
		report.Error, report.Fix = &evidence, found.fix
		report.Cause, report.CausePhrase = found.cause.String(), found.cause
	}
	report.Stages = stages(c, found.stage)
	return report
}

func stageOf(err *fault.Error) string {
	switch err.Code {
	case fault.EntryInvalid, fault.VariableMissing, fault.Disabled, fault.ApprovalNeeded, fault.FileAccess:
		return "settings"
	case fault.SecretMissing, fault.KeyringUnavailable, fault.PlainHTTP:
		return "secrets"
	case fault.CommandNotFound:
		return "command"
	case fault.StartFailed:
		return "start"
	case fault.HostNotFound:
		return "dns"
	case fault.PortClosed, fault.Proxy:
		return "tcp"
	case fault.Certificate:
		return "tls"
	case fault.Unauthorized, fault.SignInNeeded, fault.SignInFailed:
		return "authorization"
	}
	switch {
	case err.Stage == "":
		return "connection"
	case err.Stage == "handshake" && err.Code == fault.ProcessExited:
		return "start"
	}
	return err.Stage
}

func stages(c Case, failed string) []Stage {
	names := []string{"settings", "secrets", "command", "start", "handshake", "tools"}
	details := map[string]string{"settings": c.Entry.Transport}
	worded := map[string]*phrase.Phrase{}
	if c.Entry.Transport != config.Stdio {
		names = []string{"settings", "secrets", "dns", "tcp", "tls", "authorization", "handshake", "tools"}
		if c.Spec == nil || !strings.HasPrefix(strings.ToLower(c.Spec.URL), "https:") {
			names = slices.DeleteFunc(names, func(name string) bool { return name == "tls" && failed != "tls" })
		}
		if proxy := proxyOf(c); proxy != "" {
			worded["dns"], worded["tcp"] = phrase.New("stage.byProxy", "by the proxy"), phrase.New("stage.throughProxy", "through %s", proxy)
		}
	} else if c.Spec != nil {
		details["command"], _ = c.Spec.Process().Find() // not finding it is the error
	}
	details["handshake"] = c.Status.ProtocolVersion
	if c.Status.Tools != nil {
		details["tools"] = fmt.Sprint(c.Status.Tools.Len())
	}
	if failed != "" && !slices.Contains(names, failed) {
		names = append(names, failed)
	}
	list, state := []Stage{}, "ok"
	for _, name := range names {
		stage := Stage{Name: name, State: state}
		if name == failed {
			stage.State, state = "failed", "skipped"
		} else if state == "ok" {
			stage.Detail, stage.Phrase = cmp.Or(details[name], worded[name].String()), worded[name]
		}
		list = append(list, stage)
	}
	return list
}

// examineSettings finds the mistakes that show in the entry itself.
func examineSettings(c Case) finding {
	e := c.Entry
	address := e.URL
	if strings.HasPrefix(e.Command, "http://") || strings.HasPrefix(e.Command, "https://") {
		address = e.Command
	} else if e.Command != "" && e.Transport == config.Stdio {
		return finding{}
	}
	switch {
	case e.Transport == config.Stdio && address != "":
		return finding{"settings", phrase.New("cause.remoteAsCommand", "This is a remote server, but it is set up as a command."),
			phrase.New("advice.typeHTTP", `set "type" to "http", and give the address in "url"`),
			setURL(phrase.New("fix.makeRemote", "Make it a remote server"), address, config.HTTP)}
	case e.Transport != config.Stdio && address == "" && e.Command != "":
		return finding{"settings", phrase.New("cause.commandAsRemote", "This is a command, but it is set up as a remote server."),
			phrase.New("advice.type", `set "type" to %q`, config.Stdio), nil}
	case e.Transport != config.Stdio && address != "" && !strings.Contains(address, "://") && !strings.Contains(address, "${"):
		scheme := "https://"
		if strings.HasPrefix(address, "localhost") || strings.HasPrefix(address, "127.") || strings.HasPrefix(address, "[::1]") {
			scheme = "http://"
		}
		return finding{"settings", phrase.New("cause.noScheme", "The URL has no scheme."), phrase.New("advice.scheme", "start it with %s", scheme),
			setURL(phrase.New("fix.scheme", "Start the URL with %s", scheme), scheme+address, e.Transport)}
	}
	return finding{}
}

func setURL(label *phrase.Phrase, address, kind string) *Fix {
	return newFix(label, func(d *config.Draft, _ func(string) string) { d.URL.Text, d.Transport = address, kind })
}
