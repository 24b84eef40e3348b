package traffic

import "testing"

func TestALogLineKeepsItsWhiteSpace(t *testing.T) {
	for text, want := range map[string]string{
		"    return  1 / 0\n": "    return  1 / 0",
		"\tat main":           "\tat main",
		"first\r\n  second":   "first↵  second",
	} {
		if got := logLine(text); got != want {
			t.Errorf("%q is shown as %q, want %q", text, got, want)
		}
	}
}
