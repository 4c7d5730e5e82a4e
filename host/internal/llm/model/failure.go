package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"regexp"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
)

var (
	errStalled  = errors.New("stalled")
	errCutShort = errors.New("the stream ended early")
	errTooLong  = errors.New("the reply reached its limit of tokens")
	errNoRoom   = errors.New("the reply reached the end of the context")
	errFiltered = errors.New("the provider's content filter stopped the reply")
	errNotAPI   = errors.New("not a model API's answer")

	outOfCredit = regexp.MustCompile(`(?i)insufficient.(quota|balance|credits)|credit balance`)
)

// failure is one attempt gone wrong: no connection, a refusal, or a bad answer.
type failure struct {
	unreachable error
	status      int
	// message and kind are the server's words, and so untrusted.
	message, kind string
	// body is all that it said, which is searched and never shown.
	body       string
	retryAfter time.Duration
	badAnswer  error
}

func (f *failure) Error() string { return "model request failed" }

func (f *failure) Unwrap() error { return f.badAnswer }

// refusalIn gives the words with which a server refused a request for a reason that has no code of its own, or "".
func refusalIn(err error) string {
	if failed, ok := errors.AsType[*failure](err); ok && (problem.Is(err, "model_refused") || problem.Is(err, "model_unavailable")) {
		return failed.body
	}
	return ""
}

func asFailure(err error) *failure {
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed
	}
	return &failure{badAnswer: err}
}

// attempts is how many tries this kind of failure deserves in all.
func (f *failure) attempts() int {
	if f.unreachable != nil {
		if timeout, ok := errors.AsType[net.Error](f.unreachable); ok && timeout.Timeout() {
			return 1
		}
		return 2
	}
	passing := f.status == http.StatusRequestTimeout || f.status == http.StatusTooManyRequests ||
		f.status >= 500 && f.status != http.StatusNotImplemented
	if !passing || f.retryAfter > maxWait || outOfCredit.MatchString(f.kind+f.message) || f.overflows() || noTools.MatchString(f.body) {
		return 1
	}
	return maxAttempts
}

func refusal(response *http.Response) *failure {
	body, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	failed := cmp.Or(errorIn(body), &failure{body: string(body), retryAfter: delayIn(string(body))})
	failed.status, failed.retryAfter = response.StatusCode, cmp.Or(delayInHeader(response.Header), failed.retryAfter)
	if target, err := response.Location(); err == nil {
		failed.message = target.Scheme + "://" + target.Host + target.Path
	}
	return failed
}

// errorIn finds an error object in any of the shapes that providers give it.
func errorIn(body []byte) *failure {
	var value any
	_ = json.Unmarshal(body, &value)                    // What is not JSON holds no error object.
	if list, ok := value.([]any); ok && len(list) > 0 { // Gemini
		value = list[0]
	}
	outer, _ := value.(map[string]any)
	inner, ok := outer["error"].(map[string]any)
	if !ok {
		inner = map[string]any{"code": outer["code"], "message": cmp.Or(text(outer["error"]), text(outer["message"]), text(outer["detail"]))}
		if inner["message"] == "" {
			return nil
		}
	}
	failed := &failure{message: text(inner["message"]), kind: text(inner["type"]) + " " + text(inner["code"])}
	failed.body = string(jsontext.Of(value)) // Written again, it has no escapes in place of signs such as ">".
	failed.retryAfter = delayIn(failed.body)
	// Inside a stream the HTTP status is already 200, so the object says what it would have been.
	code, _ := inner["code"].(float64)
	statuses := map[string]int{"overloaded_error": 529, "api_error": 500, "server_error": 500, "rate_limit_error": 429, "rate_limit_exceeded": 429}
	failed.status = cmp.Or(int(code), statuses[text(inner["type"])], statuses[text(inner["code"])], http.StatusBadRequest)
	return failed
}

func text(value any) string {
	s, _ := value.(string)
	return s
}
