package checks

import (
	"testing"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/jsonc"
)

func FuzzPaths(f *testing.F) {
	f.Add(`$.a[0]["b\"c"]['d e'][-1]`, `{"a":[{"b\"c":"{\"d e\":[1e999999]}"}]}`)
	f.Fuzz(func(t *testing.T, path, answer string) {
		steps, ok := parsePath(path)
		if !ok || !gjson.Valid(answer) || jsonc.DeeperThan([]byte(answer), jsonc.MaxDepth) >= 0 {
			return
		}
		again, ok := parsePath(formatPath(steps))
		if !ok || len(again) != len(steps) {
			t.Fatalf("written as %s, it has %d steps (valid: %t), want %d", formatPath(steps), len(again), ok, len(steps))
		}
		Expect{Values: []Value{{path, "1"}}, Contains: []string{path}}.Judge(Outcome{JSON: answer}, Outcome{JSON: answer})
	})
}
