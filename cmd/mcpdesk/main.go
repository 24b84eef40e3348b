// Command mcpdesk is MCP Desk's command line.
package main

import (
	"os"

	"mcpdesk/backend/cli"
)

func main() { os.Exit(cli.Main()) }
