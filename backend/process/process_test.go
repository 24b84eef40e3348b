package process

import (
	"os"
	"path/filepath"
	"testing"
)

func TestBatchArgumentsStayText(t *testing.T) {
	got, err := batchCommandLine(`C:\Program Files\npx.cmd`, []string{"a&b", `say "hi"`, `dir\`, "%PATH%", ""})
	want := `cmd.exe /d /e:on /v:off /s /c ""C:\Program Files\npx.cmd" "a&b" "say ""hi""" "dir\\" "%%cd:~,%PATH%%cd:~,%" """`
	if got != want || err != nil {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
	if _, err := batchCommandLine("x.cmd", []string{"a\r\ncalc"}); err == nil {
		t.Error("a line break was let through")
	}
}

func TestLoginPath(t *testing.T) {
	home := t.TempDir()
	profile := []byte("echo Welcome\nPATH=/opt/tea:/bin\n")
	if err := os.WriteFile(filepath.Join(home, ".profile"), profile, 0o600); err != nil {
		t.Fatal(err)
	}
	environ := []string{"HOME=" + home, "SHELL=/bin/sh", "PATH=/own:/bin"}
	if got := variable(WithLoginPath(t.Context(), environ), "PATH"); got != "/own:/opt/tea:/bin" {
		t.Errorf("from a menu: got %s, want /opt/tea:/bin:/own", got)
	}
	if got := variable(WithLoginPath(t.Context(), append(environ, "TERM=xterm")), "PATH"); got != "/own:/bin:/opt/tea" {
		t.Errorf("from a terminal: got %s, want /own:/bin:/opt/tea", got)
	}
}
