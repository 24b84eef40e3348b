CREATE TABLE requests (
	id INTEGER PRIMARY KEY AUTOINCREMENT,
	file TEXT NOT NULL,
	at INTEGER NOT NULL,
	trace_id TEXT NOT NULL,
	conversation_id TEXT,
	server_name TEXT NOT NULL,
	method TEXT NOT NULL,
	name TEXT NOT NULL,
	request_id TEXT NOT NULL,
	latency_ms REAL NOT NULL,
	retry_count INTEGER NOT NULL,
	http_status INTEGER,
	jsonrpc_error_code INTEGER,
	is_error INTEGER NOT NULL,
	outcome TEXT NOT NULL,
	origin TEXT NOT NULL,
	error TEXT NOT NULL
);
CREATE INDEX requests_by_file ON requests (file, id);
CREATE INDEX requests_by_name ON requests (file, server_name, name, id);
CREATE INDEX requests_by_trace ON requests (trace_id);
CREATE TABLE bodies (
	id INTEGER PRIMARY KEY REFERENCES requests ON DELETE CASCADE,
	arguments TEXT NOT NULL,
	masking INTEGER NOT NULL,
	result TEXT NOT NULL,
	bytes INTEGER NOT NULL,
	timeline TEXT NOT NULL
);
CREATE TABLE drafts (
	file TEXT NOT NULL,
	server_name TEXT NOT NULL,
	name TEXT NOT NULL,
	arguments TEXT NOT NULL,
	masking INTEGER NOT NULL,
	PRIMARY KEY (file, server_name, name)
);
CREATE TABLE conversations (
	file TEXT NOT NULL,
	id TEXT NOT NULL,
	at INTEGER NOT NULL,
	title TEXT NOT NULL,
	content TEXT NOT NULL,
	PRIMARY KEY (file, id)
);
PRAGMA user_version = 1;
INSERT INTO requests VALUES (7, '/f.json', 1798588800000, 'abc', NULL, 's', 'tools/call', 'echo', '3', 1.5, 2, 200, -32001, 1, 'rpc_error', 'cli', '{"code":"rpc_error","message":"no","hint":"h"}');
INSERT INTO bodies VALUES (7, '{"n":9007199254740993}', 0, '{"code":-32001}', 15, '[]');
INSERT INTO drafts VALUES ('/f.json', 's', 'echo', '{"k":"${input:k}"', 1);
