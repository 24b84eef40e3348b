package main

import (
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

// phrase is a text that the system draws, in English and in Chinese. The page has its own.
type phrase struct{ en, zh string }

var (
	openTitle    = phrase{"Open a servers file", "打开服务器文件"}
	importTitle  = phrase{"Import servers", "导入服务器"}
	projectTitle = phrase{"Choose a project", "选择项目"}
)

func (a *App) say(p phrase) string {
	if a.Language() == "zh" {
		return p.zh
	}
	return p.en
}
