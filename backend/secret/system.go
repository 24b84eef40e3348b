package secret

import "github.com/zalando/go-keyring"

// System is the OS keyring.
type System struct{}

// Get implements [Store].
func (System) Get(service, account string) (string, error) {
	if err := reachable(); err != nil {
		return "", err
	}
	return keyring.Get(service, account)
}

// Set implements [Store]. A [Keyring] reads before it writes, so the keyring is known to be reachable.
func (System) Set(service, account, value string) error { return keyring.Set(service, account, value) }

// Delete implements [Store].
func (System) Delete(service, account string) error { return keyring.Delete(service, account) }

// ListUsers implements [Store].
func (System) ListUsers(service string) ([]string, error) {
	if err := reachable(); err != nil {
		return nil, err
	}
	return keyring.ListUsers(service)
}
