package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestFlexNotes(t *testing.T) {
	var got []string
	for _, note := range FlexNotes(`{"mcpServers": { // c
		"fine": {"command": "x", "args": [], "env": {"A": "${input:a}"}},
		"a": {"command": "x", "cwd": "d", "disabled": true, "env": {"A": "k=${input:a}"}},
		"b": {"type": "sse", "url": "http://h/events", "headers": {"A": "${input:a}"}}}}`) {
		got = append(got, fmt.Sprint(note.Line, note.Server, strings.Fields(note.Message)[1:3]))
	}
	const want = `1[fails on] 3a[ignores "disabled",] 3a[ignores "cwd"] 3a[cannot start] 3a[leaves this] ` +
		`4b[replaces the] 4b[leaves this]`
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
