package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/chat"
	"mcpdesk/backend/desk"
	"mcpdesk/backend/fault"
	"mcpdesk/backend/secret"
	"mcpdesk/backend/session"
	"mcpdesk/backend/transport"
)

// chatOptions are the flags of the chat command.
type chatOptions struct {
	chat.Settings
	without []string
	resume  string
	yes     bool
}

func (c *cli) chatCommand() *cobra.Command {
	var o chatOptions
	var presets []string
	for _, preset := range chat.Presets {
		presets = append(presets, preset.ID)
	}
	cmd := &cobra.Command{
		Use: "chat --base-url URL --model MODEL [--server NAME] [--yes] PROMPT", Short: "Have a model use the servers' tools",
		Long: `Have a model use the servers' tools.

The model's words go to stdout, and its steps to stderr. A PROMPT of - is read from stdin.
The key is the one stored with "mcpdesk key set", or else ` + secret.ModelKeyVariable + `.`,
		Example: `  mcpdesk chat --base-url ollama --model qwen3 --server demo 'Order two cups of Assam for Ada'
  mcpdesk chat --continue last 'And one more'`,
		Args: arguments(0, 1), DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx, turn := cmd.Context(), desk.Chat{ID: session.NewTrace(), Prompt: strings.Join(args, "")}
			if !slices.Contains([]string{"", "on", "off"}, o.Search) || cmd.Flags().Changed("max-steps") && o.MaxSteps < 1 {
				return fault.New(fault.Usage, "--search is on or off, and --max-steps is 1 or more")
			}
			if turn.Prompt == "-" {
				if turn.Prompt, err = c.readStdin(ctx, transport.MaxMessage); err != nil {
					return err
				}
			}
			sample := func(ctx context.Context, q desk.Question) (desk.Answer, error) {
				return c.sample(ctx, turn.Settings, q, o.yes)
			}
			if err = c.open(opening{runs: true, names: o.Servers, listsAll: true, sample: sample}); err != nil {
				return err
			}
			from, err := c.prepareChat(ctx, o, &turn)
			if err != nil {
				return err
			}
			return c.runChat(ctx, turn, from, o.yes)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.BaseURL, "base-url", "", "an OpenAI-compatible `URL`, or one of "+strings.Join(presets, ", "))
	flags.StringVar(&o.Model, "model", "", "the model's `name`; mcpdesk models URL lists them")
	flags.StringArrayVar(&o.Servers, "server", nil, "offer the tools of the server with this `name` (default: all)")
	flags.StringArrayVar(&o.without, "without", nil, "leave out this `tool`, given as TOOL or SERVER/TOOL")
	flags.BoolVarP(&o.yes, "yes", "y", false, "run tools that are not read-only, and answer servers' sampling requests, without asking")
	flags.StringVar(&o.System, "system", "", "the system `prompt`")
	flags.StringVar(&o.Search, "search", "", "`on` gives the model a search tool in place of the list, and off never does (default: above 40 tools)")
	flags.IntVar(&o.MaxSteps, "max-steps", 0, "the cap on requests to the model (default 10)")
	flags.StringVar(&o.resume, "continue", "", "go on with the conversation with this `id`, or with last")
	return cmd
}

// prepareChat fills in a turn's settings, and returns how many steps its conversation has.
func (c *cli) prepareChat(ctx context.Context, o chatOptions, turn *desk.Chat) (steps int, err error) {
	var earlier desk.Conversation
	if turn.ID = cmp.Or(o.resume, turn.ID); o.resume == "last" {
		if all, _ := c.desk.Conversations(); len(all) > 0 { // reading it fails below
			turn.ID = all[0].ID
		}
	}
	if earlier, err = c.desk.Conversation(turn.ID, 0); err != nil {
		return 0, err
	}
	s, was := o.Settings, earlier.Settings
	s.BaseURL, s.Model, s.System = cmp.Or(s.BaseURL, was.BaseURL), cmp.Or(s.Model, was.Model), cmp.Or(s.System, was.System)
	s.Search, s.MaxSteps, s.Without = cmp.Or(s.Search, was.Search), cmp.Or(s.MaxSteps, was.MaxSteps), was.Without
	switch {
	case o.resume != "" && earlier.Count == 0:
		return 0, fault.New(fault.Usage, "no such conversation is stored for this file").WithHint("start one without --continue")
	case s.BaseURL == "" || s.Model == "":
		return 0, fault.New(fault.Usage, "chat needs --base-url and --model").WithHint("see mcpdesk chat --help")
	}
	if _, err := c.desk.Endpoint(s.BaseURL); err != nil {
		return 0, err
	}
	// A server that was asked for by name has to work. Any other is left out, with a remark.
	for _, name := range o.Servers {
		if c.server = name; err == nil {
			err = c.connect(ctx, name)
		}
	}
	if s.Servers = unique(o.Servers); err != nil {
		return 0, err
	} else if len(s.Servers) == 0 && o.resume != "" {
		s.Servers = was.Servers
	} else if len(s.Servers) == 0 {
		for _, server := range c.desk.Servers() {
			if server.State != session.Disabled {
				s.Servers = append(s.Servers, server.Name)
			}
		}
	}
	c.server = ""
	for _, word := range o.without {
		named := c.toolsNamed(ctx, s.Servers, word)
		if s.Without = append(s.Without, named...); named == nil {
			return 0, fault.New(fault.UnknownTool, "--without %s names no tool of the servers", word)
		}
	}
	turn.Settings = s
	return earlier.Count, nil
}

// toolsNamed finds TOOL in each of some servers, or SERVER/TOOL.
func (c *cli) toolsNamed(ctx context.Context, servers []string, word string) []chat.Ref {
	found, _ := eachServer(c, servers, func(server string) ([]chat.Ref, error) {
		tool := strings.TrimPrefix(word, server+"/")
		_ = c.desk.ListAfresh(ctx, server) // one that fails is remarked on when it is left out
		if _, err := c.desk.Tool(server, tool); err != nil {
			return nil, nil
		}
		return []chat.Ref{{Server: server, Tool: tool}}, nil
	})
	return slices.Concat(found...)
}

func (c *cli) runChat(ctx context.Context, turn desk.Chat, from int, yes bool) error {
	view := &chatView{cli: c, id: turn.ID, step: from}
	attendant := desk.Attendant{Confirmed: yes, Changed: view.update}
	if c.interactive {
		attendant.Ask = c.decide
	}
	failure := fault.From(c.desk.Chat(ctx, turn, attendant))
	conversation, err := c.desk.Conversation(turn.ID, from)
	if failure != nil {
		failure = c.adviseOnModel(turn, failure, conversation)
	}
	if err = cmp.Or(err, view.err); err == nil && len(conversation.Steps) > 0 && c.json {
		last := conversation.Steps[len(conversation.Steps)-1]
		err = c.printJSON(struct {
			ID     string       `json:"conversation_id"`
			Answer string       `json:"answer"`
			Steps  []chat.Step  `json:"steps"`
			Error  *fault.Error `json:"error,omitempty"`
		}{turn.ID, map[bool]string{true: last.Text}[failure == nil], conversation.Steps, failure})
		if failure != nil {
			c.explain("error", failure)
			return exitStatus(failure.Code.ExitStatus())
		}
	}
	if failure != nil {
		return failure
	}
	return err
}

func (c *cli) adviseOnModel(turn desk.Chat, err *fault.Error, conversation desk.Conversation) *fault.Error {
	advised := *c.adviseOnKey(turn.Settings.BaseURL, err)
	if len(conversation.Steps) > 0 {
		words := []string{"chat", "--continue", turn.ID}
		if tool := conversation.Steps[len(conversation.Steps)-1].Rejected; tool != nil {
			words = append(words, "--without", tool.Server+"/"+tool.Tool)
		}
		advised.Hint += "; the conversation is kept: " + c.command(words...)
	}
	return &advised
}

// decide asks a person about one call at a time.
func (c *cli) decide(ctx context.Context, call chat.Call) (chat.Decision, error) {
	c.answering.Lock()
	defer c.answering.Unlock()
	c.remark("  ? %s %s %s\n    %s.", call.Server, call.Tool, catalog.Reveal(c.desk.Mask(call.ArgumentsJSON)), call.Question)
	answer, err := c.ask(ctx, "    Run it? [y]es, [N]o, [e]dit:")
	switch strings.ToLower(strings.TrimSpace(answer)) {
	case "y", "yes":
		return chat.Decision{Run: true}, nil
	case "e", "edit":
		for err == nil {
			if answer, err = c.ask(ctx, "    The arguments as JSON, or nothing to decline:"); strings.TrimSpace(answer) == "" {
				break
			}
			arguments, flaw := catalog.Arguments(answer)
			if flaw == nil {
				return chat.Decision{Run: true, ArgumentsJSON: string(arguments)}, nil
			}
			c.remark("    %v", flaw)
		}
	}
	return chat.Decision{}, err
}

// sample has the model answer a server, once that is agreed to.
func (c *cli) sample(ctx context.Context, settings chat.Settings, q desk.Question, yes bool) (desk.Answer, error) {
	if !yes && (!c.interactive || !c.agrees(ctx, "Have "+settings.Model+" answer it?")) {
		if !c.interactive {
			c.warn("it is declined, as nobody can be asked; --yes has the model answer")
		}
		return desk.Answer{Action: "decline"}, nil
	}
	answer, err := c.desk.AskModel(ctx, settings, q)
	if err != nil {
		c.explain("warning", fault.From(err))
		return desk.Answer{Action: "cancel"}, nil
	}
	c.remark("[%s] %s", answer.Model, strings.TrimSpace(answer.Content))
	return answer, nil
}
