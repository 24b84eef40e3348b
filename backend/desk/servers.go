package desk

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// Servers lists the entries in the file's order. It never waits for a server.
func (d *Desk) Servers() []Server {
	d.mu.Lock()
	defer d.mu.Unlock()
	list := make([]Server, len(d.doc.Entries))
	for i, e := range d.doc.Entries {
		list[i] = d.view(e)
	}
	return list
}

// Server describes one entry.
func (d *Desk) Server(name string) (Server, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e, err := d.doc.Entry(name)
	if err != nil {
		return Server{}, err
	}
	return d.view(e), nil
}

// view needs the mutex.
func (d *Desk) view(e *config.Entry) Server {
	status, used, signedIn := session.Status{State: session.Idle}, usage{}, false
	if s := d.servers[e.Name]; s != nil {
		signedIn = s.signedInAt != 0
		if status = s.Status(); s.usage.pid == status.PID {
			used = s.usage
		}
	}
	refused := d.gate(e)
	if refused == nil && status.State == session.Idle && len(d.values) > 0 {
		notMissing := func(id string) bool { hash, read := d.values[id]; return !read || hash != 0 }
		if ids := slices.DeleteFunc(secret.Inputs(e), notMissing); len(ids) > 0 {
			refused = missingSecret(e.Name, ids)
		}
	}
	if refused != nil {
		if status.State, status.Err = session.StateOf(refused), refused; e.Disabled {
			status.Err = nil
		}
	}
	if status.State == session.Connecting && status.Activity == "" && d.opts.Keyring.Busy() && len(secret.Inputs(e)) > 0 {
		status.Activity = "waiting for the keyring, which may be asking to be unlocked"
	}
	v := Server{
		Name: e.Name, Transport: cmp.Or(status.Transport, e.Transport), Target: d.target(e),
		State: status.State, Error: status.Err.Masked(d.Mask), Connected: !status.Since.IsZero(),
		Tools: status.Tools.Len(), LatencyMs: session.Milliseconds(status.Latency), ProtocolVersion: status.ProtocolVersion,
		Samples: status.Samples, MemoryBytes: used.MemoryBytes, CPUPercent: used.percent,
		SignedIn: signedIn, Offers: offers(status.CapabilitiesJSON), Subscribed: d.masker.Lines(status.Subscribed), LogLevel: status.LogLevel,
		Activity: d.Mask(status.Activity), Warnings: d.masker.Lines(slices.Concat(e.Warnings, status.Warnings)),
	}
	if v.Connected {
		v.ConnectedAt = status.Since.UnixMilli()
	}
	return v
}

func offers(capabilities string) []string {
	var list []string
	for _, path := range []string{"resources", "resources.subscribe", "prompts", "completions", "logging"} {
		if offer := gjson.Get(capabilities, path); offer.IsObject() || offer.Type == gjson.True {
			list = append(list, strings.TrimPrefix(path, "resources."))
		}
	}
	return list
}

// target masks before quoting, which could change how a secret is spelled.
func (d *Desk) target(e *config.Entry) string {
	masked := *e
	masked.Command, masked.URL, masked.Args = d.Mask(e.Command), d.Mask(e.URL), d.masker.Lines(e.Args)
	return masked.Target()
}

// status returns the status of a server, which is idle if it was never asked to connect.
func (d *Desk) status(name string) (session.Status, *server, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if s := d.servers[name]; s != nil {
		return s.Status(), s, nil
	}
	_, err := d.doc.Entry(name)
	return session.Status{State: session.Idle}, nil, err
}

// About returns what a server said of itself.
func (d *Desk) About(name string) (About, error) {
	status, s, err := d.status(name)
	if s == nil {
		return About{Stderr: []string{}}, err
	}
	return About{
		ServerInfoJSON: d.maskJSON(status.ServerInfoJSON), CapabilitiesJSON: d.maskJSON(status.CapabilitiesJSON),
		Instructions: d.Mask(status.Instructions), PID: status.PID, Stderr: d.masker.Lines(s.Stderr(200)),
	}, nil
}

// usable returns a server's session with its entry. A server that lacks only
// an approval is let through unless it is running: its session then fails to
// connect, and tries again once it is approved.
func (d *Desk) usable(name string) (*server, *config.Entry, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e, err := d.doc.Entry(name)
	if err = cmp.Or(err, d.ctx.Err()); err != nil {
		return nil, nil, err
	}
	s := d.servers[name]
	if refused := d.gate(e); refused != nil {
		if refused.Code != fault.ApprovalNeeded || s != nil && (s.Status().State == session.Connecting || !s.Status().Since.IsZero()) {
			return nil, nil, refused
		}
	}
	if s == nil {
		s = &server{terms: d.termsOf(e)}
		s.Session = session.New(session.Options{
			Resolve: func(ctx context.Context) (transport.Spec, error) { return d.resolve(ctx, name, s) },
			Watch:   d.opts.Notify != nil,
			Version: Version,
			Record:  func(r session.Record) { d.recordOwn(name, r) },
			Ask:     d.asker(name),
			Heard: func(what, uri string) {
				d.notify(strings.TrimSuffix(what+":"+name+"\n"+d.Mask(uri), "\n"))
			},
			Changed: func() { d.notify("servers") },
			Sampled: func() { d.notifyOfProbe("servers") },
			Listed:  func(tools *catalog.Tools) { d.keepToolNames(name, tools) },
			ToolsChanged: func() {
				d.notify("servers", "tools:"+name, "guards")
				d.measureSoon()
			},
		})
		d.servers[name] = s
	}
	return s, e, nil
}

// Connect waits until a server is online.
func (d *Desk) Connect(ctx context.Context, name string) error {
	d.opts.Keyring.Retry()
	s, _, err := d.usable(name)
	if err == nil {
		err = s.Connect(ctx)
	}
	return d.shown(err)
}

// ConnectAll starts connecting every server that is not disabled, broken or unapproved.
func (d *Desk) ConnectAll() {
	d.opts.Keyring.Retry()
	for _, v := range d.Servers() {
		if !v.Connected && !fault.Is(v.Error, fault.ApprovalNeeded) {
			d.start(v.Name)
		}
	}
}

// start connects in the background. A failure becomes the server's state.
func (d *Desk) start(name string) {
	if s, _, err := d.usable(name); err == nil {
		s.Start()
	}
}

// Check connects to a server, probes it once and describes it.
func (d *Desk) Check(ctx context.Context, name string) (Server, error) {
	if s, _, err := d.usable(name); err == nil && s.Connect(ctx) == nil {
		s.Probe(ctx)
	}
	if err := ctx.Err(); err != nil {
		return Server{}, err
	}
	return d.Server(name)
}

// Disconnect makes a server idle, and waits until its processes are gone.
func (d *Desk) Disconnect(name string) error {
	_, s, err := d.status(name)
	if s != nil {
		<-s.Disconnect()
	}
	return err
}

// Reconnect is Disconnect, then Connect.
func (d *Desk) Reconnect(ctx context.Context, name string) error {
	if _, s, _ := d.status(name); s != nil {
		s.Disconnect()
	}
	return d.Connect(ctx, name)
}
