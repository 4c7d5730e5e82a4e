package inspect

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/agent"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const placeholder = "(the person's request)"

var errRehearsed = errors.New("the rehearsal is over")

// rehearsal stands in for the model and the person, so that the request is the agent's own.
type rehearsal struct {
	agent.Pages
	agent.Person
	pages   []view.Page
	request chat.Request
}

func (r *rehearsal) Observe(ctx context.Context) (_ []view.Page, err error) {
	r.pages, err = r.Pages.Observe(ctx)
	return r.pages, err
}

func (r *rehearsal) Reply(_ context.Context, request chat.Request, _ func(string)) (chat.Reply, error) {
	r.request = request
	return chat.Reply{}, errRehearsed
}

func (*rehearsal) Recall(any) error { return nil }
func (*rehearsal) Spend(int, int)   {}

// Prompt gives the first request of a new task in the page's tab.
func (i Inspector) Prompt(ctx context.Context, key string) (protocol.Prompt, error) {
	tab, err := i.workspace(key)
	if err != nil {
		return protocol.Prompt{}, err
	}
	r := &rehearsal{Pages: tab}
	if err := (&agent.Agent{Pages: r, Model: chat.Opened{Model: r}, Person: r}).Run(ctx, placeholder); !errors.Is(err, errRehearsed) {
		return protocol.Prompt{}, err
	}
	prompt := protocol.Prompt{Cut: []string{}}
	for _, line := range r.cut() {
		prompt.Cut, prompt.CutPhrases = append(prompt.Cut, line.Error()), append(prompt.CutPhrases, phrase.Whole(line))
	}
	add := func(kind, name, text string) {
		prompt.Parts = append(prompt.Parts, protocol.PromptPart{Kind: kind, Name: name, Text: text, Tokens: estimateTokens(text)})
	}
	add("system", "", r.request.System)
	for _, tool := range r.request.Tools {
		text := new(jsontext.Builder).Set("name", tool.Name).Set("description", tool.Description).Set("parameters", tool.Schema)
		add("tool", tool.Name, string(text.JSON()))
	}
	for _, message := range r.request.Messages {
		add("message", "", message.Text)
	}
	return prompt, nil
}

func (r *rehearsal) cut() (cut []error) {
	note := func(count int, format string, args ...any) {
		if count > 0 {
			cut = append(cut, phrase.Errorf(format, slices.Concat([]any{count}, args)...))
		}
	}
	var records, shown, feedback, unavailable, capabilities int
	for _, page := range r.pages {
		held := page.Snapshot.Context
		records += held.RecordsTotal
		shown += len(view.Shown(page, r.pages))
		feedback += max(held.FeedbackTotal-len(held.Feedback), 0)
		unavailable += max(held.UnavailableTotal-len(held.Unavailable), 0)
		capabilities += max(page.Snapshot.CapabilitiesTotal-len(page.Snapshot.Capabilities), 0)
	}
	toolless := slices.DeleteFunc(view.ToolsOf(r.pages, nil).Offered(), func(tool chat.Tool) bool {
		return slices.ContainsFunc(r.request.Tools, func(offered chat.Tool) bool { return offered.Name == tool.Name })
	})
	note(records-shown, "The fields of %d of the %d records. The model can fetch them with %s.", records, view.ReadTool)
	note(len(toolless), "%d of the capabilities, chosen anew for each request. The model can fetch them with %s.", view.FindTool)
	note(capabilities, "%d of the capabilities, which have no tool.")
	note(feedback, "%d of the feedback items.")
	note(unavailable, "%d of the unavailable actions.")
	for _, message := range r.request.Messages {
		note(len(shortened.FindAllString(message.Text, -1)), "The ends of %d long values.")
	}
	return cut
}

var (
	shortened = regexp.MustCompile(`\S…`)
	// Each piece is about one token of a current vocabulary.
	piece = regexp.MustCompile(`[^\pL\pN\n]?[A-Z]?[a-z]{1,9}|[A-Z]{1,3}|\d{1,3}| ?[[:punct:]]{1,3}\n?|\s+|.`)
)

func estimateTokens(text string) int {
	return len(piece.FindAllStringIndex(strings.TrimSpace(text), -1))
}
