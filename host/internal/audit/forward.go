package audit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"plingside/host/internal/jsontext"
	"plingside/host/internal/policy"
	"plingside/host/internal/problem"
)

const sendTimeout = 15 * time.Second

// Forward sends each of a policy's destinations what it has not yet acknowledged, and gives how many events that
// was. An event counts as sent only after its acknowledgement, so it may arrive twice and is never lost.
func (l *Log) Forward(ctx context.Context, p policy.Policy) (sent int, failures error) {
	for _, destination := range p.AuditDestinations() {
		client, err := p.Client()
		for more := true; more && err == nil; {
			var count int
			count, err = l.forwardBatch(ctx, client, destination)
			sent, more = sent+count, count == batch
		}
		failures = errors.Join(failures, err)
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

func (l *Log) forwardBatch(ctx context.Context, client *http.Client, destination policy.Destination) (int, error) {
	after, err := l.store.Forwarded(destination.Endpoint)
	if err != nil {
		return 0, err
	}
	lines, last, err := l.store.AuditAfter(after, batch)
	if err != nil || len(lines) == 0 {
		return 0, err
	}
	address, err := url.Parse(destination.Endpoint)
	if err != nil {
		return 0, err
	}
	if !strings.HasSuffix(address.Path, "/v1/logs") {
		address = address.JoinPath("v1/logs")
	}
	if err := post(ctx, client, address.String(), destination.Header, exportRequest(lines)); err != nil {
		return 0, problem.New("audit_unsent", "Check auditEndpoint and its receiver. The events are kept, and are sent again.",
			"The audit log could not be sent to %s: %v.", address.Host, err)
	}
	return len(lines), l.store.SetForwarded(destination.Endpoint, last)
}

func post(ctx context.Context, client *http.Client, address string, header http.Header, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = header.Clone()
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	rejected := jsontext.String(jsontext.Get(jsontext.Get(answer, "partialSuccess"), "rejectedLogRecords"))
	switch {
	case err != nil:
		return err
	case response.StatusCode/100 != 2:
		return fmt.Errorf("it answered with status %d", response.StatusCode)
	case len(answer) > 0 && !json.Valid(answer):
		// A hotel's sign-in page also says 200.
		return errors.New("its answer is not OTLP")
	case rejected != "" && rejected != "0":
		return fmt.Errorf("it rejected %.20s events", rejected)
	}
	return nil
}
