// Package phrase keeps the parts of an English message, so that the window can say it in another language.
package phrase

import "fmt"

// Phrase is a message, or one of its parameters. It is not changed once it is made, and a nil one says nothing.
type Phrase struct {
	// Code selects the translation. A text without one is shown as it is.
	Code string `json:"code,omitempty"`
	// Params are what a translation has as {{0}}, {{1}} and so on.
	Params []*Phrase `json:"params,omitempty"`
	// Text is the whole in English.
	Text string `json:"text"`
}

// New formats a message, whose arguments may be phrases themselves.
// The code and the format must be literals: the page's tests read them from the source.
func New(code, format string, args ...any) *Phrase {
	p := &Phrase{Code: code, Text: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		param, nested := arg.(*Phrase)
		if !nested {
			param = Plain(fmt.Sprint(arg))
		}
		p.Params = append(p.Params, param)
	}
	return p
}

// Plain returns a text that has no translation.
func Plain(text string) *Phrase { return &Phrase{Text: text} }

// Each returns the texts as plain phrases.
func Each(texts []string) (all []*Phrase) {
	for _, text := range texts {
		all = append(all, Plain(text))
	}
	return all
}

// Or joins alternatives.
func Or(items []*Phrase) *Phrase {
	return join(items, func(a, b *Phrase) *Phrase { return New("list.or", "%s or %s", a, b) })
}

// And joins things that all apply.
func And(items []*Phrase) *Phrase {
	return join(items, func(a, b *Phrase) *Phrase { return New("list.and", "%s and %s", a, b) })
}

// join halves the list, so that a long one does not nest deeply.
func join(items []*Phrase, pair func(a, b *Phrase) *Phrase) *Phrase {
	switch len(items) {
	case 0:
		return Plain("")
	case 1:
		return items[0]
	}
	return pair(join(items[:len(items)/2], pair), join(items[len(items)/2:], pair))
}

func (p *Phrase) String() string {
	if p == nil {
		return ""
	}
	return p.Text
}

// Map returns a copy whose texts all went through change, such as a mask.
// A message that is changed as a whole becomes plain, because a secret could lie across its parameters.
func (p *Phrase) Map(change func(string) string) *Phrase {
	if p == nil {
		return nil
	}
	if text := change(p.Text); text != p.Text {
		return Plain(text)
	}
	mapped := &Phrase{Code: p.Code, Text: p.Text}
	for _, param := range p.Params {
		mapped.Params = append(mapped.Params, param.Map(change))
	}
	return mapped
}
