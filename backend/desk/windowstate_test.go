package desk

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
)

func TestTheWindowRemembersFilesAndItsSize(t *testing.T) {
	home, folder := Home(t.TempDir()), t.TempDir()
	file := func(n int) string { return filepath.Join(folder, fmt.Sprint(n, ".json")) }
	write := func(path, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for n := range 11 {
		write(file(n), "{}")
	}
	write(filepath.Join(string(home), "window.json"), `{"version":1,"data":{"lastFile":`+jsonc.Quote(file(0))+`}}`)
	w := OpenWindow(home, secret.NewKeyring(nil, 0), "", func(Change) {})
	defer w.Close()
	if got := w.Desk().File().Path; got != file(0) || len(w.RecentFiles()) > 0 || w.Size() != (Size{1360, 840, false}) {
		t.Error(got, w.RecentFiles(), w.Size())
	}

	for _, n := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 8} {
		if err := w.Open(file(n)); err != nil {
			t.Fatal(err)
		}
	}
	write(filepath.Join(folder, "8.lock.json"), "{}")
	for _, other := range []string{filepath.Join(string(home), "window.json"), filepath.Join(folder, "8.lock.json")} {
		if w.Open(other) == nil {
			t.Error(other, "was opened as a servers file")
		}
	}
	if err := os.Remove(file(5)); err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, recent := range w.RecentFiles() {
		names = append(names, recent.Name)
	}
	if !slices.Equal(names, []string{"10.json", "9.json", "7.json", "6.json", "4.json", "3.json", "2.json"}) {
		t.Error(names)
	}

	for _, step := range [][2]Size{
		{{1100, 700, false}, {1100, 700, false}},
		{{1920, 1080, true}, {1100, 700, true}},
		{{10, 10, false}, {MinWidth, MinHeight, false}},
	} {
		if err := w.KeepSize(step[0]); err != nil || w.Size() != step[1] {
			t.Error(step, w.Size(), err)
		}
	}
}
