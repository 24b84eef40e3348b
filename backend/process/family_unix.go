//go:build unix

package process

import (
	"crypto/rand"
	"os/exec"
	"slices"
	"sync"
	"syscall"
)

// family is a process group, with the descendants that have left it.
type family struct {
	leader int
	// mark is in the environment of all that the leader starts.
	mark    string
	members []int
	release func()
}

func (f *family) start(cmd *exec.Cmd) error {
	f.mark = "MCPDESK_PROCESS_" + rand.Text()[:12] + "=1"
	cmd.Env = append(cmd.Env, f.mark)
	cmd.SysProcAttr = processAttributes()
	err := cmd.Start()
	if err == nil {
		f.leader, f.release = cmd.Process.Pid, sync.OnceFunc(tether(cmd.Process.Pid))
	}
	return err
}

// remember notes the descendants while the leader still links them to us.
func (f *family) remember() { f.members = descendants(f.leader) }

// terminate asks whoever is left to end, and reports whether anyone was.
func (f *family) terminate() bool {
	for _, pid := range marked(f.mark, f.leader) {
		f.members = append(append(f.members, pid), descendants(pid)...)
	}
	slices.Sort(f.members)
	f.members = slices.Compact(f.members)
	return f.signal(syscall.SIGTERM)
}

func (f *family) alive() bool {
	return running(f.leader) || slices.ContainsFunc(f.members, running)
}

func (f *family) kill() {
	f.signal(syscall.SIGKILL)
	f.release()
}

func (f *family) signal(signal syscall.Signal) (reached bool) {
	reached = syscall.Kill(-f.leader, signal) == nil
	f.members = slices.DeleteFunc(f.members, func(pid int) bool { return !running(pid) })
	for _, pid := range f.members {
		if group, err := syscall.Getpgid(pid); err == nil && group != f.leader {
			reached = syscall.Kill(pid, signal) == nil || reached
		}
	}
	return reached
}
