package conversation

import (
	"slices"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func isOpen(entries []protocol.Entry) bool {
	return len(entries) > 0 && entries[len(entries)-1].Kind != protocol.EntrySummary
}

// closeInterrupted ends the task that a dead host left open. The caller holds the conversation's lock.
func (c *Conversations) closeInterrupted(conversation *protocol.Conversation) error {
	entries := conversation.Entries
	if !isOpen(entries) {
		return nil
	}
	start := len(entries) - 1
	for start > 0 && entries[start].Kind != protocol.EntryRequest {
		start--
	}
	var steps tally
	for i := start; i < len(entries); i++ {
		giveUp(&entries[i])
		steps.note(entries[i])
	}
	last := entries[len(entries)-1]
	summary := steps.summary()
	summary.Outcome, summary.DurationMs = protocol.OutcomeFailed, last.At-entries[start].At
	cause := problem.New("interrupted", "Send another message to go on.", "The host stopped before this task ended.")
	if slices.ContainsFunc(steps.open, func(step protocol.Step) bool { return step.Status == protocol.StepUnknown }) {
		cause = problem.New("interrupted", "A step may have run. Check the page before you ask for it again.", "The host stopped before this task ended.")
	}
	if steps.inJob {
		cause = problem.New("interrupted", "Resume it to run the other rows. No row is run twice.", "This job was interrupted, because the browser or the host stopped.")
	}
	conversation.Entries = append(slices.Clip(entries),
		protocol.Entry{Seq: last.Seq + 1, At: last.At, Kind: protocol.EntryProblem, Problem: problem.From(cause)},
		protocol.Entry{Seq: last.Seq + 2, At: last.At, Kind: protocol.EntrySummary, Summary: &summary})
	for _, entry := range conversation.Entries[start:] {
		if err := c.save(conversation.ID, entry); err != nil {
			return err
		}
	}
	return nil
}

// giveUp ends whatever an entry was waiting for.
func giveUp(entry *protocol.Entry) {
	entry.Streaming = false
	if entry.Question != nil && entry.Question.Answer == "" {
		entry.Question.Answer = protocol.AnswerExpired
	}
	if entry.Step != nil && isPassing(entry.Step.Status) {
		entry.Step.Status = protocol.StepUnknown
		entry.Step.Message, entry.Step.Phrase = phrase.Sayf("The host stopped before the page answered, so this may or may not have run.")
	}
}

func (c *Conversations) save(id string, entry protocol.Entry) error {
	if err := c.store.SaveEntry(id, entry); err != nil {
		return err
	}
	c.show(protocol.EntryEvent{ConversationRef: protocol.ConversationRef{Conversation: id}, Entry: entry})
	return nil
}
