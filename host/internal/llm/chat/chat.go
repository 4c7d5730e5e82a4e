// Package chat is the vocabulary between the agent and a model, free of any provider's wire format.
// Messages are stored as JSON, so their field names are a stored format.
package chat

import (
	"context"
	"encoding/json"
)

// Model gives one reply. It passes the answer's text to onText as it arrives, never reasoning or tool calls.
// A reply that was cut short is an error, so every call in a returned reply is whole.
type Model interface {
	Reply(ctx context.Context, request Request, onText func(delta string)) (Reply, error)
}

// Opened is a model, and what is known of it.
type Opened struct {
	Model
	// ContextTokens is how large a request may grow.
	ContextTokens int
	// Guided means that the model gets no tools, only narrow questions under a schema.
	Guided bool
	// Small means that it has under 4B parameters or is guided, so its values and its words are checked.
	Small bool
	// Local means that an engine runs it for this person alone, so reading a prompt ahead costs only time.
	Local bool
}

// Request extends the previous request of its conversation wherever it can, so that caches hit.
type Request struct {
	System   string
	Tools    []Tool
	Messages []Message
	// Schema, in a request without tools, is the JSON Schema that the reply's text must follow.
	Schema json.RawMessage
	// MaxTokens, if it is set, lowers the limit of the reply's length.
	MaxTokens int
}

// Tool is one thing that the model may call.
type Tool struct {
	// Name matches ^[A-Za-z_][A-Za-z0-9_-]{0,63}$.
	Name        string
	Description string
	// Schema is a JSON Schema of type object, with no references.
	Schema json.RawMessage
	// ReadOnly tools change no data.
	ReadOnly bool
	// Rows is the page whose record ids the argument "record" takes, if there is such an argument.
	Rows string
	// SearchKey is the argument that takes the words, if the tool has the shape of a search.
	SearchKey string
	// Own marks the host's tool, which reads records and leaves the page as it is.
	Own bool
}

// Role says who wrote a message.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	Result    Role = "tool"
)

// Message is one turn. Every call of an assistant's message is followed by its result.
type Message struct {
	Role  Role   `json:"role"`
	Text  string `json:"text,omitempty"`
	Calls []Call `json:"calls,omitempty"`
	// CallID ties a result to its call.
	CallID string `json:"callId,omitempty"`
	// Failed marks the result of a call that did not succeed.
	Failed bool `json:"failed,omitempty"`
	// Opaque is what the provider needs to see again, such as reasoning signatures.
	Opaque json.RawMessage `json:"opaque,omitempty"`
}

// Call is a model's request to run a tool.
type Call struct {
	// ID is never empty.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is the model's own text, "{}" where it gave none. It may not be valid JSON.
	Arguments string `json:"arguments"`
}

// Reply is an assistant's message and what it cost. The counts are 0 where the provider gave none.
type Reply struct {
	Message
	InputTokens  int
	OutputTokens int
}
