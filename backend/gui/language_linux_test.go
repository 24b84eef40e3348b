package gui

import "testing"

func TestTheLanguageFollowsTheSystem(t *testing.T) {
	for _, c := range []struct{ lang, list, want string }{
		{"", "", "en"}, {"C.UTF-8", "", "en"}, {"de_DE.UTF-8", "", "en"},
		{"zh_CN.UTF-8", "", "zh"}, {"zh_SG.GBK", "", "zh"},
		{"de_DE.UTF-8", "de:zh_CN:en", "zh"}, {"zh_CN.UTF-8", "en_GB:zh_CN", "en"},
	} {
		for name, value := range map[string]string{"LC_ALL": "", "LC_MESSAGES": "", "LANG": c.lang, "LANGUAGE": c.list} {
			t.Setenv(name, value)
		}
		if got := systemLanguage(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
