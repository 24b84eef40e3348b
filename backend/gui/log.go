package gui

import (
	"fmt"
	"io"
	"strings"
)

// bodilessLog is Wails' logger. When a bound method panics or gets the wrong
// arguments, Wails logs the whole call, which can hold a secret; so every
// message is cut where its data begins.
type bodilessLog struct{ out io.Writer }

func (l bodilessLog) write(level, message string) {
	if at := strings.IndexAny(message, "{[\"'\n"); at >= 0 {
		message = message[:at] + "(left out)"
	}
	fmt.Fprintln(l.out, level+":", message)
}

func (l bodilessLog) Print(string)           {}
func (l bodilessLog) Trace(string)           {}
func (l bodilessLog) Debug(string)           {}
func (l bodilessLog) Info(string)            {}
func (l bodilessLog) Warning(message string) { l.write("warning", message) }
func (l bodilessLog) Error(message string)   { l.write("error", message) }
func (l bodilessLog) Fatal(message string)   { l.write("fatal", message) }
