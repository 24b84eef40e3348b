//go:build !linux

package process

import "os"

// unread reports that the count is unknown: on these systems, the writing end of a pipe cannot be asked for it.
func unread(*os.File) (n int, known bool) { return 0, false }
