package gate

import (
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// What the audit log says of a call's approval.
const (
	notNeeded = "none"
	byPerson  = "person"
	byAlways  = "always"
	inAdvance = "advance"
	byPage    = "page"
	notGiven  = "refused"
)

// sources gives the other origins whose data could leak in an input to this page.
func (g *Guard) sources(page protocol.Page) []string {
	return slices.DeleteFunc(g.conversation.Origins(), func(origin string) bool { return origin == page.Origin })
}

func (g *Guard) byModel() bool {
	return g.caller == protocol.CallerAgent || g.caller == protocol.CallerMCP
}

// pageAsks reports whether the page will put its own question to the person.
func (p *plan) pageAsks() bool {
	return p.pack == nil && p.page.Announcement.Confirms != "client" && p.capability.Approval != protocol.ApprovalNone
}

// question gives what the panel must ask about a plan. It has no reasons if there is nothing to ask.
func (g *Guard) question(plan *plan) protocol.Question {
	question := protocol.Question{Kind: protocol.AskApproval, Intent: plan.intent, Tab: plan.page.Tab}
	capability := plan.capability
	if !plan.pageAsks() {
		if capability.Effect == protocol.Destructive {
			question.Reasons = append(question.Reasons, protocol.ReasonDestructive)
		} else if capability.Approval != protocol.ApprovalNone {
			question.Reasons = append(question.Reasons, protocol.ReasonPage)
		}
	}
	if plan.site.Mode == protocol.ModeAsk && capability.Effect != protocol.Read {
		question.Reasons = append(question.Reasons, protocol.ReasonMode)
	}
	if plan.rules.ConfirmsWrites() && capability.Effect != protocol.Read {
		question.Reasons = append(question.Reasons, protocol.ReasonPolicy)
	}
	// A model can also spell data out by its choice among actions that take no input.
	byModel := g.byModel()
	if sources := g.sources(plan.page); len(sources) > 0 && (byModel || !jsontext.IsEmpty(plan.input)) {
		question.Reasons, question.Sources = append(question.Reasons, protocol.ReasonCrossOrigin), sources
	}
	if byModel && capability.Effect != protocol.Read {
		if question.Earlier = g.conversation.Earlier(plan.intent); question.Earlier != "" {
			question.Reasons = append(question.Reasons, protocol.ReasonRepeat)
		}
		if question.Guessed = plan.call.Guessed; len(question.Guessed) > 0 {
			question.Reasons = append(question.Reasons, protocol.ReasonGuess)
		}
		if question.Rows = plan.call.Rows; question.Rows > 0 {
			question.Reasons = append(question.Reasons, protocol.ReasonRows)
		}
		if plan.call.Unsure {
			question.Reasons = append(question.Reasons, protocol.ReasonUnsure)
		}
		if question.Steps = plan.call.Many; question.Steps > 0 {
			question.Reasons = append(question.Reasons, protocol.ReasonMany)
		}
	}
	question.OfferAlways = !g.NeverAlways && slices.Equal(question.Reasons, []protocol.Reason{protocol.ReasonPage}) &&
		capability.Approval == protocol.ApprovalAsk
	return question
}

// standing gives what lets a plan run with nobody being asked, or notGiven.
func (p *plan) standing(question protocol.Question) string {
	switch {
	case p.call.Grant != nil:
		return p.call.Grant.approval
	case len(question.Reasons) == 0 && p.pageAsks():
		return byPage
	case len(question.Reasons) == 0:
		return notNeeded
	case question.OfferAlways && slices.Contains(p.site.Always, p.alwaysKey()):
		return byAlways
	}
	return notGiven
}

// approve asks the person where that is needed, and notes in the plan who approved. The plan is checked again
// before it is sent.
func (g *Guard) approve(ctx context.Context, plan *plan) error {
	question := g.question(plan)
	if plan.approval = plan.standing(question); plan.approval != notGiven {
		return plan.needsPerson(question)
	}
	plan.outlastsReload = g.outlastsReload(plan.page)
	answer, err := g.conversation.Ask(ctx, question)
	if err != nil {
		return err
	}
	return g.takeAnswer(plan, question, answer)
}

func (g *Guard) takeAnswer(plan *plan, question protocol.Question, answer protocol.Answer) error {
	if plan.answer = answer; question.Earlier != "" && answer != protocol.AnswerYes {
		return refuse(codeDenied, "This was sent before, and the person did not agree to send it again.")
	}
	switch answer {
	case protocol.AnswerYes, protocol.AnswerAdvance:
	case protocol.AnswerAlways:
		if err := g.Permissions.AllowAlways(plan.page.Origin, plan.alwaysKey()); err != nil {
			return err
		}
	case protocol.AnswerExpired:
		return refuse(codeDenied, "The person gave no answer, so it was not done.")
	default:
		return refuse(codeDenied, "The person did not approve this, so it was not done.")
	}
	if plan.approval = byPerson; answer == protocol.AnswerAdvance {
		plan.approval = inAdvance
	}
	return plan.needsPerson(question)
}

// needsPerson refuses a yes that was given in advance, where only an answer to the question itself will do.
func (p *plan) needsPerson(question protocol.Question) (err error) {
	switch {
	case p.approval != inAdvance:
		return nil
	case slices.Contains(question.Reasons, protocol.ReasonPolicy):
		err = p.rules.ConfirmRule.Refuse("A person must approve each change when it is asked about, and nobody did")
	case slices.Contains(question.Reasons, protocol.ReasonRepeat):
		err = refuse(codeDenied, "This was sent before, and only a person can approve sending it again, so it was not done.")
	case slices.Contains(question.Reasons, protocol.ReasonGuess):
		err = refuse(codeDenied, "Nobody gave the value of %s, and only a person can approve a guess, so it was not done.", strings.Join(question.Guessed, ", "))
	case slices.Contains(question.Reasons, protocol.ReasonRows):
		err = refuse(codeDenied, "The model picked %d records by their kind, and only a person can approve that, so it was not done.", question.Rows)
	case slices.Contains(question.Reasons, protocol.ReasonUnsure):
		err = refuse(codeDenied, "The model is not sure that this was meant, and only a person can approve that, so it was not done.")
	case slices.Contains(question.Reasons, protocol.ReasonMany):
		err = refuse(codeDenied, "This ran %d times with new values, and only a person can approve more, so it was not done.", question.Steps)
	default:
		return nil
	}
	p.approval = notGiven
	return err
}

// approveSearch asks before a search carries one origin's data to another.
func (g *Guard) approveSearch(ctx context.Context, page protocol.Page, input protocol.DescribeInput) error {
	sources := g.sources(page)
	if len(sources) == 0 {
		return nil
	}
	sent := protocol.DescribeInput{Query: input.Query, Record: input.Record, Offset: input.Offset, Selection: input.Selection}
	answer, err := g.conversation.Ask(ctx, protocol.Question{
		Kind: protocol.AskShare, Tab: page.Tab, Sources: sources, Reasons: []protocol.Reason{protocol.ReasonCrossOrigin},
		Intent: protocol.Intent{Origin: page.Origin, Effect: protocol.Read, Input: protocol.Object(jsontext.Of(sent))},
	})
	if err == nil && answer != protocol.AnswerYes && answer != protocol.AnswerAdvance {
		return refuse(codeDenied, "The person did not approve sending this to %s.", page.Origin)
	}
	return err
}
