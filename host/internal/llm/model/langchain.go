package model

import (
	"bytes"
	"context"
	"io"
	"net/http"

	fastjson "github.com/go-json-experiment/json/v1"
	"github.com/tmc/langchaingo/llms"

	"plingside/host/internal/base/problem"
)

// placeholderKey satisfies the clients, which demand a key. Their headers are never sent.
const placeholderKey = "none"

// relay is the HTTP client that a langchaingo client is given. One reply takes three steps:
//
//  1. The client writes the request, and posts it to the relay.
//  2. The relay has exchange complete that body, send it, and gather the stream. The clients cannot be left to do
//     this: they mix up calls that interleave, take a broken stream for a whole one, and hide the status.
//  3. The client reads what was gathered, as if the server had answered in one piece.
type relay struct {
	exchange func(ctx context.Context, body object) (whole any, err error)
	// err is the exchange's, which the clients would flatten into a text.
	err error
}

// generate runs a client that was made with this relay.
func (r *relay) generate(ctx context.Context, client llms.Model, messages []llms.MessageContent, options ...llms.CallOption) (*llms.ContentResponse, error) {
	response, err := client.GenerateContent(ctx, messages, options...)
	switch {
	case r.err != nil:
		return nil, r.err
	case err != nil:
		return nil, problem.New("model_bad_reply", tryAgain, "The exchange with the model could not be read: %v.", err)
	}
	return response, nil
}

// Do is step 2.
func (r *relay) Do(request *http.Request) (*http.Response, error) {
	var body object
	if err := fastjson.NewDecoder(request.Body).Decode(&body); err != nil {
		return nil, err
	}
	var whole any
	if whole, r.err = r.exchange(request.Context(), body); r.err != nil {
		return nil, r.err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(encode(whole)))}, nil
}
