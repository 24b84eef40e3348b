package main

import (
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/jeandeaual/go-locale"
	"golang.org/x/text/language"
)

// Language returns "en" or "zh" (Simplified Chinese), whichever suits the system's languages best.
func (a *App) Language() string {
	a.findLanguage.Do(func() {
		wanted, _ := locale.GetLocales() // English serves a system that names none
		_, best := language.MatchStrings(language.NewMatcher([]language.Tag{language.English, language.SimplifiedChinese}), wanted...)
		a.language = []string{"en", "zh"}[best]
	})
	return a.language
}

// systemTexts are the texts that the system draws, in one language. They are kept with the page's own texts.
type systemTexts struct {
	Menus     map[string]string `json:"menus"`
	MenuItems map[string]string `json:"menuItems"`
	Dialogs   map[dialog]string `json:"dialogs"`
}

// readSystemTexts reads those of the window's language. The root of pageFiles is frontend/src.
func (a *App) readSystemTexts(pageFiles fs.FS) (systemTexts, error) {
	var texts systemTexts
	err := readJSON(pageFiles, "locales/"+a.Language()+"/system.json", &texts)
	return texts, err
}

func readJSON(files fs.FS, name string, into any) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("reading %q: %w", name, err)
	}
	return nil
}

// dialog names the title of one of the system's dialogs in system.json.
type dialog string

const (
	openTitle    dialog = "open"
	importTitle  dialog = "import"
	projectTitle dialog = "project"
)

// dialogTitles is set once, before the window opens.
var dialogTitles map[dialog]string

// loadDialogTitles has to be called before [App.say].
func (a *App) loadDialogTitles(pageFiles fs.FS) error {
	texts, err := a.readSystemTexts(pageFiles)
	if err != nil {
		return err
	}
	dialogTitles = texts.Dialogs
	return nil
}

// say returns a dialog's title in the window's language.
func (a *App) say(title dialog) string { return dialogTitles[title] }
