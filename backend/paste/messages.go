package paste

import "mcpdesk/backend/phrase"

var (
	hintCorrectSource    = phrase.Define("hint.correctSource", "correct it where it comes from, or add it by hand")
	hintGiveOneLine      = phrase.Define("hint.giveOneLine", "give the one line that starts the server")
	hintGiveCommandOrURL = phrase.Define("hint.giveCommandOrURL", "give the command that starts the server, or its URL")
	hintWriteOutResult   = phrase.Define("hint.writeOutResult",
		"write out that command's result; ${workspaceFolder} can stand for $(pwd)")
	hintGiveRunner = phrase.Define("hint.giveRunner",
		"put the program that runs it in front: npx -y for a package from npm, uvx for one from PyPI")
	hintCopyFromPage      = phrase.Define("hint.copyFromPage", "copy the settings or the command that the page shows")
	hintCheckQuotes       = phrase.Define("hint.checkQuotes", "check its quotes")
	hintGiveOnlyCommand   = phrase.Define("hint.giveOnlyCommand", "give only the command that starts the server")
	hintGiveSettings      = phrase.Define("hint.giveSettings", "give a client's settings, a command line or a URL")
	hintCorrectPastedText = phrase.Define("hint.correctPastedText", "correct the text at that place")
	hintCommentedOut      = phrase.Define("hint.commentedOut", "one that is commented out is not read")
	hintServerKeys        = phrase.Define("hint.serverKeys",
		`servers stand under "mcpServers", "servers", "context_servers", "mcp_servers" or "mcp"`)
)
