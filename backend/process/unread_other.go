//go:build !linux

package process

import "os"

// unread is not known here: the writing end of a pipe does not tell.
func unread(*os.File) (n int, known bool) { return 0, false }
