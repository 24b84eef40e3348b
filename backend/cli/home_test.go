package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"mcpdesk/backend/clientfile"
	"mcpdesk/backend/mcptest"
	"mcpdesk/backend/store"
)

// scratchUser runs mcpdesk as a person with a home and a project of their own.
type scratchUser struct {
	t             *testing.T
	home, project string
	environ       []string
}

func newScratchUser(t *testing.T) *scratchUser {
	root := store.Resolve(t.TempDir())
	u := &scratchUser{t: t, home: filepath.Join(root, "home"), project: filepath.Join(root, "project")}
	u.environ = []string{"HOME=" + u.home, "PATH=" + os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0"}
	if mcptest.HasRealKeyring() {
		u.environ = append(u.environ, "DBUS_SESSION_BUS_ADDRESS="+os.Getenv("DBUS_SESSION_BUS_ADDRESS"))
	} else {
		u.environ = append(u.environ, fakeKeyringVariable+"="+fakeKeyring(root))
	}
	_ = os.MkdirAll(u.project, 0o700)
	return u
}

func (u *scratchUser) write(path, text string) {
	path = filepath.Join(u.home, path)
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		u.t.Fatal(err)
	}
}

func (u *scratchUser) read(path string) string {
	text, _ := os.ReadFile(filepath.Join(u.home, path))
	return string(text)
}

func (u *scratchUser) command(args ...string) *exec.Cmd {
	cmd := exec.Command("mcpdesk", args...)
	cmd.Dir, cmd.Env = u.home, slices.Clone(u.environ)
	return cmd
}

func (u *scratchUser) succeeds(args ...string) string {
	u.t.Helper()
	out, err := u.command(args...).CombinedOutput()
	if err != nil {
		u.t.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

// entries returns the servers in a client's file.
func (u *scratchUser) entries(id, path string) []clientfile.Entry {
	u.t.Helper()
	client, _ := clientfile.Find(id)
	settings, err := client.Parse([]byte(u.read(path)))
	if err != nil {
		u.t.Fatalf("%s: %v\n%s", path, err, u.read(path))
	}
	return settings.Entries()
}
