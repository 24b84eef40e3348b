//go:build unix

package desk

import (
	"syscall"
	"testing"

	"mcpdesk/backend/fault"
)

func TestTheDoctorSeesThatAServerHasFrozen(t *testing.T) {
	s := newScene(t)
	s.serves(s.local(`, "mcpdesk": {"timeout": "2s"}`))
	if report, _ := s.Servers.Doctor.Diagnose(t.Context(), "x"); !report.OK {
		t.Fatal(report.Text)
	}
	_ = syscall.Kill(s.pid("x"), syscall.SIGSTOP)
	defer func() { _ = syscall.Kill(s.pid("x"), syscall.SIGCONT) }()
	report, _ := s.Servers.Doctor.Diagnose(t.Context(), "x")
	s.refused(report.Error.OrNil(), fault.Timeout)
}
