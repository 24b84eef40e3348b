package change

import "mcpdesk/backend/phrase"

var (
	hintRestoreByHand   = phrase.Define("hint.restoreByHand", "put it back by hand")
	hintKeyringForEntry = phrase.Define("hint.keyringForEntry",
		"unlock or start the system keyring, which keeps the entry that is replaced")
)
