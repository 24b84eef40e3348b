package gui

import (
	"io/fs"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// quitAction is the one action that Go performs. The page performs all others.
const quitAction = "quit"

// shortcut is an entry of actions/keys.json.
type shortcut struct {
	// Key is pressed with Cmd on macOS and with Ctrl elsewhere.
	Key string `json:"key"`
	// InPage marks a key that the page listens for itself.
	InPage bool `json:"inPage"`
}

// menuBuilder makes the menus of one system from the page's files.
type menuBuilder struct {
	system string
	// groups holds the ids of each menu's actions. A separator stands between two groups.
	groups    map[string][][]string
	shortcuts map[string]shortcut
	texts     systemTexts
	perform   func(action string)
}

// menus builds the menu bar for a system, as GOOS names it. The root of pageFiles is frontend/src.
func (s *shell) menus(pageFiles fs.FS, system string) (*menu.Menu, error) {
	builder := menuBuilder{system: system, texts: s.texts, perform: s.perform}
	if err := readJSON(pageFiles, "actions/menuBar.json", &builder.groups); err != nil {
		return nil, err
	}
	if err := readJSON(pageFiles, "actions/keys.json", &builder.shortcuts); err != nil {
		return nil, err
	}
	return builder.bar(), nil
}

// perform answers a menu item. It quits, or sends the action's id to the page in the event "menu".
func (s *shell) perform(action string) {
	page := s.page.Load()
	if page == nil {
		return
	}
	if action == quitAction {
		runtime.Quit(*page)
		return
	}
	runtime.EventsEmit(*page, "menu", action)
}

func (b menuBuilder) bar() *menu.Menu {
	if b.system == "darwin" {
		// There, copy and paste work only through the Edit menu.
		return menu.NewMenuFromItems(
			menu.AppMenu(),
			b.submenu("file"),
			menu.EditMenu(),
			b.submenu("view"),
			menu.WindowMenu(),
			b.submenu("help"),
		)
	}
	return menu.NewMenuFromItems(b.submenu("file"), b.submenu("view"), b.submenu("help"))
}

func (b menuBuilder) submenu(name string) *menu.MenuItem {
	list := menu.NewMenu()
	for _, group := range b.groups[name] {
		items := b.items(group)
		if len(list.Items) > 0 && len(items) > 0 {
			list.AddSeparator()
		}
		list.Items = append(list.Items, items...)
	}
	return menu.SubMenu(b.texts.Menus[name], list)
}

func (b menuBuilder) items(actions []string) []*menu.MenuItem {
	var items []*menu.MenuItem
	for _, action := range actions {
		if action == quitAction && b.system == "darwin" {
			continue // There, Quit is in the app's menu.
		}
		items = append(items, b.item(action))
	}
	return items
}

func (b menuBuilder) item(action string) *menu.MenuItem {
	item := menu.Text(b.texts.MenuItems[action], nil, func(*menu.CallbackData) { b.perform(action) })
	shortcut, hasKey := b.shortcuts[action]
	switch {
	case shortcut.InPage && b.system == "windows":
		// Windows gives a key to both the menu and the page, so the menu only shows it.
		item.Label += "\tCtrl+" + shortcut.Key
	case hasKey:
		item.Accelerator = keys.CmdOrCtrl(shortcut.Key)
	}
	return item
}
