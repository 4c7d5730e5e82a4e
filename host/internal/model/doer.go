package model

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"

	"plingside/host/internal/chat"
	"plingside/host/internal/problem"
)

// placeholderKey satisfies the clients, which demand a key. Their headers are never sent.
const placeholderKey = "none"

// object is JSON whose values pass through as they are, in their own order of keys.
type object map[string]json.RawMessage

func (o object) set(key string, value any) { o[key] = encode(value) }

func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value) // Only plain data is passed.
	return data
}

// digest stands for values that need only be compared.
func digest(values ...any) string {
	sum := sha256.Sum256(encode(values))
	return hex.EncodeToString(sum[:16])
}

// doer takes a client's request to complete, and hands the client the whole reply.
type doer struct {
	complete func(ctx context.Context, request object) (reply any, err error)
	// err is kept here because the clients flatten errors.
	err error
}

func (d *doer) Do(request *http.Request) (*http.Response, error) {
	var body object
	if err := json.NewDecoder(request.Body).Decode(&body); err != nil {
		return nil, err
	}
	reply, err := d.complete(request.Context(), body)
	if d.err = err; err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(encode(reply)))}, nil
}

// cause gives the true reason for a client's error.
func (d *doer) cause(clientErr error) error {
	if d.err != nil {
		return d.err
	}
	return problem.New("model_bad_reply", tryAgain, "The exchange with the model could not be read: %v.", clientErr)
}

var illegalInID = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// identify gives every call an id that no other in the conversation has. Some servers give none, or always the same.
func identify(calls []chat.Call, earlier []chat.Message) {
	taken := map[string]bool{"": true}
	for _, message := range earlier {
		taken[message.CallID] = true
	}
	for i := range calls {
		if taken[calls[i].ID] {
			calls[i].ID = rand.Text()[:9] // Mistral accepts no other length.
		}
		taken[calls[i].ID] = true
	}
}

// objectOrEmpty keeps a garbled call in the history from failing every later request.
func objectOrEmpty(arguments string) string {
	if !strings.HasPrefix(strings.TrimSpace(arguments), "{") || !json.Valid([]byte(arguments)) {
		return "{}"
	}
	return arguments
}
