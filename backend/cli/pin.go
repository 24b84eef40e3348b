package cli

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"mcpdesk/backend/checks"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/display"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/session"
)

// listing is a server that was asked for its tools.
type listing struct {
	Name  string       `json:"name"`
	Error *fault.Error `json:"error,omitempty"`
}

// listTools has the named servers, or all that are enabled, list their tools.
func (c *cli) listTools(ctx context.Context, names []string) ([]listing, error) {
	if err := c.open(opening{runs: true, names: names, listsAll: true}); err != nil {
		return nil, err
	}
	all, err := eachServer(c, names, func(name string) (listing, error) {
		defer func() { _ = c.desk.Disconnect(name) }() // the name is known
		return listing{name, c.advise(name, fault.From(c.desk.ListAfresh(ctx, name)))}, ctx.Err()
	})
	if len(all) == 0 && err == nil {
		c.remark("%s", c.noServers())
	}
	return slices.DeleteFunc(all, func(l listing) bool {
		return len(names) == 0 && l.Error != nil && session.StateOf(l.Error) == session.Disabled
	}), err
}

// unlisted explains the servers that failed, and returns the exit status for them.
func (c *cli) unlisted(all []listing) error {
	var failures []*fault.Error
	for _, l := range all {
		if c.remarkOn(l.Name, l.Error, nil); l.Error != nil {
			failures = append(failures, l.Error)
		}
	}
	return worst(failures)
}

func (c *cli) pinCommand() *cobra.Command {
	var only []string
	var dry bool
	cmd := &cobra.Command{
		Use: "pin [NAME…]", Short: "Record servers' tools, or accept how they have changed",
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(only) > 0 && len(names) != 1 {
				return fault.New(fault.Usage, "--tool needs the name of one server")
			}
			all, err := c.listTools(cmd.Context(), names)
			if err != nil {
				return err
			}
			type item struct {
				listing
				Pinned  int          `json:"pinned"`
				Changes []desk.Drift `json:"changes"`
			}
			items, changed := []item{}, false
			for _, l := range all {
				before, after := desk.Pins{Changes: []desk.Drift{}}, desk.Pins{}
				if l.Error == nil {
					if before, after, err = c.pin(l.Name, only, dry); err != nil {
						return err
					}
				}
				items, changed = append(items, item{l, after.Tools, before.Changes}), changed || before.Changed > 0
			}
			if c.json {
				err = c.printJSON(items)
			}
			if err == nil {
				err = c.unlisted(all)
			}
			if err == nil && dry && changed {
				return exitStatus(fault.ExitToolError)
			}
			return err
		},
	}
	cmd.Flags().StringArrayVar(&only, "tool", nil, "accept the change of this `tool` alone")
	cmd.Flags().BoolVar(&dry, "diff", false, "only show what has changed, with exit status 1 if anything has")
	return cmd
}

// pin shows how a server's tools differ from their pins, and accepts that.
func (c *cli) pin(server string, only []string, dry bool) (before, after desk.Pins, err error) {
	if before, err = c.desk.Pins(server, math.MaxInt); err == nil && !dry {
		err = c.desk.Pin(server, only, "")
	}
	if err == nil {
		after, err = c.desk.Pins(server, 0)
	}
	before.Changes = slices.DeleteFunc(before.Changes, func(d desk.Drift) bool { return len(only) > 0 && !slices.Contains(only, d.Tool) })
	if err != nil || c.json {
		return before, after, err
	}
	var report checks.Result
	for _, drift := range before.Changes {
		report.Findings = append(report.Findings, checks.Finding{Message: server + ": " + drift.Describe(), Diff: drift.Diff})
	}
	err = c.write(display.Printable(report.Details()))
	switch {
	case !after.Pinned:
		c.remark("%s is not pinned.", server)
	case !before.Pinned:
		c.remark("%s: pinned %s.", server, plural(after.Tools, "tool"))
	case before.Changed == 0:
		c.remark("%s: no change in %s.", server, plural(after.Tools, "tool"))
	case !dry && after.Changed > 0:
		c.remark("%s: accepted %s; %d still to review.", server, plural(before.Changed-after.Changed, "change"), after.Changed)
	case !dry:
		c.remark("%s: accepted %s.", server, plural(before.Changed, "change"))
	}
	return before, after, err
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

func (c *cli) unpinCommand() *cobra.Command {
	return &cobra.Command{
		Use: "unpin NAME", Short: "Forget a server's pins", Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := c.open(opening{}); err != nil {
				return err
			}
			if err := c.desk.Unpin(args[0]); err != nil {
				return err
			}
			return c.done(map[string]any{"unpinned": args[0]}, "%s is no longer pinned.", args[0])
		},
	}
}
