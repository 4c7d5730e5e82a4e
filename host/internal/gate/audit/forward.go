package audit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
)

const sendTimeout = 15 * time.Second

// Forward sends each of a policy's destinations what it has not yet acknowledged, and gives how many events it
// took. An event may arrive twice. One that a destination rejects is passed over, and named in the error.
func (l *Log) Forward(ctx context.Context, p policy.Policy) (sent int, failures error) {
	for _, destination := range p.AuditDestinations() {
		client, err := p.Client()
		f := forwarding{Log: l, Destination: destination, client: client, size: batch}
		if err == nil {
			f.address, err = logsAddress(destination.Endpoint)
		}
		for more := true; more && err == nil; {
			more, err = f.next(ctx)
		}
		sent, failures = sent+f.sent, errors.Join(failures, f.loss(), err)
	}
	return sent, failures
}

// Unsent counts the events that a destination has not acknowledged.
func (l *Log) Unsent(destination policy.Destination) (int64, error) {
	written, err := l.store.AuditWritten()
	if err != nil {
		return 0, err
	}
	forwarded, err := l.store.Forwarded(destination.Endpoint)
	return written - forwarded, err
}

func logsAddress(endpoint string) (*url.URL, error) {
	address, err := url.Parse(endpoint)
	if err == nil && !strings.HasSuffix(address.Path, "/v1/logs") {
		address = address.JoinPath("v1/logs")
	}
	return address, err
}

// forwarding is one run of sending to one destination.
type forwarding struct {
	*Log
	policy.Destination
	client  *http.Client
	address *url.URL
	// size is the next batch's.
	size, sent int
	// lost counts the rejected events, which lie from first to last. why is the destination's latest reason.
	lost        int
	first, last int64
	why         string
}

// status is an answer that is no success.
type status int

func (s status) Error() string { return fmt.Sprintf("it answered with status %d", int(s)) }

// isPassing holds for the answers after which OTLP allows the same request again.
func (s status) isPassing() bool {
	return s == http.StatusTooManyRequests || s >= http.StatusBadGateway && s <= http.StatusGatewayTimeout
}

// next sends a batch, and reports whether to go on.
func (f *forwarding) next(ctx context.Context) (bool, error) {
	after, err := f.store.Forwarded(f.Endpoint)
	if err != nil {
		return false, err
	}
	lines, last, err := f.store.AuditAfter(after, f.size)
	if err != nil || len(lines) == 0 {
		return false, err
	}
	rejected, why, err := f.post(ctx, lines)
	answer, _ := errors.AsType[status](err)
	isTheData := answer == http.StatusBadRequest || answer == http.StatusRequestEntityTooLarge
	if answer != 0 && !isTheData && !answer.isPassing() && f.takesNewest(ctx, after) {
		// It may only have come back in the meantime.
		rejected, why, err = f.post(ctx, lines)
		again, _ := errors.AsType[status](err)
		isTheData = again == answer
	}
	switch {
	case isTheData && answer != http.StatusBadRequest && len(lines) > 1:
		f.size = len(lines) / 2
		return true, nil
	case isTheData:
		rejected, why = len(lines), err.Error()
	case err != nil:
		return false, problem.New("audit_unsent", "Check auditEndpoint and its receiver. The events are kept, and are sent again.",
			"The audit log could not be sent to %s: %v.", f.address.Host, err)
	}
	if rejected > 0 {
		f.lost, f.first, f.last, f.why = f.lost+rejected, cmp.Or(f.first, after+1), last, why
	}
	f.sent, f.size = f.sent+len(lines)-rejected, min(2*f.size, batch)
	return true, f.store.SetForwarded(f.Endpoint, last)
}

// takesNewest tells a destination that refuses some events from one that refuses all, as with a wrong key. Events
// are worth keeping for the second, and hold up nothing there.
func (f *forwarding) takesNewest(ctx context.Context, after int64) bool {
	written, err := f.store.AuditWritten()
	if err != nil || written <= after+1 {
		return false
	}
	newest, _, err := f.store.AuditAfter(written-1, 1)
	if err == nil {
		_, _, err = f.post(ctx, newest)
	}
	return err == nil
}

func (f *forwarding) loss() error {
	if f.lost == 0 {
		return nil
	}
	return problem.New("audit_rejected", "They are not sent again. `plingside audit export` still has them.",
		"%s rejected %d of the audit events %d to %d: %.200s.", f.address.Host, f.lost, f.first, f.last, cmp.Or(f.why, "it gave no reason"))
}

// post gives how many events a partial success rejected, and why.
func (f *forwarding) post(ctx context.Context, lines [][]byte) (rejected int, why string, err error) {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, f.address.String(), bytes.NewReader(exportRequest(lines)))
	if err != nil {
		return 0, "", err
	}
	request.Header = f.Header.Clone()
	request.Header.Set("Content-Type", "application/json")
	response, err := f.client.Do(request)
	if err != nil {
		return 0, "", errors.Unwrap(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	switch {
	case err != nil:
		return 0, "", err
	case response.StatusCode/100 != 2:
		return 0, "", status(response.StatusCode)
	case len(answer) > 0 && !json.Valid(answer):
		// A hotel's sign-in page also says 200.
		return 0, "", errors.New("its answer is not OTLP")
	}
	partial := jsontext.Get(answer, "partialSuccess")
	rejected, _ = strconv.Atoi(jsontext.String(jsontext.Get(partial, "rejectedLogRecords")))
	return min(max(rejected, 0), len(lines)), jsontext.String(jsontext.Get(partial, "errorMessage")), nil
}
