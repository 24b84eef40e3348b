package call

import "mcpdesk/backend/phrase"

var (
	hintCallByHand      = phrase.Define("hint.callByHand", "make that call by hand")
	hintLeaveMaskOut    = phrase.Define("hint.leaveMaskOut", "leave it out; the server has the secret already")
	hintTypeValue       = phrase.Define("hint.typeValue", "type the value in its place")
	hintCurlNeedsRemote = phrase.Define("hint.curlNeedsRemote", "curl needs a remote server")
	hintListAgain       = phrase.Define("hint.listAgain", "list the tools again")
	hintTurnOnRecording = phrase.Define("hint.turnOnRecording", "turn on recording for this server to keep the details")
)

var (
	confirmRule        = phrase.Define("confirm.rule", "a rule asks for confirmation before %q runs")
	confirmDestructive = phrase.Define("confirm.destructive", "%q declares that it is destructive")
	confirmWrites      = phrase.Define("confirm.writes", "%q does not declare that it only reads")
)
