package window

import "mcpdesk/backend/phrase"

var (
	hintCanBeSent    = phrase.Define("hint.canBeSent", "they can still be sent")
	hintChooseStep   = phrase.Define("hint.chooseStepWindow", "choose another")
	hintCheckPath    = phrase.Define("hint.checkPath", "check the path")
	hintCompareLimit = phrase.Define("hint.compareLimit", "results over 1 MiB can be compared until the app quits")
	hintRunAgain     = phrase.Define("hint.runAgain", "run the tool again")
)
