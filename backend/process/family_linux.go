package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// A session of its own keeps a server from our terminal and from its Ctrl+C.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

// tether has the kernel kill a process group when we end, also by SIGKILL: the
// parent-death signal reaches only the leader, which is often just npx or a shell.
// Both ends of a pipe signal the group, so whichever is closed first sets off the other.
func tether(group int) (release func()) {
	var ends [2]int
	if unix.Pipe2(ends[:], unix.O_CLOEXEC) != nil {
		return func() {}
	}
	for _, end := range ends {
		// A kernel that cannot do this leaves the group to notice the end of its input.
		if _, err := unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL)); err == nil {
			_, _ = unix.FcntlInt(uintptr(end), unix.F_SETOWN, -group)
			_, _ = unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
		}
	}
	return func() { _, _ = unix.Close(ends[0]), unix.Close(ends[1]) }
}

func descendants(pid int) []int {
	var found []int
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list) // a thread can end at any moment
		for word := range strings.FieldsSeq(string(children)) {
			if child, err := strconv.Atoi(word); err == nil {
				found = append(append(found, child), descendants(child)...)
			}
		}
	}
	return found
}

// marked finds the processes that carry mark, such as a daemon whose parent is gone.
func marked(mark string, except int) []int {
	var found []int
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && pid != except {
			if environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environ, []byte(mark)) {
				found = append(found, pid)
			}
		}
	}
	return found
}

// running is false for a zombie, which nobody may ever collect in a container.
func running(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !bytes.HasPrefix(stat[bytes.LastIndexByte(stat, ')')+1:], []byte(" Z"))
}

// unread returns how many bytes wait in a pipe.
func unread(pipe *os.File) (n int, known bool) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) {
			n, err = unix.IoctlGetInt(int(fd), unix.TIOCINQ)
			known = err == nil
		})
	}
	return n, known
}
