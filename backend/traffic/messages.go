package traffic

import "mcpdesk/backend/phrase"

var (
	hintSeeHistory = phrase.Define("hint.seeHistory", "the history has every request")
)
