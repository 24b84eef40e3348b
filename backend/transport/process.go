package transport

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/phrase"
)

const (
	// A server gets afterEOF to end once its input is closed, then afterTerm once it is asked to.
	afterEOF  = 300 * time.Millisecond
	afterTerm = 2 * time.Second
)

// process is a server's process with all that it starts.
type process struct {
	cmd                   *exec.Cmd
	family                family
	stdin, stdout, stderr *os.File
	written               atomic.Int64

	exited chan struct{}
	// These are set when exited is closed.
	ran       time.Duration
	neverRead bool
}

func startProcess(spec Spec) (*process, error) {
	if info, err := os.Stat(spec.Cwd); err != nil || !info.IsDir() {
		return nil, fault.New(fault.StartFailed, "the working folder %s does not exist", spec.Cwd).WithHint(`create it, or correct "cwd"`)
	}
	path, err := FindCommand(spec)
	if err != nil {
		return nil, err
	}
	p := &process{cmd: exec.Command(path, spec.Args...), exited: make(chan struct{})}
	p.cmd.Dir = spec.Cwd
	p.cmd.Env = append(spec.environment(), "PWD="+spec.Cwd)
	if err := p.start(); err != nil {
		p.closePipes()
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fault.New(fault.StartFailed, "cannot start %s: the interpreter that it names does not exist", path).
				WithHint("check the script's #! line, which must not end in a Windows line break")
		}
		if errors.Is(err, syscall.E2BIG) {
			return nil, fault.New(fault.StartFailed, "cannot start the command: an argument or a variable is too large for this system").
				WithHint("give the server a file with that value instead")
		}
		return nil, fault.New(fault.StartFailed, "cannot start the command: %w", err)
	}
	return p, nil
}

func (p *process) start() error {
	// Pipes of our own, because Wait would close exec's before they are read to the end.
	childIn, stdin, errIn := os.Pipe()
	stdout, childOut, errOut := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer childIn.Close()
	defer childOut.Close()
	defer childErr.Close()
	p.stdin, p.stdout, p.stderr = stdin, stdout, stderr
	if err := errors.Join(errIn, errOut, errErr); err != nil {
		return err
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childIn, childOut, childErr

	started := make(chan error)
	go func() {
		// On Linux the child is killed when the thread that started it ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		begin := time.Now()
		err := p.family.start(p.cmd)
		if started <- err; err == nil {
			_ = p.cmd.Wait() // ProcessState has the outcome
			p.ran, p.neverRead = time.Since(begin), p.untouched()
			close(p.exited)
		}
	}()
	return <-started
}

func (p *process) write(line []byte) {
	n, _ := p.stdin.Write(line) // a failure means that the process is ending, which says more
	p.written.Add(int64(n))
}

func (p *process) untouched() bool {
	select {
	case <-p.exited:
		return p.neverRead
	default:
	}
	waiting, known := unread(p.stdin)
	return known && int64(waiting) >= p.written.Load()
}

// stop follows the protocol's order: end of input, a request to end, then force.
// The link's writer closes the input once the link is done.
func (p *process) stop() {
	p.family.remember()
	closesWithin(p.exited, afterEOF)
	if p.family.terminate() {
		for deadline := time.Now().Add(afterTerm); p.family.alive() && time.Now().Before(deadline); {
			time.Sleep(5 * time.Millisecond)
		}
	}
	p.family.kill()
	<-p.exited
	p.closePipes()
}

func (p *process) closePipes() {
	for _, pipe := range []*os.File{p.stdin, p.stdout, p.stderr} {
		_ = pipe.Close()
	}
}

func (spec Spec) environment() []string {
	environ := slices.Clone(spec.Environ)
	for _, v := range spec.Env {
		environ = append(environ, v.Key+"="+v.Value)
	}
	return environ
}

// Variable returns the value that the server's process gets, or "".
func (spec Spec) Variable(name string) string { return variable(spec.environment(), name) }

// FindCommand looks on the server's own PATH. A relative path starts at its
// working folder, or else at the workspace.
func FindCommand(spec Spec) (string, error) {
	name := spec.Command
	var candidates []string
	switch {
	case filepath.IsAbs(name):
		candidates = []string{name}
	case strings.ContainsAny(name, "/"+string(filepath.Separator)):
		candidates = []string{filepath.Join(spec.Cwd, name), filepath.Join(spec.Workspace, name)}
	default:
		for _, dir := range filepath.SplitList(spec.Variable("PATH")) {
			if filepath.IsAbs(dir) {
				candidates = append(candidates, filepath.Join(dir, name))
			}
		}
	}
	var refused error
	for _, candidate := range candidates {
		path, err := exec.LookPath(candidate)
		if err == nil {
			return path, nil
		}
		if _, statErr := os.Stat(candidate); statErr == nil && refused == nil {
			refused = fault.New(fault.StartFailed, "%s is not a program that can be run", candidate).
				WithHint("make it executable, or make its interpreter the command and pass it as an argument")
		}
	}
	if refused != nil {
		return "", refused
	}
	return "", notFound(name)
}

// suppliers name what to install for the commands that most servers use.
var suppliers = map[string]string{
	"node": "Node.js", "npx": "Node.js", "npm": "Node.js", "uv": "uv", "uvx": "uv", "python": "Python", "python3": "Python",
	"pipx": "pipx", "docker": "Docker", "bun": "Bun", "bunx": "Bun", "deno": "Deno", "java": "a Java runtime", "dotnet": ".NET",
}

func notFound(name string) *fault.Error {
	err := fault.New(fault.CommandNotFound, "the command %q was not found", name)
	if first, _, spaced := strings.Cut(name, " "); spaced {
		return err.WithAdvice(phrase.New("advice.programAlone", `"command" takes the program alone, such as %q; each argument goes in "args"`, first))
	}
	if supplier := suppliers[name]; supplier != "" {
		return err.WithAdvice(phrase.New("advice.install", "install %s, or give the command's full path", supplier))
	}
	return err
}

// variable returns the last value of name in an environment.
func variable(environ []string, name string) string {
	for _, pair := range slices.Backward(environ) {
		if key, value, _ := strings.Cut(pair, "="); key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}
