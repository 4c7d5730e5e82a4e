// Package gate is the only way to a page. Every caller passes the same steps: policy, site consent, the
// checks of the call, approval, the journal, the invoke, the evidence, and the audit log.
package gate

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/gate/audit"
	"plingside/host/internal/gate/permission"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// Browser carries binding events to pages.
type Browser interface {
	Get(page string) (protocol.Page, error)
	All() []protocol.Page
	// Await checks ready at every change of the pages, and reports whether it held before ctx ended.
	Await(ctx context.Context, ready func() bool) bool
	// Request fails with the problem "no_page" only if the page never got the request.
	Request(ctx context.Context, page string, request protocol.BoundRequest) (json.RawMessage, error)
	Cancel(page string, cancel protocol.BoundCancel)
	Highlight(page string, highlight protocol.BoundHighlight)
	Point(ctx context.Context, page string, point protocol.BoundPoint) (protocol.Pointed, error)
	Open(ctx context.Context, opening protocol.Opening) (tab int, err error)
	Probe(ctx context.Context, probe protocol.Probe) (protocol.Probed, error)
	AddressOf(ctx context.Context, tab int) (protocol.Address, error)
	Teach(ctx context.Context, teaching protocol.Teaching) (protocol.Taught, error)
}

// Journal records an invoke before it is sent, and every call once it has ended.
type Journal interface {
	Intend(event audit.Event) (release func(), err error)
	Record(event audit.Event) error
}

// Conversation is where a caller's steps are shown and the person is asked.
type Conversation interface {
	Show(entry *protocol.Entry) error
	Ask(ctx context.Context, question protocol.Question) (protocol.Answer, error)
	// Origins gives the sites whose data it holds, and Hold adds one.
	Origins() []string
	Hold(origin string) error
	// Choose asks about a batch. The answer has the rows that the person left out.
	Choose(ctx context.Context, question protocol.Question) (protocol.AnswerParams, error)
	// Earlier gives how the same write ended when it last left the page, or "" if it would be no repeat.
	Earlier(intent protocol.Intent) protocol.StepStatus
}

// Gate is safe for concurrent use.
type Gate struct {
	Browser Browser
	// Policy gives the administrator's policy as it is at that moment.
	Policy      func(context.Context) policy.Policy
	Permissions permission.Book
	Journal     Journal
	Log         logrus.FieldLogger
	// Packs says which site pack has a hash, if it is in force at an origin. Without it, none is.
	Packs func(now policy.Policy, origin, hash string) (*protocol.PackRef, error)
	// NeverAlways leaves out "Always allow", for a person who would have no way to take it back.
	NeverAlways bool

	turns turns
	// lastRefused maps a caller to the page that it was last refused outside any task.
	lastRefused sync.Map
}

// Guard takes one caller through the gate for the length of one task. It is not safe for concurrent use.
type Guard struct {
	*Gate
	caller       protocol.Caller
	conversation Conversation
	// declined holds the origins that the person turned down, who is not asked twice.
	declined map[string]bool
	// noted holds the origins whose refusal is in the audit log already.
	noted    map[string]bool
	redactor redactor
	overview overview
	shown    shownRows
}

// Open gives a task its guard. With no conversation, nobody can be asked, and only allowed sites can be read.
func (g *Gate) Open(caller protocol.Caller, conversation Conversation) *Guard {
	if conversation == nil {
		conversation = nobody{}
	}
	return &Guard{Gate: g, caller: caller, conversation: conversation, declined: map[string]bool{}, noted: map[string]bool{}}
}

// Call asks for one capability. A folded capability's row is the input's "record".
type Call struct {
	Page       string
	Capability string
	Input      json.RawMessage
	// ThenDescribe says that the caller will ask for an overview next.
	ThenDescribe bool
	// InReach, if it is set, reports whether a page is still among the caller's.
	InReach func(page string) bool
	// Guessed holds the paths of the input's values that came from nobody. Many, if it is set, is how often the
	// caller has made this call with new values. Either puts a write to the person.
	Guessed []string
	Many    int
	// Rows, if it is set, is how many rows a small model picked by their kind, of which this is the first.
	Rows int
	// Unsure says that a small model may have chosen the action, or what it acts on, wrongly.
	Unsure bool
	// Grant is the approval of a batch that this call is a row of.
	Grant *Grant
	// IsNeedless says that the call's result holds already, so that it is no failure if the page has nothing to do.
	IsNeedless bool
}

// Result is how a call ended.
type Result struct {
	Step protocol.Step
	// Page is the key of the call's page, or of the one that took its place while the person was asked.
	Page string
	// Response is the page's envelope or, where the page gave none, one that the gate wrote in its place.
	Response json.RawMessage
	// MayHaveRun is false only when it is certain that nothing was applied.
	MayHaveRun bool
	// Navigating means that the document is being replaced.
	Navigating bool
	// HeldAlready means that the call set a control to what it held before.
	HeldAlready bool
	// Answer is the person's, if they were asked to approve the call.
	Answer protocol.Answer
}

// Succeeded reports whether the calls that were meant to follow this one can go on.
func (r Result) Succeeded() bool {
	return r.Step.Status == protocol.StepDone || r.Step.Status == protocol.StepOpened
}

// Invoke runs a call at most once, and shows its step. A refusal or a page's failure is a result; an error means
// that the page could not be used, or the step not be recorded. A step that comes with an error is true all the same.
func (g *Guard) Invoke(ctx context.Context, call Call) (Result, error) {
	id, started, watch := rand.Text(), time.Now(), startWatch()
	others := g.turns.watch(call.Page)
	defer others.stop()
	plan, err := g.plan(ctx, call)
	watch.lap(&watch.Validate)
	if err == nil {
		err = g.approve(ctx, plan)
		watch.lap(&watch.Approve)
	}
	entry := protocol.Entry{Kind: protocol.EntryStep}
	finish := func(result Result, recording error) (Result, error) {
		result.Step.Tab, result.Step.Timings, result.Answer = plan.page.Tab, watch.Timings, plan.answer
		result.Page = plan.call.Page
		call.excuse(&result)
		entry.Step = &result.Step
		g.Log.WithFields(logrus.Fields{"caller": g.caller, "request": id, "status": result.Step.Status}).Info("invoke")
		return result, unrecorded(result, errors.Join(recording, g.conversation.Show(&entry)))
	}
	unsent := func(cause error) (Result, error) {
		return finish(notSent(cause).result(id, plan.intent), g.recordRefusal(g.event(id, plan, started), cause))
	}
	if err == nil {
		entry.Step = plan.waitingStep()
		err = g.conversation.Show(&entry)
	}
	if asRefusal(err) != nil {
		return unsent(err)
	} else if err != nil {
		return Result{}, errors.Join(err, g.recordRefusal(g.event(id, plan, started), err))
	}

	done, err := g.takeTurn(ctx, plan, others)
	watch.lap(&watch.Validate)
	if asRefusal(err) != nil {
		return unsent(err)
	} else if err != nil {
		result, recording := unsent(err)
		return result, errors.Join(err, recording)
	}
	defer done()
	event := g.event(id, plan, started)
	release, err := g.Journal.Intend(event)
	if err != nil {
		return finish(refuse(codeUnavailable, "This could not be entered in the audit log, so it did not run.").result(id, plan.intent), err)
	}
	defer release()
	call.Grant.spend(plan.row)
	response, err := g.send(ctx, id, plan)
	response = g.overview.takeFrom(response, plan.page)
	watch.lapInPage(response)
	if asRefusal(err) != nil {
		return unsent(err)
	}
	result := g.judge(ctx, id, plan, hideInResult(g.redactor.redact(response, plan.rules), plan.rules), err)
	return finish(result, g.recordResult(event, result))
}

type nobody struct{}

func (nobody) Show(*protocol.Entry) error { return nil }
func (nobody) Origins() []string          { return nil }
func (nobody) Hold(string) error          { return nil }
func (nobody) Ask(context.Context, protocol.Question) (protocol.Answer, error) {
	return protocol.AnswerNo, nil
}

func (nobody) Choose(context.Context, protocol.Question) (protocol.AnswerParams, error) {
	return protocol.AnswerParams{Answer: protocol.AnswerNo}, nil
}

func (nobody) Earlier(protocol.Intent) protocol.StepStatus { return "" }
