//go:build unix && !linux

package process

import "syscall"

// A session of its own keeps a server from our terminal and from its Ctrl+C.
func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// tether does nothing: if we are killed, the group can only notice the end of its input.
func tether(int) (release func()) { return func() {} }

func descendants(pid int) []int { return readProcessTable().descendants(pid) }

// marked finds nothing, as other processes' environments cannot be listed here.
func marked(string, int) []int { return nil }

func running(pid int) bool { return syscall.Kill(pid, 0) == nil }
