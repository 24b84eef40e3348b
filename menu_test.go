package main

import (
	"slices"
	"testing"

	"github.com/wailsapp/wails/v2/pkg/menu"
)

func TestEachSystemGetsItsUsualMenus(t *testing.T) {
	for system, wantKeys := range map[string]string{"linux": "noiseqkj123456", "darwin": "noisekj123456", "windows": "noieq123456"} {
		bar, keys := new(App).menus(system), ""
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
		edits := slices.ContainsFunc(bar.Items, func(item *menu.MenuItem) bool { return item.Role == menu.EditMenuRole })
		if keys != wantKeys || edits != (system == "darwin") {
			t.Error(system, keys, edits)
		}
	}
}
