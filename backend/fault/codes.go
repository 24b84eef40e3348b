package fault

// Code names a kind of failure. Codes are public: scripts read them from --json.
type Code string

// Bad usage, file or arguments.
const (
	Usage            Code = "usage"
	FileMissing      Code = "file_missing"
	FileSyntax       Code = "file_syntax"
	FileChanged      Code = "file_changed"
	FileAccess       Code = "file_access"
	EntryInvalid     Code = "entry_invalid"
	NameTaken        Code = "name_taken"
	UnknownServer    Code = "unknown_server"
	UnknownTool      Code = "unknown_tool"
	VariableMissing  Code = "variable_missing"
	ArgumentsInvalid Code = "arguments_invalid"
	TooLarge         Code = "too_large"
	Internal         Code = "internal"
)

// The server or the model could not be reached, timed out or broke the protocol.
const (
	CommandNotFound Code = "command_not_found"
	StartFailed     Code = "start_failed"
	ProcessExited   Code = "process_exited"
	HostNotFound    Code = "host_not_found"
	PortClosed      Code = "port_closed"
	Certificate     Code = "certificate"
	Proxy           Code = "proxy"
	Network         Code = "network"
	HTTPStatus      Code = "http_status"
	Redirected      Code = "redirected"
	Timeout         Code = "timeout"
	Protocol        Code = "protocol"
	RPCError        Code = "rpc_error"
	ReplyTooLarge   Code = "reply_too_large"
	ModelRejected   Code = "model_rejected"
	ModelRateLimit  Code = "model_rate_limit"
	ModelCutOff     Code = "model_cut_off"
	Cancelled       Code = "cancelled"
)

// Refused, or the user is needed.
const (
	SecretMissing      Code = "secret_missing"
	KeyringUnavailable Code = "keyring_unavailable"
	ApprovalNeeded     Code = "approval_needed"
	PlainHTTP          Code = "plain_http"
	ConfirmationNeeded Code = "confirmation_needed"
	Unauthorized       Code = "unauthorized"
	SignInNeeded       Code = "sign_in_needed"
	SignInFailed       Code = "sign_in_failed"
	InputNeeded        Code = "input_needed"
	Denied             Code = "denied"
	PolicyInvalid      Code = "policy_invalid"
	LimitReached       Code = "limit_reached"
	MemoryLimit        Code = "memory_limit"
	Withheld           Code = "withheld"
	ModelKey           Code = "model_key"
	StepLimit          Code = "step_limit"
	Disabled           Code = "disabled"
)

// The exit statuses of the command line.
const (
	ExitToolError   = 1
	ExitUsage       = 2
	ExitUnreachable = 3
	ExitRefused     = 4
)

var kinds = map[Code]struct {
	exit int
	hint string
}{
	Usage:            {ExitUsage, "see mcpdesk --help"},
	FileMissing:      {ExitUsage, "check the path, or create the file by adding a server"},
	FileSyntax:       {ExitUsage, "correct the file at that place; it has not been changed"},
	FileChanged:      {ExitUsage, "nothing was saved; look at the other change, then make yours again"},
	FileAccess:       {ExitUsage, "check the file's permissions and the free space on its disk"},
	EntryInvalid:     {ExitUsage, "correct this server's settings"},
	NameTaken:        {ExitUsage, "choose another name"},
	UnknownServer:    {ExitUsage, "mcpdesk list shows the servers in the file"},
	UnknownTool:      {ExitUsage, "list the server's tools to see their names"},
	VariableMissing:  {ExitUsage, "set the variable, or give a fallback as ${NAME:-value}"},
	ArgumentsInvalid: {ExitUsage, "correct the arguments, or send them anyway"},
	TooLarge:         {ExitUsage, "make it smaller than the limit"},
	Internal:         {ExitUsage, "this is a fault in MCP Desk; please report it"},

	CommandNotFound: {ExitUnreachable, "install the program, or give the command's full path"},
	StartFailed:     {ExitUnreachable, "check the command and its working folder"},
	ProcessExited:   {ExitUnreachable, "the server's last lines on stderr usually name the cause"},
	HostNotFound:    {ExitUnreachable, "check the spelling of the host, and your network or VPN"},
	PortClosed:      {ExitUnreachable, "start the server, or check the port in its URL"},
	Certificate:     {ExitUnreachable, "if a private authority signed it, name that authority's PEM file in mcpdesk.caFile"},
	Proxy:           {ExitUnreachable, "check HTTPS_PROXY and HTTP_PROXY, or add the host to NO_PROXY"},
	Network:         {ExitUnreachable, "check that the server is running and can be reached"},
	HTTPStatus:      {ExitUnreachable, "check the URL and the transport, and the server's own log"},
	Redirected:      {ExitUnreachable, "if you trust the new address, put it in the server's URL"},
	Timeout:         {ExitUnreachable, "if the server is just slow, raise its timeout"},
	Protocol:        {ExitUnreachable, "check that this is an MCP server, and that the transport is right"},
	RPCError:        {ExitUnreachable, "the server refused the request; its message says why"},
	ReplyTooLarge:   {ExitUnreachable, "ask the server for less"},
	ModelRejected:   {ExitUnreachable, "its message says why; lint finds the tools that providers reject"},
	ModelRateLimit:  {ExitUnreachable, "wait a little, then try again"},
	ModelCutOff:     {ExitUnreachable, "try again; no call of that reply was run"},
	Cancelled:       {ExitUnreachable, "work that the server had already done is not undone"},

	SecretMissing:      {ExitRefused, "store a value for it"},
	KeyringUnavailable: {ExitRefused, "unlock or start the system keyring"},
	ApprovalNeeded:     {ExitRefused, "review what will run, then approve it"},
	PlainHTTP:          {ExitRefused, "use an https URL, or agree to it for this server"},
	ConfirmationNeeded: {ExitRefused, "confirm the call to run it"},
	Unauthorized:       {ExitRefused, "check the key or token in this server's headers"},
	SignInNeeded:       {ExitRefused, "sign in, or give the server's key in a header"},
	SignInFailed:       {ExitRefused, "try again; if the server needs a registered client, set it under mcpdesk.oauth"},
	InputNeeded:        {ExitRefused, "call it where someone can answer"},
	Denied:             {ExitRefused, "change the rule in the server's policy"},
	PolicyInvalid:      {ExitRefused, "correct the policy in the file's text; until then the server is not used"},
	LimitReached:       {ExitRefused, "wait, or change the limit in the server's policy"},
	MemoryLimit:        {ExitRefused, "find what makes it grow, or raise the limit in the server's policy"},
	Withheld:           {ExitRefused, "review the change, then accept it by pinning the server again"},
	ModelKey:           {ExitRefused, "store the right key for this endpoint"},
	StepLimit:          {ExitRefused, "let it go on, or raise the cap"},
	Disabled:           {ExitRefused, "enable the server first"},
}

// IsRefusal reports whether a policy or a pin kept a call from being sent.
func (c Code) IsRefusal() bool {
	return c == Denied || c == PolicyInvalid || c == LimitReached || c == Withheld || c == ConfirmationNeeded
}

// ExitStatus is the command line's exit status for this code.
func (c Code) ExitStatus() int { return kinds[c].exit }
