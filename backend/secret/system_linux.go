package secret

import (
	"errors"

	"github.com/godbus/dbus/v5"
)

// reachable keeps the D-Bus library from launching a bus of its own, which
// would outlive us and have no keyring on it.
func reachable() error {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return errors.New("there is no D-Bus session")
	}
	return bus.Close()
}
