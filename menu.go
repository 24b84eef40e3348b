package main

import (
	"strings"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// command is an item of the menu bar; the zero value is a separator. Choosing one sends its id in the event "menu".
type command struct {
	id    string
	label phrase
	// key is pressed with Cmd on macOS and with Ctrl elsewhere.
	key string
	// inPage marks a key that the page listens for itself.
	inPage bool
}

var (
	fileCommands = []command{
		{id: "add", label: phrase{"Add Server", "添加服务器"}, key: "n"},
		{id: "open", label: phrase{"Open…", "打开…"}, key: "o"},
		{id: "import", label: phrase{"Import Servers…", "导入服务器…"}, key: "i"},
		{},
		{id: "save", label: phrase{"Save", "保存"}, key: "s", inPage: true},
		{id: "file", label: phrase{"Edit File", "编辑文件"}, key: "e"},
	}
	quitCommand  = command{id: "quit", label: phrase{"Quit", "退出"}, key: "q"}
	viewCommands = []command{
		{id: "palette", label: phrase{"Search or Run…", "搜索或运行…"}, key: "k", inPage: true},
		{id: "traffic", label: phrase{"Traffic", "通信记录"}, key: "j", inPage: true},
		{},
		{id: "overview", label: phrase{"Overview", "概览"}, key: "1"},
		{id: "secrets", label: phrase{"Secrets", "密钥"}, key: "2"},
		{id: "clients", label: phrase{"Clients", "客户端"}, key: "3"},
		{id: "checks", label: phrase{"Checks", "检查"}, key: "4"},
		{id: "playground", label: phrase{"Playground", "试验场"}, key: "5"},
		{id: "history", label: phrase{"History", "历史"}, key: "6"},
	}
	helpCommands = []command{{id: "about", label: phrase{"About and Shortcuts", "关于与快捷键"}}}
)

// menus builds the menu bar for a system, as GOOS names it.
func (a *App) menus(system string) *menu.Menu {
	bar := menu.NewMenu()
	add := func(title phrase, commands ...command) {
		list := bar.AddSubmenu(a.say(title))
		for _, c := range commands {
			list.Append(a.menuItem(c, system))
		}
	}
	file, view, help := phrase{"File", "文件"}, phrase{"View", "查看"}, phrase{"Help", "帮助"}
	if system == "darwin" {
		// There, Quit is in the app's menu, and copy and paste work only through the Edit menu.
		bar.Append(menu.AppMenu())
		add(file, fileCommands...)
		bar.Append(menu.EditMenu())
		add(view, viewCommands...)
		bar.Append(menu.WindowMenu())
	} else {
		add(file, append(fileCommands, command{}, quitCommand)...)
		add(view, viewCommands...)
	}
	add(help, helpCommands...)
	return bar
}

func (a *App) menuItem(c command, system string) *menu.MenuItem {
	if c.id == "" {
		return menu.Separator()
	}
	item := menu.Text(a.say(c.label), nil, func(*menu.CallbackData) {
		if page := a.page.Load(); page != nil && c == quitCommand {
			runtime.Quit(*page)
		} else if page != nil {
			runtime.EventsEmit(*page, "menu", c.id)
		}
	})
	switch {
	case c.inPage && system == "windows":
		// Windows gives a key to both the menu and the page, so the menu only shows it.
		item.Label += "\tCtrl+" + strings.ToUpper(c.key)
	case c.key != "":
		item.Accelerator = keys.CmdOrCtrl(c.key)
	}
	return item
}
