package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/transport/network"
)

const (
	maxAttempts = 4
	// maxWait is the longest Retry-After that is waited for.
	maxWait = time.Minute
	// maxResponseBytes is mostly the framing of a stream, some 300 bytes a token.
	maxResponseBytes = 64 << 20
	// maxEndWait is how long a body may go on after the reply that it holds.
	maxEndWait = 50 * time.Millisecond
)

// firstBackoff doubles with each attempt.
var firstBackoff = 500 * time.Millisecond

// exchange is one request, and the way to read its answer.
type exchange struct {
	url *url.URL
	// body is nil for a GET.
	body []byte
	// read calls alive whenever the model makes progress.
	read func(body io.Reader, alive func()) error
	// once reports that the request must not be sent again. It may be nil.
	once func() bool
}

// send tries until it succeeds or more tries are of no use. Its error is a problem, or the context's.
func (e Endpoint) send(ctx context.Context, x exchange) error {
	renew, renewed := false, false
	for attempt := 1; ; attempt++ {
		key := ""
		if e.Key != nil {
			var err error
			if key, err = e.Key(ctx, renew); err != nil {
				return err
			}
		}
		started := time.Now()
		err := e.try(ctx, x, key)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			return nil
		}
		failed := asFailure(err)
		e.Log.WithFields(logrus.Fields{
			"provider": e.Preset.ID, "path": x.url.Path, "attempt": attempt, "status": failed.status, "took": time.Since(started),
		}).Debug("model request failed")
		if renew = failed.status == http.StatusUnauthorized && e.KeyCommand != "" && !renewed; renew {
			renewed = true
			continue
		}
		if attempt >= failed.attempts() || x.once != nil && x.once() {
			return e.explain(failed, key)
		}
		backoff := firstBackoff << (attempt - 1)
		select {
		case <-time.After(max(failed.retryAfter, backoff+rand.N(backoff/4))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (e Endpoint) try(ctx context.Context, x exchange, key string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(e.stall(), func() { cancel(errStalled) })
	defer watchdog.Stop()
	method := http.MethodGet
	if x.body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, x.url.String(), bytes.NewReader(x.body))
	if err != nil {
		return err
	}
	e.sign(request.Header, key)
	response, err := cmp.Or(e.Client, network.Usual).Do(request)
	if err != nil {
		return cmp.Or[error](context.Cause(ctx), &failure{unreachable: errors.Unwrap(err)})
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return refusal(response)
	}
	body := http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	if err := x.read(body, func() { watchdog.Reset(e.stall()) }); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	// Over HTTP/1, a body that is closed early takes its connection along, and the next step pays for a handshake.
	if response.ProtoMajor == 1 {
		watchdog.Reset(maxEndWait)
		_, _ = io.Copy(io.Discard, body)
	}
	return nil
}

func (e Endpoint) sign(header http.Header, key string) {
	header.Set("Content-Type", "application/json")
	header.Set("User-Agent", "plingside")
	name := "Authorization"
	switch {
	case e.Preset.ID == Anthropic:
		header.Set("Anthropic-Version", "2023-06-01")
		name = "X-Api-Key"
	case e.Preset.ID == Azure && e.KeyCommand == "": // A command gives an Entra ID token, which is a bearer's.
		name = "Api-Key"
	}
	for extra, value := range e.Headers {
		header.Set(extra, value)
	}
	if key == "" {
		return
	}
	if name = cmp.Or(e.KeyHeader, name); strings.EqualFold(name, "Authorization") {
		key = "Bearer " + key
	}
	header.Set(name, key)
}
