package desk

import (
	"mcpdesk/backend/config"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
)

// The types in this file are what the faces show. Every text in them is
// masked, except the file's own text and the draft of an entry. Times are Unix
// milliseconds. A list that is not marked omitempty is never null.

// File describes the open servers file.
type File struct {
	Path string `json:"path"`
	Name string `json:"name"`
	// Folder is for display: the home folder is written as ~.
	Folder string `json:"folder"`
	// Exists is false until the first save creates the file.
	Exists bool `json:"exists"`
	// UserLevel marks the file in the user's config folder.
	UserLevel bool `json:"userLevel"`
	// Error says why the file on disk cannot be used, or is gone (file_missing). The servers of its last good version stay.
	Error *fault.Error `json:"error,omitempty"`
}

// Text is the file as its editor shows it.
type Text struct {
	Text string `json:"text"`
	// Revision identifies the bytes on disk.
	Revision string `json:"revision"`
}

// Server is one entry with its health.
type Server struct {
	Name string `json:"name"`
	// Transport is stdio, sse or http; it is empty for an entry too broken to tell.
	Transport string `json:"transport"`
	// Target is the command line or URL, unexpanded.
	Target string `json:"target"`
	// State is idle, connecting, online, degraded, offline, blocked or disabled.
	State string `json:"state"`
	// Error is why the server is offline, degraded or blocked. A broken entry is offline with entry_invalid.
	Error *fault.Error `json:"error,omitempty"`
	// Connected is true while there is a connection, whatever the state.
	Connected bool `json:"connected"`
	Tools     int  `json:"tools"`
	// LatencyMs is the time of the last answered probe.
	LatencyMs       float64 `json:"latencyMs"`
	ProtocolVersion string  `json:"protocolVersion"`
	ConnectedAt     int64   `json:"connectedAt,omitempty"`
	// Samples are the probes of the last ten minutes, oldest first.
	Samples []session.Sample `json:"samples,omitempty"`
	// MemoryBytes and CPUPercent (of one core) cover a stdio server and its descendants.
	MemoryBytes uint64  `json:"memoryBytes,omitempty"`
	CPUPercent  float64 `json:"cpuPercent,omitempty"`
	// Activity is what a server is waiting for: its latest output while it starts,
	// the next attempt after a drop, or running calls before a restart.
	Activity string `json:"activity,omitempty"`
	// SignedIn is known once the server has tried to connect.
	SignedIn bool `json:"signedIn,omitempty"`
	// Offers are those of resources, subscribe, prompts, completions and logging that the server declares.
	Offers []string `json:"offers,omitempty"`
	// Subscribed are the URIs that are followed, and LogLevel is empty until one is chosen.
	Subscribed []string `json:"subscribed,omitempty"`
	LogLevel   string   `json:"logLevel,omitempty"`
	// Warnings are faults that do not stop the server.
	Warnings []string `json:"warnings,omitempty"`
}

// About is what a server said of itself, and what its process wrote.
type About struct {
	// ServerInfoJSON and CapabilitiesJSON are as sent; they are empty before the first connection.
	ServerInfoJSON   string `json:"serverInfoJSON"`
	CapabilitiesJSON string `json:"capabilitiesJSON"`
	Instructions     string `json:"instructions"`
	PID              int    `json:"pid,omitempty"`
	// Stderr holds the last 200 lines.
	Stderr []string `json:"stderr"`
}

// Edit is the state of the server form.
type Edit struct {
	// Original is the name of the entry being edited; it is empty for a new server.
	Original string `json:"original"`
	// Base identifies the version of that entry which the form was filled from.
	Base  string       `json:"base"`
	Draft config.Draft `json:"draft"`
	// InMemory holds the draft's new secrets until exit, in place of the keyring.
	// A value that is in the file now then stays there, so that it is not lost.
	InMemory bool `json:"inMemory"`
	// AllowPlainHTTP answers a plain_http error of a test, for that test alone.
	AllowPlainHTTP bool `json:"allowPlainHttp,omitempty"`
}

// Trial is the outcome of connecting to a draft.
type Trial struct {
	Error           *fault.Error `json:"error,omitempty"`
	ServerName      string       `json:"serverName"`
	ProtocolVersion string       `json:"protocolVersion"`
	Tools           int          `json:"tools"`
	DurationMs      float64      `json:"durationMs"`
}

// Review is what the user agrees to when approving a server.
type Review struct {
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
	// Changed is true if an earlier version was approved, and false for a server never seen.
	Changed  bool             `json:"changed"`
	Settings []secret.Setting `json:"settings"`
	// Inputs are the ids of the values that the server will receive.
	Inputs []string `json:"inputs"`
	// PlainHTTP is the origin that would get a secret unencrypted, if any.
	PlainHTTP string `json:"plainHttp,omitempty"`
}

// Secrets lists the file's inputs.
type Secrets struct {
	Inputs []Input `json:"inputs"`
	// KeyringError is set when the keyring is missing or locked.
	KeyringError *fault.Error `json:"keyringError,omitempty"`
	// MovedFiles were used before and no longer exist; their values can be adopted.
	MovedFiles []string `json:"movedFiles"`
}

// Input is one ${input:id}, without its value.
type Input struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	// Password is false if the file says that the value need not be hidden.
	Password bool `json:"password"`
	Declared bool `json:"declared"`
	Stored   bool `json:"stored"`
	// Source is environment, memory or keyring; it is empty without a value.
	Source string `json:"source"`
	// Variable is the MCP_INPUT_ variable that overrides the keyring.
	Variable string `json:"variable"`
	UsedBy   []Use  `json:"usedBy"`
}

// Use is a server that receives an input. Storing a first value approves it.
type Use struct {
	Server   string `json:"server"`
	Target   string `json:"target"`
	Approved bool   `json:"approved"`
}

// ToolPage is a window onto a server's filtered tools.
type ToolPage struct {
	Total   int           `json:"total"`
	Matched int           `json:"matched"`
	Items   []ToolSummary `json:"items"`
}

// ToolSummary is a row of the tool list.
type ToolSummary struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Summary is the first line of the description.
	Summary     string `json:"summary"`
	ReadOnly    bool   `json:"readOnly"`
	Destructive bool   `json:"destructive"`
	TaskOnly    bool   `json:"taskOnly,omitempty"`
	// Warnings name what is malformed in the definition.
	Warnings []string `json:"warnings,omitempty"`
}

// Tool is a tool's whole definition.
type Tool struct {
	Summary     ToolSummary `json:"summary"`
	Description string      `json:"description"`
	// JSON is the definition as sent. The schemas are parts of it, or empty.
	JSON             string `json:"json"`
	InputSchemaJSON  string `json:"inputSchemaJSON"`
	OutputSchemaJSON string `json:"outputSchemaJSON"`
}

// Call asks for one run of a tool.
type Call struct {
	// ID is chosen by the caller, who needs it to follow and cancel the run.
	ID            string `json:"id"`
	Server        string `json:"server"`
	Tool          string `json:"tool"`
	ArgumentsJSON string `json:"argumentsJSON"`
	// Confirmed answers a confirmation_needed error.
	Confirmed bool `json:"confirmed"`
	// SkipValidation answers an arguments_invalid error.
	SkipValidation bool `json:"skipValidation"`
}

// Run is a call that was started.
type Run struct {
	ID string `json:"id"`
	// TraceID finds the run's timeline, and its row in the history.
	TraceID string `json:"traceId"`
	// Outcome is running, success, tool_error (isError), rpc_error, failed (the transport),
	// cancelled, or task (the server started one in place of answering).
	Outcome    string            `json:"outcome"`
	StartedAt  int64             `json:"startedAt"`
	DurationMs float64           `json:"durationMs"`
	Progress   *session.Progress `json:"progress,omitempty"`
	Error      *fault.Error      `json:"error,omitempty"`
	// Bytes is the size of the result as sent.
	Bytes int `json:"bytes"`
	// Parts are the content blocks in order, then "structured" if there is any, then "raw".
	Parts []Part `json:"parts"`
	// MatchesSchema is true if the structured content was checked against the output schema, and fits.
	MatchesSchema bool `json:"matchesSchema,omitempty"`
	// Warnings name what is wrong with the result.
	Warnings []string `json:"warnings,omitempty"`
}

// Part is one piece of a result.
type Part struct {
	// Kind is text, image, audio, resource, resource_link, unknown, structured or raw.
	Kind     string `json:"kind"`
	MimeType string `json:"mimeType,omitempty"`
	URI      string `json:"uri,omitempty"`
	Name     string `json:"name,omitempty"`
	// Role is that of a prompt's message.
	Role string `json:"role,omitempty"`
	// JSON marks a text that is JSON; it has been indented and is otherwise as sent.
	JSON bool `json:"json"`
	// Text is the whole text of a small part.
	Text string `json:"text"`
	// Lines is set in place of Text for a large part, which is read with RunLines.
	Lines int `json:"lines,omitempty"`
	// Media marks binary data, which is read with RunMedia.
	Media bool `json:"media"`
	Bytes int  `json:"bytes"`
}

// Change tells a face what to fetch again. Changes are batched and may arrive out of order.
type Change struct {
	Seq int `json:"seq"`
	// Topics are "file" (with its text), "servers" (with About, Edit and Review),
	// "secrets", "tools:NAME", "resources:NAME" (with the templates), "prompts:NAME",
	// "resource:NAME\nURI" for one that is subscribed to, "run:ID", "traffic", "history", "questions", "hosts",
	// "checks" (with their results), "guards" (pins, marks, findings and costs), "playground", "conversations" and "chat:ID".
	Topics []string `json:"topics"`
}
