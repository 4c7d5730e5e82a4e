package conversation

import (
	"context"
	"testing"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/store"
	"plingside/protocol"
)

var where = protocol.TabsParams{ConversationRef: protocol.ConversationRef{Conversation: "c"}}

func host(t *testing.T, dir string, show func(protocol.EntryEvent)) *Conversations {
	data, err := store.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { data.Close() })
	return New(data, show)
}

func unseen(protocol.EntryEvent) {}

func step(capability string, effect protocol.Effect, status protocol.StepStatus, code string) protocol.Step {
	return protocol.Step{Intent: protocol.Intent{Capability: capability, Effect: effect}, Status: status, Code: code}
}

func TestOutcomeFollowsTheSteps(t *testing.T) {
	added, read := step("add", "write", "done", ""), step("find", "read", "done", "")
	opened, filled, closed := step("edit", "write", "opened", ""), step("name", "write", "done", ""), step("close", "write", "unchanged", "")
	filled.Basis, closed.Changes = protocol.BasisField, []protocol.Change{{Kind: protocol.ChangeDialog}}
	for name, c := range map[string]struct {
		steps []protocol.Step
		want  protocol.Outcome
	}{
		"no steps":                        {nil, "answered"},
		"only reading":                    {[]protocol.Step{read}, "answered"},
		"a write":                         {[]protocol.Step{added}, "done"},
		"a slip that was corrected":       {[]protocol.Step{step("create", "", "failed", "CAPABILITY_NOT_EXPOSED"), added}, "done"},
		"a slip, and then only reading":   {[]protocol.Step{step("add", "write", "failed", "INVALID_ARGS"), read}, "incomplete"},
		"a failure that was retried":      {[]protocol.Step{step("add", "write", "failed", "EXECUTION_FAILED"), added}, "done"},
		"a failure, and another write":    {[]protocol.Step{step("pay", "write", "failed", "ACTION_UNAVAILABLE"), added}, "incomplete"},
		"a write that changed nothing":    {[]protocol.Step{added, step("pay", "write", "unchanged", "")}, "incomplete"},
		"only a dialog":                   {[]protocol.Step{opened}, "waiting"},
		"a write, and a form left unsent": {[]protocol.Step{added, opened, filled, read}, "waiting"},
		"a form that was sent":            {[]protocol.Step{opened, filled, added}, "done"},
		"a dialog closed on the way":      {[]protocol.Step{closed, added}, "done"},
		"a dialog that only closed":       {[]protocol.Step{opened, filled, closed}, "incomplete"},
		"a refusal":                       {[]protocol.Step{step("add", "write", "refused", ""), added}, "incomplete"},
		"a lost answer, and then success": {[]protocol.Step{step("add", "write", "unknown", ""), added}, "incomplete"},
	} {
		var steps tally
		for _, step := range c.steps {
			steps.note(protocol.Entry{Step: &step})
		}
		if got := steps.summary().Outcome; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAnUnfinishedAnswerIsNotShownAsDone(t *testing.T) {
	var steps tally
	added := step("add", "write", "done", "")
	steps.note(protocol.Entry{Step: &added})
	steps.note(protocol.Entry{Kind: protocol.EntryAnswer, Unfinished: true})
	if got := steps.summary().Outcome; got != protocol.OutcomeIncomplete {
		t.Errorf("got %s", got)
	}
}

func TestATaskThatEndsOnAQuestionIsWaiting(t *testing.T) {
	for text, want := range map[string]protocol.Outcome{"Added. **Which day?**": "waiting", "哪一天？": "waiting", "Why? It was due.": "done"} {
		var steps tally
		added := step("add", "write", "done", "")
		steps.note(protocol.Entry{Step: &added})
		steps.note(protocol.Entry{Kind: protocol.EntryAnswer, Text: text})
		if got := steps.summary().Outcome; got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestAQuestionTakesOnlyItsOwnAnswersAndOnlyOnce(t *testing.T) {
	var all *Conversations
	var refusals []error
	all = host(t, t.TempDir(), func(event protocol.EntryEvent) {
		if question := event.Entry.Question; question != nil && question.Answer == "" {
			task, _ := all.Running("c")
			seq := event.Entry.Seq
			refusals = []error{task.Answer(protocol.AnswerParams{Seq: seq + 1, Answer: "yes"}), task.Answer(protocol.AnswerParams{Seq: seq, Answer: "always"}), task.Answer(protocol.AnswerParams{Seq: seq, Answer: "no"}), task.Answer(protocol.AnswerParams{Seq: seq, Answer: "yes"})}
		}
	})
	var answer protocol.Answer
	_, err := all.Run(t.Context(), where, protocol.Entry{}, func(ctx context.Context, task *Task) (err error) {
		answer, err = task.Ask(ctx, protocol.Question{})
		return err
	})
	if err != nil || answer != "no" || refusals[0] == nil || refusals[1] == nil || refusals[2] != nil || refusals[3] == nil {
		t.Errorf("%v, %s, %v", err, answer, refusals)
	}
}

func TestAnUnansweredQuestionExpiresAndALateYesIsRefused(t *testing.T) {
	var answer protocol.Answer
	var late error
	_, err := host(t, t.TempDir(), unseen).Run(t.Context(), where, protocol.Entry{}, func(ctx context.Context, task *Task) (err error) {
		task.Patience = time.Millisecond
		answer, err = task.Ask(ctx, protocol.Question{})
		late = task.Answer(protocol.AnswerParams{Seq: task.seq, Answer: protocol.AnswerYes})
		return err
	})
	if err != nil || answer != protocol.AnswerExpired || !problem.Is(late, "not_asking") {
		t.Errorf("%v, %s, %v", err, answer, late)
	}
}

func TestAnotherHostLeavesARunningTaskAlone(t *testing.T) {
	dir := t.TempDir()
	first, second := host(t, dir, unseen), host(t, dir, unseen)
	summary, err := first.Run(t.Context(), where, protocol.Entry{Text: "Go"}, func(ctx context.Context, _ *Task) error {
		seen, err := second.Get("c")
		_, starting := second.Run(ctx, where, protocol.Entry{}, nil)
		if !seen.Running || len(seen.Entries) != 1 || !problem.Is(starting, "busy") || !problem.Is(second.Delete("c"), "busy") {
			t.Errorf("%+v, %v", seen, starting)
		}
		return err
	})
	if seen, _ := second.Get("c"); err != nil || summary.Outcome != "answered" || seen.Running || len(seen.Entries) != 2 {
		t.Errorf("%v, %+v", err, seen)
	}
}

func TestAPanicFailsItsTaskAlone(t *testing.T) {
	all := host(t, t.TempDir(), unseen)
	summary, err := all.Run(t.Context(), where, protocol.Entry{}, func(context.Context, *Task) error { panic("broken") })
	if err != nil || summary.Outcome != "failed" || all.Delete("c") != nil {
		t.Errorf("%v, %+v", err, summary)
	}
}
