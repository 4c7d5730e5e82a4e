package agent

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
)

const mostGiven = 20

// memory is what the model has been told in a conversation. It only grows, so that each request extends
// the last, until it must be compacted. It is stored as JSON.
type memory struct {
	Turns []turn `json:"turns"`
	// Seen is the view that the turns add up to.
	Seen view.View `json:"seen"`
	// Names outlive a task, since the model sees its old calls.
	Names view.Names `json:"names"`
	// Given holds the last inputs that the person filled in, or approved as guesses.
	Given []json.RawMessage `json:"given,omitempty"`
	Room  room              `json:"room,omitzero"`
}

// turn keeps a message apart from the page data that came with it, which is the first to be compacted.
type turn struct {
	chat.Message
	Page string `json:"page,omitempty"`
	// Day is the date of a request. It is not in the system prompt, which would empty the cache at midnight.
	Day string `json:"day,omitempty"`
}

// recall also answers the calls that an interrupted task left open, since providers refuse those.
func (m *memory) recall(person Person) error {
	if err := person.Recall(m); err != nil {
		return err
	}
	m.Names.Trim(m.hasCalled)
	answered := 0
	for _, last := range slices.Backward(m.Turns) {
		if last.Role == chat.Result {
			answered++
			continue
		}
		for _, call := range last.Calls[min(answered, len(last.Calls)):] {
			m.addResult(call, "Interrupted: it may or may not have run. Judge by the page.", false)
		}
		break
	}
	return nil
}

func (m *memory) hasCalled(name string) bool {
	return slices.ContainsFunc(m.Turns, func(t turn) bool {
		return slices.ContainsFunc(t.Calls, func(call chat.Call) bool { return call.Name == name })
	})
}

func (m *memory) add(message chat.Message) { m.Turns = append(m.Turns, turn{Message: message}) }

// addRequest gives the whole view with a new request unless nothing changed, for the sake of small models.
func (m *memory) addRequest(text string, now view.View, today time.Time) {
	m.Turns = append(m.Turns, turn{Message: chat.Message{Role: chat.User, Text: text}, Day: today.Format("Monday 2006-01-02")})
	if !slices.Equal(now, m.Seen) {
		m.Seen = nil
		m.addView(now)
	}
}

func (m *memory) addResult(call chat.Call, text string, ok bool) {
	m.add(chat.Message{Role: chat.Result, CallID: call.ID, Text: text, Failed: !ok})
}

func (m *memory) addGiven(input json.RawMessage) {
	m.Given = append(m.Given[max(len(m.Given)+1-mostGiven, 0):], input)
}

// personsWords gives the requests, and the values that the person gave or approved.
func (m *memory) personsWords() (texts []string) {
	for _, turn := range m.Turns {
		if turn.Role == chat.User {
			texts = append(texts, turn.Text)
		}
	}
	for _, input := range m.Given {
		for _, l := range (leaf{value: input}).split() {
			texts = append(texts, jsontext.String(l.value))
		}
	}
	return texts
}

// addView tells what changed, along with the last turn.
func (m *memory) addView(now view.View) {
	m.Turns[len(m.Turns)-1].Page, m.Seen = now.Since(m.Seen), now
}

func (m *memory) messages() []chat.Message {
	messages := make([]chat.Message, len(m.Turns))
	for i, turn := range m.Turns {
		messages[i] = turn.Message
		if turn.Page != "" && turn.Role == chat.User {
			messages[i].Text = turn.Page + "\n" + turn.Text
		} else if turn.Page != "" {
			messages[i].Text = view.Join(turn.Text, turn.Page)
		}
		if turn.Day != "" {
			messages[i].Text = "Today is " + turn.Day + ".\n" + messages[i].Text
		}
	}
	return messages
}

// estimate errs high for English, and is about right for JSON and Chinese.
func estimate(request chat.Request) int {
	size := len(request.System)
	for _, tool := range request.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.Schema) + 40
	}
	for _, message := range request.Messages {
		size += len(message.Text) + 12
		for _, call := range message.Calls {
			size += len(call.Name) + len(call.Arguments) + 30
		}
	}
	return size / 3
}

// request makes the next request. Past the budget it compacts to well under it, so that the new prefix lasts.
func (m *memory) request(tools []chat.Tool, budget int) chat.Request {
	request := func() chat.Request { return chat.Request{System: view.System, Tools: tools, Messages: m.messages()} }
	if whole := request(); budget <= 0 || estimate(whole) <= budget {
		return whole
	}
	for i := range m.Turns {
		m.Turns[i].Page = ""
	}
	now := m.Seen
	m.Seen = nil
	m.addView(now)
	for _, shrink := range []func() bool{m.dropOldestTask, m.shortenOldestResult, m.dropOldestStep} {
		for estimate(request()) > budget*3/4 && shrink() {
			continue
		}
	}
	return request()
}

func (m *memory) next(role chat.Role, from int) int {
	for i := from; i < len(m.Turns); i++ {
		if m.Turns[i].Role == role {
			return i
		}
	}
	return -1
}

func (m *memory) dropOldestTask() bool {
	second := m.next(chat.User, 1)
	if second > 0 {
		m.Turns = m.Turns[second:]
	}
	return second > 0
}

// shortenOldestResult keeps the verdict, so the model still knows what it has done.
func (m *memory) shortenOldestResult() bool {
	for i := range m.Turns[:len(m.Turns)-1] {
		if verdict, _, long := strings.Cut(m.Turns[i].Text, "\n"); long && m.Turns[i].Role == chat.Result {
			m.Turns[i].Text = verdict
			return true
		}
	}
	return false
}

func (m *memory) dropOldestStep() bool {
	first := m.next(chat.Assistant, 0)
	second := m.next(chat.Assistant, first+1)
	if second > 0 {
		m.Turns = slices.Delete(m.Turns, first, second)
	}
	return second > 0
}
