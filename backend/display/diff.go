package display

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// maxDiff is the most of a diff that is shown, in bytes.
const maxDiff = 256 << 10

// Diff returns a unified diff without its file headers, or "" for equal texts. cut says that it was too long to show whole.
func Diff(from, to string) (diff string, cut bool) {
	diff = udiff.Unified("a", "b", from, to)
	diff = diff[max(0, strings.Index(diff, "@@")):]
	if len(diff) <= maxDiff {
		return diff, false
	}
	return diff[:strings.LastIndexByte(diff[:maxDiff], '\n')+1], true
}
