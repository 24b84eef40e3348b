package servers

import (
	"context"
	"slices"

	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/oauth"
)

// SignIns signs in to remote servers, and out of them.
type SignIns struct{ set *Set }

func (s *Set) account(expanded *config.Entry) oauth.Account {
	return oauth.Account{Entry: expanded, File: s.identity, Dir: string(s.opts.Home), Keyring: s.opts.Keyring, Masker: s.masker}
}

// follow connects anew where another process has signed in or out, as a session belongs to whoever began it.
func (si SignIns) follow() {
	s := si.set
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, running := range s.servers {
		if running.account == nil {
			continue
		}
		if mark, _ := running.account.Mark(); mark.SignedInAt != running.signedInAt {
			running.signedInAt = mark.SignedInAt
			running.Restart()
		}
	}
}

// Page returns the address at which a sign-in is waiting for the user, or "".
func (si SignIns) Page(name string) string {
	si.set.mu.Lock()
	defer si.set.mu.Unlock()
	if running := si.set.servers[name]; running != nil {
		return running.signInPage
	}
	return ""
}

func (si SignIns) setPage(running *server, address string) {
	defer si.set.opts.Notify("servers")
	si.set.mu.Lock()
	defer si.set.mu.Unlock()
	running.signInPage = address
}

// SignIn opens a browser for the user to grant access, stores the tokens, and connects.
func (si SignIns) SignIn(ctx context.Context, name string) error {
	s := si.set
	ctx, done, err := s.Begin(ctx)
	if err != nil {
		return err
	}
	defer done()
	s.opts.Keyring.Retry()
	running, e, err := s.usable(name)
	if err != nil {
		return err
	}
	if e.Transport == config.Stdio {
		return fault.New(fault.Usage, "%q is a local program, which has no sign-in", name).WithHint(hintKeyInEnv())
	}
	// A server says what it wants when it refuses.
	if err := running.Connect(ctx); err != nil && !fault.Is(err, fault.SignInNeeded, fault.Unauthorized) {
		return err
	}
	if e.Options.OAuth.Grant != config.ClientCredentials {
		if err := si.askUser(ctx, running, e); err != nil {
			return err
		}
		si.follow()
	}
	return running.Connect(ctx)
}

// askUser has the user sign in. Like an input's first value, a first sign-in approves the server.
func (si SignIns) askUser(ctx context.Context, running *server, e *config.Entry) error {
	s := si.set
	spec, err := s.resolve(ctx, e.Name, running)
	if err != nil {
		return err
	}
	if spec.Auth == nil {
		return fault.New(fault.Usage, "%q sends an Authorization header of its own", e.Name).WithHint(hintRemoveHeader())
	}
	account := s.account(spec.Entry)
	approved, refusal := s.Standing(e)
	if mark, _ := account.Mark(); !approved && (mark.SignedIn() || s.Secrets.HasStoredValues(ctx, e)) {
		return refusal
	}
	defer si.setPage(running, "")
	err = account.SignIn(ctx, func(address string) error {
		si.setPage(running, address)
		return s.opts.Visit(address)
	})
	if err == nil && !approved {
		err = s.Grant(ctx, []*config.Entry{e})
	}
	return err
}

// SignOut deletes a server's tokens and disconnects it. It reports whether there were any.
func (si SignIns) SignOut(ctx context.Context, name string) (bool, error) {
	s := si.set
	s.opts.Keyring.Retry()
	_, running, unknown := s.status(name)
	if running != nil {
		<-running.Disconnect()
		s.mu.Lock()
		running.account, running.signedInAt = nil, 0
		s.mu.Unlock()
	}
	defer s.opts.Notify("servers")
	known := &config.Entry{Name: name}
	if e := s.Document().Lookup(name); e != nil && e.Transport != config.Stdio {
		known = s.address(ctx, e)
	}
	signedIn, err := s.account(known).SignOut(ctx)
	// A server that was removed can still be signed out of.
	if err == nil && !signedIn {
		err = unknown
	}
	return signedIn, err
}

// Remote returns a remote server's address and headers as a connection would send them, with a mask for its token.
func (s *Set) Remote(ctx context.Context, name string) (*config.Entry, error) {
	spec, err := s.resolve(ctx, name, &server{})
	if err != nil {
		return nil, err
	}
	remote := *spec.Entry
	mark, _ := s.account(spec.Entry).Mark()
	if spec.Auth != nil && (mark.SignedIn() || spec.Options.OAuth.Grant == config.ClientCredentials) {
		token := config.Pair{Key: "Authorization", Value: "Bearer ${secret:oauth-token}"}
		remote.Headers = append(slices.Clip(remote.Headers), token)
	}
	return &remote, nil
}
