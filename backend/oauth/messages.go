package oauth

import "mcpdesk/backend/phrase"

var (
	hintFreePort        = phrase.Define("hint.freePort", "end the program that uses that port")
	hintGrantAccess     = phrase.Define("hint.grantAccess", "sign in again, and grant access")
	hintCorrectMetadata = phrase.Define("hint.correctMetadata", "ask the server's owner to correct its OAuth metadata")
	hintTryAgain        = phrase.Define("hint.tryAgain", "try again")
	hintWantsKey        = phrase.Define("hint.wantsKey",
		"it probably wants a key in a header, such as Authorization: Bearer ${input:key}")
	hintRegisterClient = phrase.Define("hint.registerClient",
		"register one there, and set clientId, clientSecret and redirectUri under mcpdesk.oauth")
	hintIssuerMoved = phrase.Define("hint.issuerMoved",
		"if the server really moved to that issuer, sign out first, and correct mcpdesk.oauth")
	hintGrantScopes    = phrase.Define("hint.grantScopes", "sign in again to grant them")
	hintSignInAgain    = phrase.Define("hint.signInAgain", "sign in again")
	hintAwaitAuthority = phrase.Define("hint.awaitAuthority", "try again when the authorization server is back")
	hintCheckClientID  = phrase.Define("hint.checkClientID", "check clientId and clientSecret under mcpdesk.oauth")
)
