//go:build !linux

package secret

func reachable() error { return nil }
