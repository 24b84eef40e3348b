// Command mcpdesk-app is MCP Desk's window.
package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"mcpdesk/backend/demo"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
)

const usage = "usage: mcpdesk-app [FILE]; the commands are in the program mcpdesk"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(fault.From(err).Code.ExitStatus())
	}
}

func run(args []string) error {
	var path string
	switch {
	case len(args) == 1 && args[0] == "demo":
		return demo.Serve(context.Background())
	case len(args) == 1 && args[0] == "--version":
		fmt.Println("mcpdesk-app version", desk.Version)
		return nil
	case len(args) == 1 && (args[0] == "--help" || args[0] == "-h"):
		fmt.Println(usage)
		return nil
	case len(args) == 2 && args[0] == "--config":
		path = args[1]
	case len(args) == 1 && !strings.HasPrefix(args[0], "-"):
		path = args[0]
	case len(args) > 0:
		return fault.New(fault.Usage, usage)
	}
	return openWindow(path)
}
