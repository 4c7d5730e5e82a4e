package guided

import (
	"encoding/json"

	"plingside/host/internal/chat"
	"plingside/host/internal/model/grammar"
)

const (
	version = 1
	// mostEarlier is how many earlier tasks are recalled, which gives a meaning to "it" and "that one".
	mostEarlier = 2
)

// stored is the Opaque of each reply, so that nothing is kept between requests.
type stored struct {
	Version  int      `json:"guided"`
	Progress progress `json:"progress"`
}

type progress struct {
	Question bool `json:"question,omitempty"`
	// Plan is the first one, as the model wrote it.
	Plan    string    `json:"plan,omitempty"`
	Pending []pending `json:"pending,omitempty"`
	// Known names the tools that have been offered so far, and Last those of the last plan.
	Known []string `json:"known,omitempty"`
	Last  []string `json:"last,omitempty"`
	// Before names those that there were at the last call, and Tried those that were thought of on this page.
	Before []string `json:"before,omitempty"`
	Tried  []string `json:"tried,omitempty"`
	// English is a translation of the request, where one was needed.
	English string `json:"english,omitempty"`
	// The request's words are accounted for by the tools' Verbs, the values and records Given, and the buttons Pressed.
	Verbs   []string `json:"verbs,omitempty"`
	Given   []string `json:"given,omitempty"`
	Pressed []string `json:"pressed,omitempty"`
	// Wrote means that a call was more than a read, and Acted that one did more than fill in a form.
	Wrote bool `json:"wrote,omitempty"`
	Acted bool `json:"acted,omitempty"`
	// Held means that a field was as wanted already, and Forwarded that the last call should have turned the page.
	Held      bool `json:"held,omitempty"`
	Forwarded bool `json:"forwarded,omitempty"`
	// Resolved holds each tool and record once, since two phrases may name one record.
	Resolved []string `json:"resolved,omitempty"`
	// Touched are the records that were acted on, and Settled those that were as wanted already.
	Touched []string `json:"touched,omitempty"`
	Settled []string `json:"settled,omitempty"`
}

type pending struct {
	grammar.Call
	// Resolved means that "record" holds an id, and no longer the person's words.
	Resolved bool `json:"resolved,omitempty"`
}

type step struct {
	chat.Call
	result string
	failed bool
}

// task is one request of the person's, as far as it has got.
type task struct {
	progress
	request, said string
	steps         []step
	earlier       []task
}

func currentTask(messages []chat.Message) task {
	var tasks []task
	for _, message := range messages {
		if message.Role == chat.User {
			tasks = append(tasks, task{request: message.Bare})
		} else if len(tasks) > 0 {
			tasks[len(tasks)-1].add(message)
		}
	}
	if len(tasks) == 0 {
		return task{}
	}
	last := len(tasks) - 1
	tasks[last].earlier = tasks[max(last-mostEarlier, 0):last]
	return tasks[last]
}

func (t *task) add(message chat.Message) {
	for i, step := range t.steps {
		if step.ID == message.CallID {
			t.steps[i].result, t.steps[i].failed = message.Bare, message.Failed
		}
	}
	if message.Role != chat.Assistant {
		return
	}
	t.said = message.Text
	for _, call := range message.Calls {
		t.steps = append(t.steps, step{Call: call})
	}
	var kept stored
	if json.Unmarshal(message.Opaque, &kept) == nil && kept.Version == version {
		t.progress = kept.Progress
	}
}
