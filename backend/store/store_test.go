package store

import (
	"bytes"
	"flag"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestABackupGivesBackAnyText(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	text := rapid.StringOf(rapid.RuneFrom([]rune("ab\"'\\{},\n茶")))
	rapid.Check(t, func(t *rapid.T) {
		start := text.Draw(t, "start")
		end := text.Draw(t, "end")
		middle := "\nan unchanged line" + text.Draw(t, "middle")
		old := []byte(start + text.Draw(t, "old") + middle + "1" + end)
		after := []byte(start + text.Draw(t, "new") + middle + "2" + end)
		head, tail := unchangedEnds(old, after)
		b := Backup{Head: head, Tail: tail, Replaced: pieces(old[head:len(old)-tail], after[:len(after)-tail], head)}
		if got, _ := b.TextBefore(after); !bytes.Equal(got, old) {
			t.Fatalf("got %q, want %q", got, old)
		}
		if head+tail > len(after) || !utf8.ValidString(b.Replaced[0].Text) {
			t.Fatalf("got %+v for %q, want ends that do not overlap and split no character", b, after)
		}
	})
}

func TestStateRefusesANewerVersion(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state.json")
	if err := (State[int]{path, 2}).Update(func(n *int) { *n = 7 }); err != nil {
		t.Fatal(err)
	}
	err := State[int]{path, 1}.Update(func(n *int) { *n = 0 })
	n, _ := State[int]{path, 2}.Read()
	if err == nil || n != 7 {
		t.Errorf("got %d and the error %v, want 7 and an error", n, err)
	}
}
