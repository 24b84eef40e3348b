// Command mcpdesk-app is MCP Desk's window.
package main

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/logger"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"mcpdesk/backend/demo"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
)

//go:embed all:frontend/dist
var assets embed.FS

// pageSources are the files that Go shares with the page, because the menu bar is built before the page loads.
//
//go:embed frontend/src/actions/*.json frontend/src/locales/*/system.json
var pageSources embed.FS

//go:embed build/package/icon.png
var icon []byte

const usage = "usage: mcpdesk-app [FILE]; the commands are in the program mcpdesk"

// unlockPatience leaves a person time to answer the keyring's prompt.
const unlockPatience = 30 * time.Second

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(fault.From(err).Code.ExitStatus())
	}
}

func run(args []string) error {
	var path string
	switch {
	case len(args) == 1 && args[0] == "demo":
		return demo.Serve(context.Background())
	case len(args) == 1 && args[0] == "--version":
		fmt.Println("mcpdesk-app version", desk.Version)
		return nil
	case len(args) == 1 && (args[0] == "--help" || args[0] == "-h"):
		fmt.Println(usage)
		return nil
	case len(args) == 2 && args[0] == "--config":
		path = args[1]
	case len(args) == 1 && !strings.HasPrefix(args[0], "-"):
		path = args[0]
	case len(args) > 0:
		return fault.New(fault.Usage, usage)
	}
	app := &App{ctx: context.Background()}
	if generatingBindings {
		return wails.Run(&options.App{Bind: []any{app}})
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return fault.New(fault.Usage, "there is no display to open a window on; the program mcpdesk works without one")
	}
	pageFiles, err := fs.Sub(pageSources, "frontend/src")
	if err != nil {
		return err
	}
	menuBar, err := app.menus(pageFiles, runtime.GOOS)
	if err != nil {
		return err
	}
	if err := app.loadDialogTitles(pageFiles); err != nil {
		return err
	}
	home, err := desk.FindHome()
	if err != nil {
		return err
	}
	app.window = desk.OpenWindow(home, secret.NewKeyring(secret.System{}, unlockPatience), path, app.emit)
	defer app.window.Close()
	go exitOnSignal(app.window)

	size, state := app.window.Size(), options.Normal
	if size.Maximised {
		state = options.Maximised
	}
	return wails.Run(&options.App{
		Title:                    "MCP Desk",
		Width:                    size.Width,
		Height:                   size.Height,
		WindowStartState:         state,
		MinWidth:                 desk.MinWidth,
		MinHeight:                desk.MinHeight,
		Menu:                     menuBar,
		DragAndDrop:              &options.DragAndDrop{EnableFileDrop: true},
		EnableDefaultContextMenu: true,
		AssetServer:              &assetserver.Options{Assets: assets},
		Bind:                     []any{app},
		OnStartup:                app.started,
		OnBeforeClose:            app.closing,
		OnShutdown:               func(context.Context) { app.window.Close() },
		ErrorFormatter:           errorJSON,
		Logger:                   bodilessLog{os.Stderr},
		LogLevel:                 logger.WARNING,
		Linux:                    &linux.Options{ProgramName: "mcpdesk-app", Icon: icon, WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
	})
}

// exitOnSignal ends the servers whatever the window is doing.
func exitOnSignal(window *desk.Window) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	<-signals
	window.Close()
	os.Exit(0)
}

// errorJSON returns text, because the page gets a rejection as the message of an Error.
func errorJSON(err error) any {
	text, _ := json.Marshal(fault.From(err)) // it has no field that can fail
	return string(text)
}
