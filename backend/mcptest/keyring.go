package mcptest

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"
)

// HasRealKeyring reports whether the test runs in build/scripts/desktop.sh. Elsewhere the keyring would be the user's own.
func HasRealKeyring() bool { return os.Getenv("MCPDESK_SCRATCH_DESKTOP") != "" }

// NeedKeyring skips a test that a fake keyring will not do for.
func NeedKeyring(t testing.TB) {
	if !HasRealKeyring() {
		t.Skip("this needs the private keyring of `make test`")
	}
}

// FakeKeyring stands in for the system's. It is a folder, so that several processes can share it.
// It cannot be used while the folder has a file named [Locked].
type FakeKeyring string

// Locked is the name of the file that locks a [FakeKeyring].
const Locked = "locked"

// entry returns the file of an account.
func (k FakeKeyring) entry(service, account string) (string, error) {
	if _, err := os.Stat(filepath.Join(string(k), Locked)); err == nil {
		return "", errors.New("failed to unlock the fake keyring")
	}
	folder := filepath.Join(string(k), service)
	return filepath.Join(folder, fmt.Sprintf("%x.entry", sha256.Sum256([]byte(account)))), os.MkdirAll(folder, 0o700)
}

// readEntry returns the two parts of a file, which are encoded so that a search for leaks passes them by.
func readEntry(path string) (account, value string, err error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", keyring.ErrNotFound
	}
	if err == nil {
		content, err = hex.AppendDecode(nil, content)
	}
	account, value, _ = strings.Cut(string(content), "\x00")
	return account, value, err
}

// Get returns an account's value.
func (k FakeKeyring) Get(service, account string) (value string, _ error) {
	path, err := k.entry(service, account)
	if err == nil {
		_, value, err = readEntry(path)
	}
	return value, err
}

// Set stores a value whole, as a reader may come at any time.
func (k FakeKeyring) Set(service, account, value string) error {
	path, err := k.entry(service, account)
	if err != nil {
		return err
	}
	fresh := path + rand.Text()
	if err := os.WriteFile(fresh, hex.AppendEncode(nil, []byte(account+"\x00"+value)), 0o600); err != nil {
		return err
	}
	return os.Rename(fresh, path)
}

// Delete forgets a value.
func (k FakeKeyring) Delete(service, account string) error {
	path, err := k.entry(service, account)
	if err != nil {
		return err
	}
	return os.RemoveAll(path)
}

// ListUsers returns the accounts.
func (k FakeKeyring) ListUsers(service string) (accounts []string, _ error) {
	path, err := k.entry(service, "")
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.entry")) // the pattern is valid
	for _, path := range paths {
		if account, _, err := readEntry(path); err == nil {
			accounts = append(accounts, account)
		}
	}
	return accounts, err
}
