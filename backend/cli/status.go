package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/session"
)

type listed struct {
	Name      string       `json:"name"`
	Transport string       `json:"transport"`
	Target    string       `json:"target"`
	Disabled  bool         `json:"disabled"`
	Error     *fault.Error `json:"error,omitempty"`
	Warnings  []string     `json:"warnings,omitempty"`
}

func (c *cli) listCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the servers without starting any", Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if err := c.open(opening{}); err != nil {
				return err
			}
			list := []listed{}
			rows := [][]string{{"NAME", "TRANSPORT", "NOTE", "TARGET"}}
			servers := c.desk.Servers()
			for _, s := range servers {
				item := listed{s.Name, s.Transport, s.Target, s.State == session.Disabled, nil, s.Warnings}
				if s.State == session.Offline {
					item.Error = s.Error
				}
				note := map[string]string{session.Disabled: "disabled", session.Blocked: "not approved", session.Offline: "broken"}[s.State]
				list, rows = append(list, item), append(rows, []string{s.Name, s.Transport, note, s.Target})
			}
			err := c.printList(list, rows, c.noServers())
			for _, item := range list {
				c.remarkOn(item.Name, item.Error, item.Warnings)
			}
			return err
		},
	}
}

func (c *cli) noServers() string {
	return c.desk.File().Path + " has no servers. To add the demo: mcpdesk add demo -- mcpdesk demo"
}

// remarkOn explains a row of a table. JSON holds the same already.
func (c *cli) remarkOn(name string, err *fault.Error, warnings []string) {
	if c.json {
		return
	}
	if err != nil {
		c.remark("")
		c.explain(name, err)
	}
	for _, warning := range warnings {
		c.remark("warning: %s: %s", name, warning)
	}
}

type health struct {
	Name            string       `json:"name"`
	Transport       string       `json:"transport"`
	State           string       `json:"state"`
	Tools           int          `json:"tools"`
	LatencyMs       float64      `json:"latencyMs"`
	ProtocolVersion string       `json:"protocolVersion"`
	Error           *fault.Error `json:"error,omitempty"`
	Warnings        []string     `json:"warnings,omitempty"`
}

func (c *cli) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status [NAME…]", Short: "Connect to servers and report their health",
		RunE: func(cmd *cobra.Command, names []string) error {
			if err := c.open(opening{runs: true, names: names}); err != nil {
				return err
			}
			servers, err := eachServer(c, names, func(name string) (desk.Server, error) {
				defer func() { _ = c.desk.Disconnect(name) }() // the name is known
				return c.desk.Check(cmd.Context(), name)
			})
			if err != nil {
				return err
			}
			list := []health{}
			rows := [][]string{{"NAME", "STATE", "TOOLS", "LATENCY", "PROTOCOL"}}
			for _, s := range servers {
				list = append(list, health{
					s.Name, s.Transport, s.State, s.Tools, s.LatencyMs, s.ProtocolVersion, c.advise(s.Name, s.Error), s.Warnings,
				})
				row := []string{s.Name, s.State, "", "", ""}
				if s.Connected {
					row = append(row[:2], strconv.Itoa(s.Tools), fmt.Sprintf("%.1f ms", s.LatencyMs), s.ProtocolVersion)
				}
				rows = append(rows, row)
			}
			if err := c.printList(list, rows, c.noServers()); err != nil {
				return err
			}
			var failures []*fault.Error
			for _, item := range list {
				c.remarkOn(item.Name, item.Error, item.Warnings)
				if item.State == session.Offline || item.State == session.Blocked {
					failures = append(failures, item.Error)
				}
			}
			return worst(failures)
		},
	}
}

// eachServer visits the named servers, or all, at once. The results keep their order.
func eachServer[T any](c *cli, names []string, visit func(name string) (T, error)) ([]T, error) {
	for _, name := range names {
		if _, err := c.desk.Server(name); err != nil {
			return nil, err
		}
	}
	if len(names) == 0 {
		for _, s := range c.desk.Servers() {
			names = append(names, s.Name)
		}
	}
	names = unique(names)
	results := make([]T, len(names))
	var group errgroup.Group
	group.SetLimit(desk.StartsAtOnce)
	for i, name := range names {
		group.Go(func() (err error) {
			results[i], err = visit(name)
			return err
		})
	}
	return results, group.Wait()
}

func unique(names []string) []string {
	var list []string
	seen := map[string]bool{}
	for _, name := range names {
		if !seen[name] {
			seen[name], list = true, append(list, name)
		}
	}
	return list
}

// worst returns the exit status for several failures: a server that is down, else one that needs the user, else a broken entry.
func worst(failures []*fault.Error) error {
	for _, status := range []int{fault.ExitUnreachable, fault.ExitRefused, fault.ExitUsage} {
		for _, failure := range failures {
			if failure.Code.ExitStatus() == status {
				return exitStatus(status)
			}
		}
	}
	return nil
}
