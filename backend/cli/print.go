package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/kballard/go-shellquote"

	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/secret"
)

// remark writes a line to stderr.
func (c *cli) remark(format string, args ...any) {
	fmt.Fprintln(c.errOut, display.Printable(fmt.Sprintf(format, args...)))
}

// write puts data on stdout.
func (c *cli) write(text string) error {
	// A reader such as head may have all that it wants.
	if _, err := io.WriteString(c.out, text); err != nil && !errors.Is(err, syscall.EPIPE) {
		return fault.New(fault.FileAccess, "cannot write the output: %w", err).WithHint("check where stdout goes")
	}
	return nil
}

func (c *cli) printJSON(value any) error {
	var text strings.Builder
	encoder := jsonc.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return fault.From(err)
	}
	return c.write(text.String())
}

// done reports a change: as JSON if that was asked for, and else as a remark.
func (c *cli) done(value any, format string, args ...any) error {
	if c.json {
		return c.printJSON(value)
	}
	c.remark(format, args...)
	return nil
}

// printList prints items as JSON, or rows as a table, or none if there is only the heading.
func (c *cli) printList(items any, rows [][]string, none string) error {
	if c.json {
		return c.printJSON(items)
	}
	if len(rows) == 1 {
		c.remark("%s", none)
		return nil
	}
	return c.write(table(rows))
}

// table lays out rows in columns. Each cell is put on one line.
func table(rows [][]string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	flat := strings.NewReplacer("\t", " ", "\n", " ")
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = flat.Replace(display.Printable(cell))
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // it writes to memory
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

// report prints the error that ends a command.
func (c *cli) report(err *fault.Error) {
	err = c.advise(c.server, err)
	if c.json {
		_ = c.printJSON(map[string]any{"error": err}) // stderr has it too
	}
	c.explain("error", err)
}

func (c *cli) explain(label string, err *fault.Error) {
	c.remark("%s: %s", label, err.Message)
	for _, line := range err.Evidence() {
		c.remark("%s", line)
	}
	c.remark("hint: %s", err.Hint)
}

// advise returns err with a hint that names the commands which mend it.
func (c *cli) advise(server string, err *fault.Error) *fault.Error {
	if err == nil {
		return nil
	}
	advised := *err
	var variables, stores []string
	for _, id := range err.Inputs {
		variables, stores = append(variables, secret.Variable(id)), append(stores, c.command("secret", "set", id))
	}
	set, store := strings.Join(variables, " and "), strings.Join(stores, " and ")
	switch code := err.Code; {
	case err.Fix != "" && err.Line > 0 && c.desk != nil:
		advised.Hint += "; or have " + c.command("doctor", "--fix") + " do this: " + err.Fix
	case code == fault.SecretMissing:
		advised.Hint = fmt.Sprintf("run %s, or set %s", store, set)
	case code == fault.KeyringUnavailable && set != "":
		advised.Hint += ", or give the value in " + set
	case code == fault.ApprovalNeeded && set != "":
		advised.Hint = fmt.Sprintf("approve it with %s, store a first value with %s, or set %s", c.command("trust", server), store, set)
	case code == fault.ApprovalNeeded:
		advised.Hint = "review and approve it with " + c.command("trust", server)
	case code == fault.PlainHTTP && server != "":
		advised.Hint = "use an https URL, or agree to it with " + c.command("trust", server)
	case code == fault.SignInNeeded:
		advised.Hint = "run " + c.command("login", server) + ", or give the server's key in a header"
	case code == fault.InputNeeded:
		advised.Hint = "run it at a terminal, or give the answer with --answer"
	case code == fault.Withheld && err.Hint == fault.New(code, "").Hint:
		advised.Hint = "review it with " + c.command("pin", server, "--diff") + ", and accept it with " + c.command("pin", server)
	case code == fault.Disabled:
		advised.Hint = "run " + c.command("enable", server)
	case code == fault.ConfirmationNeeded:
		advised.Hint = "add --yes to run it"
	case code == fault.ArgumentsInvalid:
		advised.Hint = "correct them, or add --no-validate to send them anyway"
	}
	return &advised
}

// command spells out a command for the file in use.
func (c *cli) command(words ...string) string {
	if c.configFlag != "" {
		words = append([]string{"--config", c.configFlag}, words...)
	}
	return "`mcpdesk " + shellquote.Join(words...) + "`"
}
