package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model/grammar"
	"plingside/host/internal/task/view"
)

const mostReplyTokens = 600

// Unheld is the code of a reply that did not follow its schema.
const Unheld = "model_bad_reply"

// question is one kind of question. Its instruction and examples are the same on every site, so an engine reads them once.
type question struct {
	instruction string
	// examples alternate between what is asked and the reply.
	examples []string
}

func (q question) request(text string) chat.Request {
	request := chat.Request{System: q.instruction, MaxTokens: mostReplyTokens}
	for i, example := range q.examples {
		request.Messages = append(request.Messages, chat.Message{Role: []chat.Role{chat.User, chat.Assistant}[i%2], Text: example})
	}
	request.Messages = append(request.Messages, chat.Message{Role: chat.User, Text: text})
	return request
}

// ask gives a reply that is JSON.
func (t *Task) ask(ctx context.Context, q question, text string, schema json.RawMessage) (json.RawMessage, error) {
	request := q.request(text)
	request.Schema = schema
	reply, err := t.Model.Reply(ctx, request, nil)
	t.Desk.Spend(reply.InputTokens, reply.OutputTokens)
	if err != nil {
		return nil, err
	}
	if !json.Valid([]byte(reply.Text)) {
		return nil, problem.New(Unheld, "Use llama.cpp, Ollama or LM Studio, or choose a larger model.",
			"The server did not hold the model's reply to the schema that it was given.")
	}
	return json.RawMessage(strings.TrimSpace(reply.Text)), nil
}

// pick gives one of the options.
func (t *Task) pick(ctx context.Context, q question, text string, options ...string) (string, error) {
	reply, err := t.ask(ctx, q, text, grammar.OneOf(options...))
	return jsontext.String(reply), err
}

func (t *Task) affirms(ctx context.Context, q question, text string) (bool, error) {
	reply, err := t.pick(ctx, q, text, "yes", "no")
	return reply == "yes", err
}

// Warm has the engine read what the first request on these pages will begin with. The likeliest to be needed come first.
func (t *Task) Warm(ctx context.Context) error {
	requests := []chat.Request{kindQuestion.request(""), actionQuestion.request(t.menu(t.actions().fitting(""))), valuesQuestion.request(t.today())}
	questions := []question{wantedQuestion}
	if t.hasRows() {
		questions = append(questions, rowsQuestion, switchQuestion, stateQuestion, kindsQuestion)
	}
	if slices.ContainsFunc(t.Desk.Scene().Pages, func(page view.Page) bool { return len(measures(page, false)) > 0 }) {
		questions = append(questions, limitQuestion, figureQuestion)
	}
	for _, q := range append(questions, saidQuestion, dayQuestion) {
		requests = append(requests, q.request(""))
	}
	for _, request := range requests {
		request.MaxTokens = 1
		if _, err := t.Model.Reply(ctx, request, nil); ctx.Err() != nil || problem.Is(err, "model_unreachable") {
			return err
		}
	}
	return t.learnSearches(ctx)
}

func anyOf(schemas ...json.RawMessage) json.RawMessage {
	return jsontext.Of(map[string]any{"anyOf": schemas})
}

func listOf(item json.RawMessage, fewest, most int) json.RawMessage {
	return jsontext.Of(map[string]any{"type": "array", "items": item, "minItems": fewest, "maxItems": most})
}

var (
	anyText = json.RawMessage(`{"type":"string"}`)
	null    = json.RawMessage(`{"type":"null"}`)
)
