package conversation

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// Task is one running request. Its work calls Show and Ask in turn; clients call the rest at any time.
type Task struct {
	// Stop ends the task's context.
	Stop func()
	// Patience is how long a question waits before it counts as refused. The work may change it.
	Patience time.Duration

	all     *Conversations
	id      string
	caller  protocol.Caller
	started time.Time
	seq     int
	origins []string
	tally   tally
	sends   *sends
	tokens  struct{ input, output int }

	waiting atomic.Bool

	mu     sync.Mutex
	tabs   []int
	asking *asking
}

type asking struct {
	seq         int
	offerAlways bool
	takesInput  bool
	answer      chan protocol.AnswerParams
}

func newTask(all *Conversations, conversation protocol.Conversation, tabs []int, stop func()) *Task {
	return &Task{Stop: stop, Patience: 30 * time.Minute, all: all, id: conversation.ID, started: time.Now(),
		seq: len(conversation.Entries), origins: conversation.Origins, sends: newSends(conversation.Entries), tabs: tabs}
}

// Show stores and shows an entry. A new one gets its seq here; showing it again replaces it.
func (t *Task) Show(entry *protocol.Entry) error {
	shown := *entry
	if shown.Seq == 0 {
		shown.Seq, shown.At = t.seq+1, time.Now().UnixMilli()
	}
	t.tally.note(shown)
	t.sends.note(shown)
	t.waiting.Store(WaitsForPerson(shown))
	if err := t.all.save(t.id, shown); err != nil {
		// How a step ended is shown even if it cannot be stored.
		if entry.Seq != 0 && entry.Step != nil {
			t.all.show(protocol.EntryEvent{ConversationRef: protocol.ConversationRef{Conversation: t.id}, Entry: shown})
		}
		return err
	}
	*entry, t.seq = shown, max(t.seq, shown.Seq)
	return nil
}

// WaitsForPerson reports whether an entry is a question with no answer yet, or a step that the person must finish.
func WaitsForPerson(entry protocol.Entry) bool {
	return entry.Question != nil && entry.Question.Answer == "" ||
		entry.Step != nil && (entry.Step.Status == protocol.StepHandoff || entry.Step.Status == protocol.StepConfirming)
}

// Ask waits for the person. "no" and "expired" are refusals.
func (t *Task) Ask(ctx context.Context, question protocol.Question) (protocol.Answer, error) {
	given, err := t.await(ctx, question)
	return given.Answer, err
}

// Fill asks for an action's input, and gives nil if the person gave none.
func (t *Task) Fill(ctx context.Context, question protocol.Question) (protocol.Object, error) {
	given, err := t.await(ctx, question)
	return given.Input, err
}

// Choose asks about a batch, of which the person may leave rows out.
func (t *Task) Choose(ctx context.Context, question protocol.Question) (protocol.AnswerParams, error) {
	return t.await(ctx, question)
}

func (t *Task) await(ctx context.Context, question protocol.Question) (protocol.AnswerParams, error) {
	waiting := &asking{t.seq + 1, question.OfferAlways, question.Kind == protocol.AskInput, make(chan protocol.AnswerParams, 1)}
	given := protocol.AnswerParams{Answer: protocol.AnswerExpired}
	t.mu.Lock()
	t.asking = waiting
	t.mu.Unlock()
	entry := protocol.Entry{Kind: protocol.EntryQuestion, Question: &question}
	if err := t.Show(&entry); err != nil {
		return given, err
	}
	ctx, cancel := context.WithTimeout(ctx, t.Patience)
	defer cancel()
	select {
	case given = <-waiting.answer:
	case <-ctx.Done():
		t.mu.Lock()
		t.asking = nil
		t.mu.Unlock()
	}
	if question.Answer = given.Answer; question.Batch != nil {
		question.Without = given.Without
	}
	return given, t.Show(&entry)
}

// Answer passes on the person's answer to a question, once.
func (t *Task) Answer(given protocol.AnswerParams) error {
	answer := given.Answer
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.asking == nil || t.asking.seq != given.Seq {
		return problem.New("not_asking", "Send your request again.", "That question is no longer waiting for an answer.")
	}
	if answer != protocol.AnswerYes && answer != protocol.AnswerAdvance && answer != protocol.AnswerNo && (answer != protocol.AnswerAlways || !t.asking.offerAlways) {
		return problem.New("bad_params", "Answer yes or no.", "%q is not an answer to that question.", answer)
	}
	if fills := t.asking.takesInput && answer == protocol.AnswerYes; fills != (given.Input != nil) || fills && given.Input[0] != '{' {
		return problem.New("bad_params", "Give an input, as one JSON object, only with a yes to a form.", "That input does not go with that answer.")
	}
	t.asking.answer <- given
	t.asking = nil
	return nil
}

// Tabs gives the tabs that the person put in the task.
func (t *Task) Tabs() []int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.tabs
}

// SetTabs replaces them.
func (t *Task) SetTabs(tabs []int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tabs = tabs
}

// Origins gives the sites whose data the conversation holds.
func (t *Task) Origins() []string { return slices.Clone(t.origins) }

// Hold notes that the conversation now holds data from an origin.
func (t *Task) Hold(origin string) error {
	if slices.Contains(t.origins, origin) {
		return nil
	}
	t.origins = append(t.origins, origin)
	return t.all.store.SaveOrigins(t.id, t.origins)
}

// Earlier gives how the same write ended when it last left the page, or "" if it would be no repeat.
func (t *Task) Earlier(intent protocol.Intent) protocol.StepStatus { return t.sends.earlier(intent) }

// Recall reads what the agent remembers of earlier tasks into memory.
func (t *Task) Recall(memory any) error { return t.all.store.Memory(t.id, memory) }

// Remember replaces it.
func (t *Task) Remember(memory any) error { return t.all.store.SaveMemory(t.id, memory) }

// SaveJob keeps what a job was given, for a later run and for its report.
func (t *Task) SaveJob(seq int, job any) error { return t.all.store.SaveJob(t.id, seq, job) }

// Spend adds to the task's count of tokens.
func (t *Task) Spend(input, output int) {
	t.tokens.input += input
	t.tokens.output += output
}

// do turns a panic into a failure of this task alone.
func (t *Task) do(ctx context.Context, work func(context.Context, *Task) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = phrase.Errorf("The task failed inside the host: %v", cause)
		}
	}()
	return work(ctx, t)
}

func (t *Task) finish(failure error, stopped bool) (protocol.Summary, error) {
	summary := t.tally.summary()
	summary.InputTokens, summary.OutputTokens = t.tokens.input, t.tokens.output
	summary.DurationMs = time.Since(t.started).Milliseconds()
	if stopped {
		summary.Outcome = protocol.OutcomeStopped
	} else if failure != nil {
		summary.Outcome = protocol.OutcomeFailed
		// The person's own no, to a site, to going on or to resuming, is no failure.
		if problem.Is(failure, protocol.CodeSiteNotAllowed) || problem.Is(failure, protocol.CodeStepBudget) || problem.Is(failure, protocol.CodeCancelled) {
			summary.Outcome = protocol.OutcomeStopped
		}
		if err := t.Show(&protocol.Entry{Kind: protocol.EntryProblem, Problem: problem.From(failure)}); err != nil {
			return summary, failure
		}
	}
	return summary, t.Show(&protocol.Entry{Kind: protocol.EntrySummary, Summary: &summary})
}
