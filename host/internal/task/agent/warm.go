package agent

import (
	"context"

	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/planner"
	"plingside/host/internal/task/view"
)

// Warm has the model read the start of a task's first request, which holds no record. It needs no Person.
func (a *Agent) Warm(ctx context.Context) error {
	if err := a.observe(ctx); err != nil || len(a.pages) == 0 {
		return err
	}
	if a.Model.Guided {
		return a.task("", planner.Exchange{}).Warm(ctx)
	}
	tools := a.offer.within(a.tools, a.budget())
	if len(a.offer.wanted) > 0 {
		// Which tools are offered depends on a request that is still to come.
		return nil
	}
	// A chat template refuses a conversation with no message.
	messages := []chat.Message{{Role: chat.User, Text: "."}}
	_, err := a.Model.Reply(ctx, chat.Request{System: view.System, Tools: tools, Messages: messages, MaxTokens: 1}, func(string) {})
	return err
}
