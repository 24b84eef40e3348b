package desk

import (
	"context"
	"io"
	"net/url"
	"os"
	"os/exec"

	"github.com/kballard/go-shellquote"
	"github.com/pkg/browser"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/oauth"
	"mcpdesk/backend/transport"
)

// OpenBrowser opens a web address with the program in BROWSER, or else the system's browser. It does not wait for it.
func OpenBrowser(address string) error {
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return fault.New(fault.Usage, "only http and https addresses are opened").WithHint("ask the server's owner to correct it")
	}
	if words, _ := shellquote.Split(os.Getenv("BROWSER")); len(words) > 0 {
		if cmd := exec.Command(words[0], append(words[1:], address)...); cmd.Start() == nil {
			go func() { _ = cmd.Wait() }() // what it does with the page is the user's to see
			return nil
		}
	}
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	go func() { _ = browser.OpenURL(address) }() // the faces show the address too, for when nothing opens
	return nil
}

func (d *Desk) account(expanded *config.Entry) oauth.Account {
	return oauth.Account{Entry: expanded, File: d.identity, Dir: string(d.opts.Home), Keyring: d.opts.Keyring, Masker: d.masker}
}

func (d *Desk) noteSignIn(s *server, spec transport.Spec) {
	var account *oauth.Account
	var mark oauth.Mark
	if spec.Auth != nil {
		account = new(d.account(spec.Entry))
		mark, _ = account.Mark()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	s.account, s.signedInAt = account, mark.SignedInAt
}

// SignInPage returns the address at which a sign-in is waiting for the user, or "".
func (d *Desk) SignInPage(name string) string {
	address, _ := d.signInPages.Load(name)
	text, _ := address.(string)
	return text
}

// SignIn opens a browser for the user to grant access, stores the tokens, and connects. Cancel(id) stops it.
func (d *Desk) SignIn(ctx context.Context, id, name string) error {
	ctx, done := d.runs.cancellable(ctx, id)
	defer done()
	defer context.AfterFunc(d.ctx, done)()
	d.opts.Keyring.Retry()
	return d.shown(d.signIn(ctx, name))
}

func (d *Desk) signIn(ctx context.Context, name string) error {
	s, e, err := d.usable(name)
	if err != nil {
		return err
	}
	if e.Transport == config.Stdio {
		return fault.New(fault.Usage, "%q is a local program, which has no sign-in", name).WithHint(`give it its key in "env"`)
	}
	// A server says what it wants when it refuses.
	if err := s.Connect(ctx); err != nil && !fault.Is(err, fault.SignInNeeded, fault.Unauthorized) {
		return err
	}
	if e.Options.OAuth.Grant == config.ClientCredentials {
		return s.Connect(ctx)
	}
	spec, err := d.resolve(ctx, name, s)
	if err != nil {
		return err
	}
	if spec.Auth == nil {
		return fault.New(fault.Usage, "%q sends an Authorization header of its own", name).WithHint("remove that header to sign in")
	}
	account := d.account(spec.Entry)
	d.mu.Lock()
	approved, refusal := d.termsOf(e).approved, d.unapproved(e)
	d.mu.Unlock()
	// Like an input's first value, a first sign-in approves.
	if mark, _ := account.Mark(); !approved && (mark.SignedIn() || d.hasStoredValues(ctx, e)) {
		return refusal
	}
	defer d.notify("servers")
	defer d.signInPages.Delete(name)
	err = account.SignIn(ctx, func(address string) error {
		d.signInPages.Store(name, address)
		d.notify("servers")
		return d.opts.Visit(address)
	})
	if err == nil && !approved {
		_, err = d.grant([]*config.Entry{e})
	}
	if err != nil {
		return err
	}
	s.Restart()
	return s.Connect(ctx)
}

// SignOut deletes a server's tokens and disconnects it. It reports whether there were any.
func (d *Desk) SignOut(ctx context.Context, name string) (bool, error) {
	d.opts.Keyring.Retry()
	_, s, unknown := d.status(name)
	if s != nil {
		<-s.Disconnect()
		d.mu.Lock()
		s.signedInAt = 0
		d.mu.Unlock()
	}
	defer d.notify("servers")
	known := &config.Entry{Name: name}
	if e := d.document().Lookup(name); e != nil && e.Transport != config.Stdio {
		known = d.address(ctx, e)
	}
	signedIn, err := d.account(known).SignOut(ctx)
	// A server that was removed can still be signed out of.
	if err == nil && !signedIn {
		err = unknown
	}
	return signedIn, err
}
