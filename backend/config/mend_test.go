package config

import "testing"

func TestMend(t *testing.T) {
	for _, c := range []struct{ broken, want string }{
		{
			`"a": {"command": "C:\Users\tom\new.exe", "args": ["D:\data\", "\\nas\x"]}`,
			`"a": {"command": "C:\\Users\\tom\\new.exe", "args": ["D:\\data\\", "\\\\nas\\x"]}`,
		},
		{`“a”: {“command”: “it’s”}`, `"a": {"command": "it’s"}`},
		{`"a": {"command": "C:\tools\node"}`, `"a": {"command": "C:\\tools\\node"}`},
		{`"a": {"cwd": "C:\\x\", "command": "x"}`, `"a": {"cwd": "C:\\x\\", "command": "x"}`},
		{`“a”: {“command”: “x”, "args": [“y”, "it’s fine"]}`, `"a": {"command": "x", "args": ["y", "it’s fine"]}`},
		{"\"a\"：\u00a0{\"command\": \"x\"\n\"args\": []}", "\"a\": {\"command\": \"x\",\n\"args\": []}"},
		{
			`"a": {"command": "x"}, "a": {"command": "y"}, "a": {"command": "z"}`,
			`"a": {"command": "x"}, "a-2": {"command": "y"}, "a-3": {"command": "z"}`,
		},
		{`"a": {"command": "x", "env": {"K": 1, "L": 2, "K": 3}}`, `"a": {"command": "x", "env": {"L": 2, "K": 3}}`},
	} {
		got, labels := Mend(`{"mcpServers": {` + c.broken + `}}`)
		want := `{"mcpServers": {` + c.want + `}}`
		if got != want || len(labels) == 0 {
			t.Errorf("%s became %s with the labels %q, want %s with a label", c.broken, got, labels, want)
		}
	}
}
