package main

import (
	"github.com/jeandeaual/go-locale"
	"golang.org/x/text/language"
)

// Language returns "en" or "zh" (Simplified Chinese), whichever suits the system's languages best.
func (a *App) Language() string {
	wanted, _ := locale.GetLocales() // English serves a system that names none
	if _, best := language.MatchStrings(language.NewMatcher([]language.Tag{language.English, language.SimplifiedChinese}), wanted...); best == 1 {
		return "zh"
	}
	return "en"
}
