// Command mcpdesk is MCP Desk's command line.
package main

import (
	"os"

	"mcpdesk/backend/cli"
	"mcpdesk/backend/secret"
)

func main() { os.Exit(cli.Main(secret.System{})) }
