package clients

import "mcpdesk/backend/phrase"

var (
	hintGiveFileOrClient = phrase.Define("hint.giveFileOrClient", "give a file, or the id of a client that is installed")
	hintImportFirst      = phrase.Define("hint.importFirst", "import its servers into another file first")
	hintPreviewAgain     = phrase.Define("hint.previewAgain", "look at it again")
	hintLauncherOrUnpin  = phrase.Define("hint.launcherOrUnpin", "install it with the launcher, or unpin it")
	hintAgreeOrRename    = phrase.Define("hint.agreeOrRename", "agree to changing it, or rename one of the two")
	hintCheckClient      = phrase.Define("hint.checkClient", "check the client and the scope")
	hintInstallBoth      = phrase.Define("hint.installBoth", "install both programs")
	hintQuitClient       = phrase.Define("hint.quitClient", "quit it, and sweep again")
)
