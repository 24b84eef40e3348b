package gui

import (
	"os"
	"slices"
	"testing"

	"github.com/wailsapp/wails/v2/pkg/menu"
)

var testPageFiles = os.DirFS("../../frontend/src")

func textsIn(t *testing.T, language string) systemTexts {
	t.Helper()
	texts, err := readSystemTexts(testPageFiles, language)
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func menuBar(t *testing.T, language, system string) *menu.Menu {
	t.Helper()
	s := &shell{texts: textsIn(t, language)}
	bar, err := s.menus(testPageFiles, system)
	if err != nil {
		t.Fatal(err)
	}
	return bar
}

func TestEachSystemGetsItsUsualMenus(t *testing.T) {
	for system, wantKeys := range map[string]string{
		"linux":   "noiseqkj123456",
		"darwin":  "noisekj123456",
		"windows": "noieq123456",
	} {
		bar := menuBar(t, "en", system)
		keys := ""
		for _, list := range bar.Items {
			if list.SubMenu == nil {
				continue
			}
			for _, item := range list.SubMenu.Items {
				if item.Accelerator != nil {
					keys += item.Accelerator.Key
				}
			}
		}
		if keys != wantKeys {
			t.Errorf("%s: the keys are %q, want %q", system, keys, wantKeys)
		}
		hasEdit := slices.ContainsFunc(bar.Items, func(item *menu.MenuItem) bool { return item.Role == menu.EditMenuRole })
		wantEdit := system == "darwin"
		if hasEdit != wantEdit {
			t.Errorf("%s: has an Edit menu: %t, want %t", system, hasEdit, wantEdit)
		}
	}
}

func TestTheFileMenuSuitsTheLanguageAndTheSystem(t *testing.T) {
	// A separator has an empty label.
	for _, c := range []struct {
		language, system, title string
		want                    []string
	}{
		{"zh", "linux", "文件", []string{"添加服务器", "打开…", "导入服务器…", "", "保存", "编辑文件", "", "退出"}},
		{"en", "darwin", "File", []string{"Add Server", "Open…", "Import Servers…", "", "Save", "Edit File"}},
		{
			"en", "windows", "File",
			[]string{"Add Server", "Open…", "Import Servers…", "", "Save\tCtrl+S", "Edit File", "", "Quit"},
		},
	} {
		var labels []string
		for _, list := range menuBar(t, c.language, c.system).Items {
			if list.Label != c.title {
				continue
			}
			for _, item := range list.SubMenu.Items {
				labels = append(labels, item.Label)
			}
		}
		if !slices.Equal(labels, c.want) {
			t.Errorf("%s: the menu %q has %q, want %q", c.system, c.title, labels, c.want)
		}
	}
}

func TestEveryDialogHasATitleInEachLanguage(t *testing.T) {
	for _, language := range []string{"en", "zh"} {
		for _, title := range []dialog{openTitle, importTitle, projectTitle} {
			if textsIn(t, language).Dialogs[title] == "" {
				t.Errorf("%s: the dialog %q has no title", language, title)
			}
		}
	}
}
