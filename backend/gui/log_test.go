package gui

import (
	"strings"
	"testing"
)

// These are the forms in which Wails logs a call that panicked or had the wrong arguments.
func TestTheLogNeverHoldsACall(t *testing.T) {
	const call = `C{"name":"gui.Secrets.SetSecret","args":["key","hunter2",false],"callbackID":"1"}`
	var out strings.Builder
	log := bodilessLog{&out}
	log.Error("process message error: " + call + " -> runtime error: hunter2")
	log.Warning("unknown message from front end: " + call)
	log.Trace("json call result data: hunter2")
	if got := out.String(); strings.Contains(got, "hunter2") || !strings.HasPrefix(got, "error: process message error") {
		t.Error(got)
	}
}
