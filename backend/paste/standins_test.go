package paste

import (
	"strings"
	"testing"
)

func TestExamplePathsAreNamed(t *testing.T) {
	found, err := Read(Source{Text: `{"s": {"command": "npx", "env": {"STORE": "/path/to/store.json"},
		"args": ["/Users/username/Desktop", "C:\\Users\\<you>\\files", "/home/ada/path/tools", "/Users/ada"]}}`})
	if err != nil {
		t.Fatal(err)
	}
	var named []string
	for _, note := range StandIns(found.Servers[0].Draft) {
		named = append(named, strings.Fields(note)[0])
	}
	if got := strings.Join(named, " "); got != `/Users/username/Desktop C:\Users\<you>\files STORE=/path/to/store.json` {
		t.Error(got)
	}
}
