package relay

import "mcpdesk/backend/phrase"

var (
	hintAwaitReplies  = phrase.Define("hint.awaitReplies", "wait for their replies first")
	hintCheckEffect   = phrase.Define("hint.checkEffect", "check whether the request took effect before you make it again")
	hintAwaitOrCancel = phrase.Define("hint.awaitOrCancel", "wait for that, or cancel it")
)
