package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// In a headless browser, a page that waits this long for the person is waiting in vain.
const unseenWait = 15 * time.Second

// person stands where the panel would: it follows the conversation and answers its questions.
type person struct {
	visit *visit
	show  func(protocol.Entry)
	// serving means that standard input is an MCP client's, whose conversations are followed and cannot be asked about.
	serving atomic.Bool

	mu     sync.Mutex
	unseen *time.Timer
}

func (p *person) see(ctx context.Context, event protocol.EntryEvent) error {
	entry := event.Entry
	if event.ConversationRef != p.visit.conversation && !p.serving.Load() {
		return nil
	}
	p.stopWaiting()
	switch {
	case entry.Streaming, entry.Step != nil && entry.Step.Status == protocol.StepRunning:
	case entry.Step != nil && (entry.Step.Status == protocol.StepHandoff || entry.Step.Status == protocol.StepConfirming):
		p.waitForPerson(ctx, event.ConversationRef, *entry.Step)
	case entry.Question != nil && entry.Question.Answer == "":
		// A notification's handler must not wait, or the answer's own reply could never be read.
		go func() {
			answer := protocol.AnswerParams{ConversationRef: event.ConversationRef, Seq: entry.Seq, Answer: protocol.AnswerNo}
			if batch := entry.Question.Batch; batch != nil {
				sayLines(os.Stderr, batchText(*batch))
			}
			switch {
			case entry.Question.Form != nil:
				if answer.Input = p.fill(*entry.Question); answer.Input != nil {
					answer.Answer = protocol.AnswerYes
				}
			case p.wasApproved(*entry.Question):
				answer.Answer = protocol.AnswerAdvance
			case p.agrees(*entry.Question):
				answer.Answer = protocol.AnswerYes
			}
			_, _ = rpc.Call(ctx, p.visit.host, protocol.QuestionAnswer, answer)
		}()
	default:
		p.show(entry)
	}
	return nil
}

// wasApproved reports whether --approve answers a question. A doubt about the model, and what the policy demands,
// are put to a person who is there.
func (p *person) wasApproved(question protocol.Question) bool {
	isApproval := question.Kind == protocol.AskApproval || question.Kind == protocol.AskShare
	if slices.Contains(question.Reasons, protocol.ReasonRepeat) || doubtText(question) != "" {
		return false
	}
	if slices.Contains(question.Reasons, protocol.ReasonPolicy) {
		// With nobody to ask, the gate's refusal names the rule.
		return !p.canAsk()
	}
	return isApproval && p.visit.approve != ""
}

func (p *person) canAsk() bool { return hasTerminal() && !p.serving.Load() }

func (p *person) agrees(question protocol.Question) bool {
	switch question.Kind {
	case protocol.AskSite:
		return confirm(fmt.Sprintf("Allow Plingside to read and use %s?", question.Origin))
	case protocol.AskContinue:
		return confirm(fmt.Sprintf("Go on after %d steps?", question.Steps))
	}
	text := fmt.Sprintf("Approve %s on %s", intentText(question.Intent), question.Origin)
	if question.Batch != nil {
		text += fmt.Sprintf(", for the %s above", phrase.Records(len(question.Batch.Records)))
	}
	if question.Effect == protocol.Destructive {
		text += " (destructive)"
	}
	if len(question.Sources) > 0 {
		text += ", which may carry data from " + strings.Join(question.Sources, ", ")
	}
	doubt := doubtText(question)
	text = doubt + text
	if slices.Contains(question.Reasons, protocol.ReasonRepeat) {
		text = fmt.Sprintf("This was sent before and %s. Sending it again may apply it twice. %s?", earlierText(question.Earlier), text)
		return p.ask(text, "Only a person can approve a repeat; --approve all does not.")
	}
	if doubt != "" {
		return p.ask(text+"?", "Name the action and its values in the request; --approve all does not approve a model's own.")
	}
	return p.approves(text + "?")
}

func doubtText(question protocol.Question) (text string) {
	if len(question.Guessed) > 0 {
		text = fmt.Sprintf("The model guessed %s. ", strings.Join(question.Guessed, ", "))
	}
	if slices.Contains(question.Reasons, protocol.ReasonUnsure) {
		text += "The model is not sure that this was meant. "
	}
	if question.Rows > 0 && question.Batch != nil {
		text += "A small model picked these records. "
	} else if question.Rows > 0 {
		text += fmt.Sprintf("The model picked records by their kind, %d in all, and this is the first. A yes is for all of them. ", question.Rows)
	}
	if slices.Contains(question.Reasons, protocol.ReasonMany) {
		text += fmt.Sprintf("The model has run this %d times with new values. A yes lets it go on. ", question.Steps)
	}
	return text
}

func earlierText(status protocol.StepStatus) string {
	switch status {
	case protocol.StepDone:
		return "was done"
	case protocol.StepFailed:
		return "failed"
	default:
		return "may have been applied"
	}
}

func (p *person) approves(question string) bool {
	return p.ask(question, "--approve all approves in advance.")
}

// ask puts a question on the terminal. With none, it prints the question and the remedy, and answers no.
func (p *person) ask(question, remedy string) bool {
	if !p.canAsk() {
		say(os.Stderr, "%s No: there is no terminal to ask on. %s", question, remedy)
		return false
	}
	return confirm(question)
}

func (p *person) answerDialog(question string) bool {
	p.stopWaiting()
	return p.visit.approve != "" || p.approves(question)
}

func (p *person) waitForPerson(ctx context.Context, conversation protocol.ConversationRef, step protocol.Step) {
	if p.visit.browser.Headed {
		say(os.Stderr, "The page is waiting for you: %s %s", intentText(step.Intent), step.Message)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unseen = time.AfterFunc(unseenWait, func() {
		say(os.Stderr, "The page is waiting for a person, and nobody can see it. Use --headed.")
		_, _ = rpc.Call(ctx, p.visit.host, protocol.TaskStop, conversation)
	})
}

func (p *person) stopWaiting() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unseen != nil {
		p.unseen.Stop()
	}
}
