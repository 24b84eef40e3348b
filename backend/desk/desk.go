// Package desk holds the operations that the window and the command line both call.
package desk

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/history"
	"mcpdesk/backend/oauth"
	"mcpdesk/backend/pins"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
	"mcpdesk/backend/store"
	"mcpdesk/backend/traffic"
)

// Version is set when a release is built.
var Version = "dev"

// Home is MCP Desk's folder in the user's config folder.
type Home string

// FindHome locates the folder, which need not exist.
func FindHome() (Home, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fault.New(fault.FileAccess, "cannot find the user's config folder: %w", err).WithHint("set HOME")
	}
	return Home(filepath.Join(dir, "mcpdesk")), nil
}

// UserFile is the path of the user-level servers file.
func (h Home) UserFile() string { return filepath.Join(string(h), config.FileName) }

// Options are a desk's surroundings.
type Options struct {
	// Path is the absolute path of the servers file, which need not exist.
	Path    string
	Home    Home
	Keyring *secret.Keyring
	// Origin is what the history says made a request: window, cli or launcher.
	Origin string
	// Consents reports whether a server may run without approval, though without the keyring. Nil means never.
	Consents func(server string) bool
	// Timeout replaces the servers' own, unless it is zero.
	Timeout time.Duration
	// Environ returns what servers inherit. Nil means [secret.Inherited].
	Environ func() []string
	// Launcher returns the absolute path of mcpdesk. Nil looks beside this program and on PATH.
	Launcher func() (string, error)
	// Visit opens a web page for the user. It is called only on their action.
	Visit func(address string) error
	// Ask answers servers' questions. In the window they wait for [Desk.Answer] instead;
	// elsewhere, servers are not offered that without it.
	Ask func(context.Context, Question) (Answer, error)
	// Notify receives what has changed. With it, the desk follows the file and watches the servers that are connected.
	Notify func(topic string)
}

// Desk is one open servers file with its servers. It is safe for concurrent use.
type Desk struct {
	opts Options
	file config.File
	// identity is the path with its links resolved. Secrets and approvals belong to it.
	identity     string
	userLevel    bool
	approvalFile store.State[map[string]secret.Approvals]
	// secretsStamp is when a value last changed, so that other processes look at the keyring again.
	secretsStamp store.State[int64]
	seenStamp    atomic.Int64
	vault        *secret.Vault
	masker       *secret.Masker
	runs         runs
	traffic      *traffic.Log
	history      *history.Store
	questions    questions
	// handedOut holds, by server and tool, the masks in the arguments that the page was given.
	handedOut sync.Map
	// signInPages holds, by server, the address at which a sign-in waits.
	signInPages sync.Map
	// recordings holds, by trace, how each running call is to be recorded.
	recordings sync.Map
	pinned     pinned
	// verdicts holds the latest result of each check, by its id.
	verdicts sync.Map
	// chats holds the running conversations by id, and modelKeys the keys that are only in memory by endpoint.
	chats, modelKeys sync.Map

	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	measure chan struct{}
	probes  probeNotices

	// editing orders saves and reloads, so that an entry and its approval change together.
	editing sync.Mutex

	mu sync.Mutex
	// snapshot is the file on disk, and doc its last version that parsed.
	snapshot  config.Snapshot
	doc       *config.Document
	approvals secret.Approvals
	// approvalsErr is why approvals could not be read.
	approvalsErr *fault.Error
	servers      map[string]*server
	// values holds a hash of each input's value when it was last read; it is zero for one that had none.
	values map[string]uint64
}

// server is an entry that has been asked to connect. The desk's mutex guards all but the session.
type server struct {
	*session.Session
	// terms are those under which it last tried to connect.
	terms terms
	usage usage
	// These are known once a remote server has tried to connect.
	account    *oauth.Account
	signedInAt int64
}

// Open reads the file and starts no server. A file that cannot be used is reported by [Desk.File].
func Open(opts Options) *Desk {
	identity := store.Resolve(opts.Path)
	d := &Desk{
		opts:         opts,
		file:         config.NewFile(opts.Path, string(opts.Home)),
		identity:     identity,
		userLevel:    identity == store.Resolve(opts.Home.UserFile()),
		approvalFile: secret.ApprovalFile(string(opts.Home)),
		vault:        secret.NewVault(opts.Keyring, identity),
		masker:       &secret.Masker{},
		measure:      make(chan struct{}, 1),
		doc:          &config.Document{},
		servers:      map[string]*server{},
		values:       map[string]uint64{},
		secretsStamp: store.State[int64]{Path: filepath.Join(string(opts.Home), "keyring-changed.json"), Version: 1},
	}
	if opts.Environ == nil {
		d.opts.Environ = secret.Inherited
	}
	if opts.Launcher == nil {
		d.opts.Launcher = launcherProgram
	}
	d.traffic = traffic.New(d.masker)
	d.history = history.New(string(opts.Home), identity, func() { d.notify("history") })
	d.ctx, d.stop = context.WithCancel(context.Background())
	d.masker.AddEnvironment(os.Environ())
	d.reload()
	if opts.Notify != nil {
		d.workers.Go(func() { store.Watch(d.ctx, d.refresh, opts.Path, d.approvalFile.Path) })
		d.workers.Go(func() { store.Watch(d.ctx, d.followOthers, d.secretsStamp.Path, oauth.Marks(string(opts.Home)).Path) })
		d.workers.Go(func() {
			store.Watch(d.ctx, func() { d.notify("checks", "guards") }, checks.Beside(d.file).Path, pins.Beside(d.file).Path)
		})
		d.workers.Go(d.keepMeasuring)
	}
	return d
}

// Close cancels all calls, and returns when every server's processes are gone.
// The error is that of storing the history.
func (d *Desk) Close() error {
	d.mu.Lock()
	d.stop()
	for name := range d.servers {
		d.discard(name)
	}
	d.mu.Unlock()
	d.workers.Wait()
	return d.history.Close()
}

// discard closes a server in the background. The mutex is held.
func (d *Desk) discard(name string) {
	gone := d.servers[name].Close()
	delete(d.servers, name)
	d.workers.Go(func() { <-gone })
}

func (d *Desk) notify(topics ...string) {
	if d.opts.Notify != nil {
		for _, topic := range topics {
			d.opts.Notify(topic)
		}
	}
}

// Mask hides the known secrets in a text.
func (d *Desk) Mask(text string) string { return d.masker.Text(text) }

func (d *Desk) maskJSON(raw string) string { return string(d.masker.JSON([]byte(raw))) }

// shown masks an error on its way out of the desk.
func (d *Desk) shown(err error) error {
	if err == nil {
		return nil
	}
	return fault.From(err).Masked(d.Mask)
}

// File describes the open file.
func (d *Desk) File() File {
	d.mu.Lock()
	defer d.mu.Unlock()
	file := fileAt(d.opts.Path)
	file.Exists, file.UserLevel, file.Error = d.snapshot.Exists, d.userLevel, d.snapshot.Err.Masked(d.Mask)
	return file
}

// fileAt fills in the names of a file.
func fileAt(path string) File {
	folder := filepath.Dir(path)
	if home, err := os.UserHomeDir(); err == nil {
		if rest, inside := strings.CutPrefix(folder, home); inside && (rest == "" || os.IsPathSeparator(rest[0])) {
			folder = "~" + rest
		}
	}
	return File{Path: path, Name: filepath.Base(path), Folder: folder}
}

func (d *Desk) document() *config.Document {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.doc
}
