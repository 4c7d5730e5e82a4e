package setup

import (
	"context"
	"errors"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/settings/policy"
)

// Meter counts a user's tokens by the day, across all their hosts.
type Meter interface {
	Spent(day time.Time) (int, error)
	Spend(day time.Time, tokens int) error
}

// governed asks the policy again before each request of a task.
type governed struct {
	chat.Model
	models *Models
	// opened is what the policy said when the model was opened.
	opened settings
	target target
}

func (g governed) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	if err := g.mayAsk(g.models.policy(ctx)); err != nil {
		return chat.Reply{}, err
	}
	reply, err := g.Model.Reply(ctx, request, onText)
	tokens := reply.InputTokens + reply.OutputTokens
	// A provider may give no counts, and gives none for a reply that the person stopped.
	if tokens == 0 && (err == nil || ctx.Err() != nil) {
		tokens = len(jsontext.Of([]any{request.System, request.Tools, request.Messages, reply.Message})) / 4
	}
	if spendErr := g.models.meter.Spend(time.Now(), tokens); spendErr != nil {
		return reply, errors.Join(err, spendErr)
	}
	return reply, err
}

func (g governed) mayAsk(p policy.Policy) error {
	now := g.opened
	if err := now.obey(p); err != nil {
		return err
	}
	if err := now.permits(g.target.Preset, g.target.chosenAddress, g.target.Model, ""); err != nil {
		return err
	}
	if now.noUserKeys != nil && g.opened.noUserKeys == nil {
		return now.noUserKeys
	}
	if now.client != g.opened.client {
		return policy.Rule{Key: "proxy or caFile", Source: "the policy"}.Refuse("The way to the model has changed, so send the message again")
	}
	budget, rule := p.TokenBudget()
	if rule.Key == "" {
		return nil
	}
	spent, err := g.models.meter.Spent(time.Now())
	if err == nil && spent >= budget {
		err = rule.Refuse("The %d tokens of today are spent until midnight UTC", budget)
	}
	return err
}
