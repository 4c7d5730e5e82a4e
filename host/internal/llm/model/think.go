package model

import "strings"

var thinkTags = map[string]string{"<think>": "</think>", "<thinking>": "</thinking>", "<thought>": "</thought>"}

// answer passes text on as it arrives, without the reasoning that some models put in tags before it.
type answer struct {
	onText func(string)
	text   strings.Builder
	// held may yet turn out to be a tag, or reasoning.
	held string
	// closing is the tag that is awaited.
	closing string
}

func (a *answer) spoke() bool { return a.text.Len() > 0 }

func (a *answer) write(delta string) {
	if a.spoke() {
		a.pass(delta)
		return
	}
	a.held += delta
	if a.closing != "" {
		_, after, closed := strings.Cut(a.held, a.closing)
		if !closed {
			a.held = a.held[max(0, len(a.held)-len(a.closing)):]
			return
		}
		a.held, a.closing = after, ""
	}
	a.held = strings.TrimLeft(a.held, " \t\r\n")
	for opening, closing := range thinkTags {
		if rest, opened := strings.CutPrefix(a.held, opening); opened {
			a.held, a.closing = "", closing
			a.write(rest)
			return
		}
		if strings.HasPrefix(opening, a.held) {
			return
		}
	}
	a.flush()
}

func (a *answer) flush() {
	if a.closing == "" {
		a.pass(a.held)
	}
	a.held = ""
}

func (a *answer) pass(text string) {
	a.text.WriteString(text)
	if text != "" && a.onText != nil {
		a.onText(text)
	}
}
