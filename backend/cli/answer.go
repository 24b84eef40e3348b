package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"mcpdesk/backend/catalog"
	"mcpdesk/backend/desk"
)

// answerFlag lets a command's servers ask questions: of a person, or of --answer.
func (c *cli) answerFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&c.answers, "answer", nil,
		"the `reply` to the server's next question: JSON for a form, text for sampling, accept for a URL, or decline")
}

func (c *cli) answer(ctx context.Context, q desk.Question) (desk.Answer, error) {
	c.answering.Lock()
	defer c.answering.Unlock()
	if c.interactive {
		c.clearProgress()
	}
	c.remark("%s asks: %s", q.Server, strings.TrimSpace(q.Message+" "+q.URL+q.SystemPrompt))
	for _, turn := range q.Messages {
		c.remark("[%s] %s", turn.Role, strings.TrimSpace(turn.Text))
	}
	accept := desk.Answer{Action: "accept"}
	switch {
	case q.Kind == "sampling" && c.sampler != nil:
		return c.sampler(ctx, q)
	case len(c.answers) > 0:
		if accept.Content, c.answers = c.answers[0], c.answers[1:]; accept.Content == "decline" || accept.Content == "cancel" {
			return desk.Answer{Action: accept.Content}, nil
		}
		return accept, nil
	case !c.interactive:
		c.warn("nobody is there to answer it, so it is cancelled")
		return desk.Answer{Action: "cancel"}, nil
	case !c.agrees(ctx, map[string]string{"form": "Fill it in?", "url": "Open it in the browser?", "sampling": "Answer as the model?"}[q.Kind]):
		return desk.Answer{Action: "decline"}, nil
	}
	var err error
	switch q.Kind {
	case "sampling":
		accept.Content, err = c.ask(ctx, "Reply:")
	case "form":
		accept.Content, err = c.fillIn(ctx, q.SchemaJSON)
	}
	return accept, err
}

// fillIn asks for each field until its value fits. An empty line leaves an optional one out.
func (c *cli) fillIn(ctx context.Context, schema string) (string, error) {
	form, content := catalog.WithSchema(schema), []byte("{}")
	for _, p := range catalog.Outline(schema) {
		for fits := false; !fits; {
			text, err := c.ask(ctx, p.Path+" ("+strings.TrimSuffix(p.Type+", "+note(p), ", ")+"):")
			if err != nil {
				return "", err
			}
			if text == "" && (!p.Required || p.Default != "") {
				break
			}
			next, err := form.Assign(content, []string{p.Path + "=" + text})
			if err != nil {
				return "", err
			}
			problems, _ := form.Validate(next) // a schema that cannot be used takes anything
			fits = true
			for _, problem := range problems {
				if strings.HasPrefix(problem.Path+"/", "/"+p.Path+"/") {
					c.remark("%s %s", p.Path, problem.Message)
					fits = false
				}
			}
			if fits {
				content = next
			}
		}
	}
	return string(content), nil
}
