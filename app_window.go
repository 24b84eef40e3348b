package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"mcpdesk/backend/desk"
)

// OpenFile switches to another file and disconnects the servers of this one.
func (a *App) OpenFile(path string) error { return a.window.Open(path) }

// UserFile is the path of the user-level file.
func (a *App) UserFile() string { return a.window.UserFile() }

// RecentFiles lists the other files that were open, latest first.
func (a *App) RecentFiles() []desk.File { return a.window.RecentFiles() }

// ChooseFile shows the system's file dialog. It returns "" if that was cancelled.
func (a *App) ChooseFile() (string, error) {
	return runtime.OpenFileDialog(*a.page.Load(), runtime.OpenDialogOptions{
		Title:            a.say(openTitle),
		DefaultDirectory: existingFolder(a.desk().File().Path),
		ShowHiddenFiles:  true,
		Filters:          []runtime.FileFilter{{DisplayName: "JSON", Pattern: "*.json;*.jsonc"}},
	})
}

// existingFolder returns "" in place of a folder that the dialog would refuse.
func existingFolder(file string) string {
	if _, err := os.Stat(filepath.Dir(file)); err != nil {
		return ""
	}
	return filepath.Dir(file)
}

// Layouts returns the sizes to which panes were dragged, or null.
func (a *App) Layouts() map[string]desk.Layout { return a.window.Layouts() }

// KeepLayout remembers those of one group of panes.
func (a *App) KeepLayout(group string, layout desk.Layout) error {
	return a.window.KeepLayout(group, layout)
}

// Version is that of this build.
func (a *App) Version() string { return desk.Version }

// Notify shows a desktop notification, a click on which raises the window. Some desktops read text as markup, but none title.
func (a *App) Notify(title, text string) error {
	page := *a.page.Load()
	a.notifications.Do(func() {
		if runtime.InitializeNotifications(page) != nil {
			return // sending then fails
		}
		_, _ = runtime.RequestNotificationAuthorization(page) // and so it does if this is declined
		runtime.OnNotificationResponse(page, func(runtime.NotificationResult) {
			runtime.WindowUnminimise(page)
			runtime.WindowShow(page)
		})
	})
	return runtime.SendNotification(page, runtime.NotificationOptions{ID: title, Title: title, Body: text})
}

// SetUnsaved says whether closing the window would lose edits. If so, it stays open and sends the event "closing".
func (a *App) SetUnsaved(unsaved bool) { a.unsaved.Store(unsaved) }

// Quit closes the window whatever is unsaved.
func (a *App) Quit() {
	a.unsaved.Store(false)
	runtime.Quit(*a.page.Load())
}

// KeepSize remembers the window's size for the next launch.
func (a *App) KeepSize() {
	page := *a.page.Load()
	size := desk.Size{Maximised: runtime.WindowIsMaximised(page) || runtime.WindowIsFullscreen(page)}
	if size.Width, size.Height = runtime.WindowGetSize(page); !runtime.WindowIsMinimised(page) {
		_ = a.window.KeepSize(size) // the next launch has the last size that could be kept
	}
}

func (a *App) closing(ctx context.Context) (stayOpen bool) {
	if a.page.Load() != nil {
		a.KeepSize()
	}
	if stayOpen = a.unsaved.Load(); stayOpen {
		runtime.EventsEmit(ctx, "closing")
	}
	return stayOpen
}
