package clientfile

import "mcpdesk/backend/phrase"

var (
	hintKnownClients    = phrase.Define("hint.knownClients", "use one of: %s")
	hintInstallForUser  = phrase.Define("hint.installForUser", "install it for the user")
	hintRenameForClient = phrase.Define("hint.renameForClient", "rename it")
	hintUseInput        = phrase.Define("hint.useInput", "use ${input:…} or an envFile in its place")
	hintUseLauncher     = phrase.Define("hint.useLauncher", "install it with the launcher")
	hintUseTOMLTables   = phrase.Define("hint.useTOMLTables", "write each as a [mcp_servers.NAME] table")
)
