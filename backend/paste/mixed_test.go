package paste

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"
)

// row is a pasted text, with what describe should say of it.
type row struct{ name, text, want string }

func checkRows(t *testing.T, source Source, rows []row) {
	t.Helper()
	for _, r := range rows {
		source.Text = r.text
		found, err := Read(source)
		if got := describe(found); got != r.want || err != nil {
			t.Errorf("%s:\n got %s (%v)\nwant %s", r.name, got, err, r.want)
		}
	}
}

func block(lines ...string) string { return "```\n" + strings.Join(lines, "\n") + "\n```\n" }

const (
	teaEntry = `{"command": "npx", "args": ["-y", "tea-mcp"]}`
	teaJSON  = `{"mcpServers": {"tea": ` + teaEntry + `}}`
	cakeJSON = `{"mcpServers": {"cake": {"command": "cake"}}}`
	teaTOML  = "[mcp_servers.tea]\ncommand = \"npx\"\nargs = [\n  \"-y\",\n  \"tea-mcp\",\n]"
	teaLine  = "npx -y tea-mcp"
	tea      = `tea: stdio command=npx args="-y" "tea-mcp"`
	cake     = "cake: stdio command=cake"
	skipped  = "\n! steps that install or prepare something are not run: "
)

func TestEveryServerIsTakenOrNamed(t *testing.T) {
	checkRows(t, Source{Target: "/here"}, []row{
		{"two blocks", block(teaJSON) + "and\n" + block(cakeJSON), tea + "\n" + cake},
		{"two values in a block", block("// one", teaJSON, "// two", cakeJSON), tea + "\n" + cake},
		{"two lines", teaLine + "\nuvx cake-mcp", tea + "\n" + `cake: stdio command=uvx args="cake-mcp"`},
		{"a line and settings", "claude mcp add cake -- cake\n" + teaJSON, cake + "\n" + tea},
		{"prose around JSON", "Here's mine:\n" + teaJSON + "\nThen restart.", tea},
		{"JSON inside a sentence", "Put " + teaJSON + " in the file.", tea},
		{"members in prose", "Add:\n\"tea\": " + teaEntry + ",\n\"cake\": {\"command\": \"cake\"}\nDone.", tea + "\n" + cake},
		{"prose around TOML", "For Codex:\n" + teaTOML + "\nThat's all.", tea},
		{"a command inside a sentence", "Start it with `" + teaLine + "`, then wait.", tea},
		{"a command after a colon", "Start it with: " + teaLine, tea},
		{
			"an address inside a sentence", "Read https://tea.test/docs/mcp and connect to https://tea.test/mcp.",
			"tea: http url=https://tea.test/mcp",
		},
		{"a quoted block", "> ```json\n> " + teaJSON + "\n> ```", tea},
		{"an open fence and Windows line ends", "```json\r\n" + teaJSON + "\r\n", tea},
		{"JSON marked as JavaScript", "```js\n" + teaJSON + "\n```", tea},
		{"install steps", block("git clone x", "npm ci && npm run build") + block(teaLine), tea + skipped + "lines 2, 3"},
		{"an installed program", "pip install tea-mcp\ntea-mcp", "tea: stdio command=tea-mcp" + skipped + "line 1"},
		{"the inspector", block(teaLine, "npx @modelcontextprotocol/inspector x"), tea + skipped + "line 3"},
		{"a list below another key", `{"mcpServers": {"tea": ` + teaEntry + `}, "more": ` + cakeJSON + `}`, tea + "\n" + cake},
		{
			"a broken block", block(teaJSON) + block(`{"a": 'x'}`),
			tea + "\n! the text at line 5 is left out: line 5, column 7: " + singleQuoteMessage(t),
		},
		{
			"a block in another language", block(teaJSON) + "```yaml\nmcp: x\n```",
			tea + "\n! the text at line 5 is left out: this code block is neither JSON, TOML nor commands",
		},
		{
			"a command beside settings", block(teaJSON) + block("node dist/index.js"),
			tea + "\n! left out, but can be imported alone if it is another server: line 5",
		},
	})
}

// singleQuoteMessage returns what the JSON parser says of a single quote.
func singleQuoteMessage(t *testing.T) string {
	t.Helper()
	_, err := parseJSON(`{"a": 'x'}`)
	_, message, _ := strings.Cut(err.Error(), ": ")
	return message
}

func TestOneServerInSeveralFormsIsGivenOnce(t *testing.T) {
	checkRows(t, Source{Target: "/here"}, []row{
		{"equal forms", block(teaLine) + block("claude mcp add chai -- "+teaLine) + block(teaJSON) + block(teaTOML), tea},
		{
			"a container of the same name", block(teaJSON) + block(`"tea": {"command": "docker", "args": ["run", "x"]}`),
			tea + "\n! \"tea\" is taken from line 2; its other forms are left out: line 5",
		},
		{
			"other options", teaLine + "\n" + teaLine + " --port 1",
			tea + "\n! \"tea\" is taken from line 1; its other forms are left out: line 2",
		},
		{
			"named after its package", teaJSON + "\ncodex mcp add mcp-server-tea -- uvx tea-mcp\nuvx tea-mcp -v",
			tea + "\n! \"tea\" is taken from line 1; its other forms are left out: lines 2, 3",
		},
		{
			"two names with their own settings", "codex mcp add a -- db one\ncodex mcp add b -- db two",
			`a: stdio command=db args="one"` + "\n" + `b: stdio command=db args="two"`,
		},
		{
			"twins in one block", `Mine: {"a": {"command": "x"}, "b": {"command": "x"}}`,
			"a: stdio command=x\nb: stdio command=x",
		},
	})
}

func TestTheLinesAboveACommandCount(t *testing.T) {
	checkRows(t, Source{Target: "/here"}, []row{
		{"export", block(`export A="1 2" B=3`) + block(teaLine), tea + " env.A=1 2 env.B=3"},
		{"export on the same line", "export A=1; " + teaLine, tea + " env.A=1"},
		{"cmd.exe", "set A=1\n" + teaLine, tea + " env.A=1"},
		{"PowerShell", "$env:A = \"1\"\nPS C:\\> " + teaLine, tea + " env.A=1"},
		{
			"an export for each", "export A=1\n" + teaLine + "\nexport B=2\nuvx cake",
			tea + " env.A=1\n" + `cake: stdio command=uvx args="cake" env.B=2`,
		},
		{
			"an export in a header", "export T=x\nclaude mcp add a https://h/mcp -H \"K: $T\"",
			"a: http url=https://h/mcp headers.K=x\n! exported, but set for no local server: T",
		},
		{
			"cd", "cd /srv/tea && node tea.js",
			`tea: stdio command=node args="tea.js" cwd=/srv/tea ` +
				`its working folder is the one that "cd" leads to; check that it is there`,
		},
		{"cd before a package", "cd x\n" + teaLine, tea},
	})
}

func TestOptionsComeInAnyOrder(t *testing.T) {
	checkRows(t, Source{Target: "/here"}, []row{
		{"after the JSON", "claude mcp add-json tea '" + teaEntry + "' --scope user", tea},
		{"JSON of several lines", "claude mcp add-json -s user tea '" + strings.ReplaceAll(teaEntry, ", ", ",\n") + "'", tea},
		{"after the command", "gemini mcp add tea " + teaLine + " -e A=1 --scope=user", tea + " env.A=1"},
		{"before the name", "claude mcp add -e A=1 -t stdio tea -- " + teaLine, tea + " env.A=1"},
		{"dashes after the program", "claude mcp add tea npx -s user -- -y tea-mcp", tea},
		{"the server's own", "claude mcp add a -- x --scope user", `a: stdio command=x args="--scope" "user"`},
		{"a container's own", "claude mcp add a docker run -e A=1 x", `a: stdio command=docker args="run" "-e" "A=1" "x"`},
		{"two headers", `qwen mcp add a https://h -H "A: 1" "B: 2"`, "a: http url=https://h headers.A=1 headers.B=2"},
		{
			"a registered client", "claude mcp add --client-id me --callback-port 81 a https://h",
			`a: http url=https://h mcpdesk.oauth={"clientId":"me","redirectUri":"http://localhost:81/callback"}`,
		},
		{
			"tools and a timeout", "gemini mcp add --exclude-tools rm --timeout 5000 a x",
			`a: stdio command=x mcpdesk.timeout="5s" mcpdesk.tools={"rm":{"access":"deny"}} the timeout 5000 is taken as 5s`,
		},
	})
}

func TestInstallLinks(t *testing.T) {
	cursor := func(entry string) string {
		return "https://cursor.com/install-mcp?name=tea&config=" + base64.RawURLEncoding.EncodeToString([]byte(entry))
	}
	const split = " its command was a whole line, and is split into the program and its arguments"
	vscode := "https://vscode.dev/redirect/mcp/install?name=tea&amp;config=" + url.QueryEscape(teaEntry)
	checkRows(t, Source{Target: "/here"}, []row{
		{"a whole line", cursor(`{"command": "env A=1 npx -y tea-mcp"}`), tea + " env.A=1" + split},
		{"buttons", "[![Add](https://x.test/a.svg)](" + cursor(teaEntry) + `) <a href="` + vscode + `">Add</a>`, tea},
		{"JSON as the query", "vscode:mcp/install?" + url.PathEscape(`{"name": "cake", "command": "cake"}`), cake},
	})
	found, err := Read(Source{Text: vscode + "&inputs=" + url.QueryEscape(`[{"id": "key", "description": "The key"}]`)})
	if err != nil || len(found.Inputs) != 1 {
		t.Errorf("got the inputs %v (%v), want the link's one input", found.Inputs, err)
	}
}

func TestPathsKeepTheirBackslashesAndSpaces(t *testing.T) {
	for line, want := range map[string]string{
		`node .\dist\index.js`:                       `node|.\dist\index.js`,
		`node \\nas\tea\s.js`:                        `node|\\nas\tea\s.js`,
		`x "C:\tea\" D:\ y`:                          `x|C:\tea\|D:\|y`,
		`x C:\\tea\\s.js`:                            `x|C:\tea\s.js`,
		`C:\Program Files (x86)\tea\tea.exe -v`:      `C:\Program Files (x86)\tea\tea.exe|-v`,
		`node C:\Users\Ada Lee\s.js data\a`:          `node|C:\Users\Ada Lee\s.js|data\a`,
		`& "C:\My Tea\tea.exe" %APPDATA%\t $env:KEY`: `C:\My Tea\tea.exe|${env:APPDATA}\t|${env:KEY}`,
		`x ~/Library/Application Support/tea y`:      `x|~/Library/Application Support/tea|y`,
		`x /My\ Tea/a “b c” ''`:                      `x|/My Tea/a|b c|`,
		`x 'C:\\a' "{\"a\": 1}"`:                     `x|C:\\a|{"a": 1}`,
	} {
		words, err := splitCommand(line)
		if got := strings.Join(words, "|"); got != want || err != nil {
			t.Errorf("%s: got %s (%v), want %s", line, got, err, want)
		}
	}
}

func TestWhatCannotStartIsCorrectedOrRefused(t *testing.T) {
	checkRows(t, Source{Target: "/here"}, []row{
		{
			"a package", "@acme/tea-mcp",
			`tea: stdio command=npx args="-y" "@acme/tea-mcp" its command is the name of a package, so it is run with npx -y`,
		},
		{"cmd /c", "claude mcp add tea -- cmd /c " + teaLine, tea + ` "cmd /c" is left out, as MCP Desk does not need it`},
		{"a program with a space", `"a": {"command": "/Apps/My Tea.app/tea"}`, "a: stdio command=/Apps/My Tea.app/tea"},
		{
			"arguments as a text", `{"command": "npx", "args": "-y tea-mcp"}`,
			tea + ` "args" was one text, and is split into words`,
		},
		{"an address without a scheme", "mcp.tea.test/mcp", "tea: http url=https://mcp.tea.test/mcp"},
		{"a server at a code host", "https://gitlab.com/api/v4/mcp", "gitlab: http url=https://gitlab.com/api/v4/mcp"},
		{
			"a page", `"a": {"url": "https://github.com/acme/tea"}`,
			"a: refused: this is the page of a repository or a package, not the address of a server",
		},
		{
			"a pipe", `"a": {"command": "x | y"}`,
			"a: refused: its command is a whole line: the line uses the shell's |, but a server is started without a shell",
		},
	})
}

func TestOtherSpellings(t *testing.T) {
	checkRows(t, Source{Target: "/here"}, []row{
		{"other keys", `"tea": {"cmd": "npx", "arguments": ["-y", "tea-mcp"], "isActive": false}`, tea + " disabled"},
		{"a prefixed list", `{"amp.mcpServers": {"//": "mine", "tea": ` + teaEntry + `}}`, tea},
		{"a deep list", `{"customizations": {"vscode": {"mcp": {"servers": {"tea": ` + teaEntry + `}}}}}`, tea},
		{"Gemini's own settings", `{"mcp": {"allowed": ["tea"]}, "mcpServers": {"tea": ` + teaEntry + `}}`, tea},
		{
			"listed variables", `"a": {"command": "x", "env": ["A=1", {"name": "B", "value": "2"}]}`,
			"a: stdio command=x env.A=1 env.B=2",
		},
		{
			"nested headers",
			`"a": {"type": "Streamable HTTP", "serverURL": "https://h", "requestInit": {"headers": {"A": "1"}}}`,
			"a: http url=https://h headers.A=1",
		},
		{"transportType", `"a": {"transportType": "sse", "url": "https://h"}`, "a: sse url=https://h"},
		{"all tools", `"cake": {"command": "cake", "tools": ["*"]}`, cake},
		{
			"some tools", `"cake": {"command": "cake", "tools": ["cut"]}`,
			cake + ` mcpdesk.tools={"*":{"access":"deny"},"cut":{"access":"allow"}}`,
		},
	})
}
