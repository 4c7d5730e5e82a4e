// Package conformance tests an implementation of pling.surface/0.1 with requests that have no side effect.
package conformance

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// Gate sends a request that can run nothing.
type Gate interface {
	Try(ctx context.Context, page string, request protocol.SurfaceRequest) (json.RawMessage, error)
}

// rule is one demand of the protocol. Its test says how the page broke it.
type rule struct {
	name, demand string
	test         func(*subject) error
}

var errSkipped = errors.New("the page gives no way to test this")

// subject is the page under test.
type subject struct {
	ctx  context.Context
	gate Gate
	page protocol.Page
	// raw and snapshot are its first describe.
	raw      json.RawMessage
	snapshot protocol.Snapshot
}

// Test applies every rule. If the page cannot describe itself, the rest are skipped.
func Test(ctx context.Context, gate Gate, page protocol.Page) (protocol.Conformance, error) {
	s := &subject{ctx: ctx, gate: gate, page: page}
	report := protocol.Conformance{Findings: []protocol.Finding{}, Passed: []string{}, Skipped: []string{}}
	for i, rule := range slices.Concat(snapshotRules, requestRules) {
		err := errSkipped
		if i == 0 || s.raw != nil {
			err = rule.test(s)
		}
		refused, isProblem := errors.AsType[*protocol.Problem](err)
		switch {
		case err == nil:
			report.Passed = append(report.Passed, rule.name)
		case errors.Is(err, errSkipped):
			report.Skipped = append(report.Skipped, rule.name)
		case isProblem && refused.Code != "page_timeout" && refused.Code != "page_too_large":
			return report, err
		default:
			report.Findings = append(report.Findings, protocol.Finding{
				Rule: rule.name, Severity: protocol.SeverityError, Message: fmt.Sprintf("%.500s", err), Fix: rule.demand, Origin: page.Origin,
			})
		}
	}
	return report, ctx.Err()
}

func newRequest(method protocol.SurfaceMethod, input string) protocol.SurfaceRequest {
	return protocol.SurfaceRequest{Protocol: protocol.Surface, ID: rand.Text(), Method: method, Input: protocol.Object(input)}
}

func (s *subject) send(request protocol.SurfaceRequest) (response protocol.SurfaceResponse, err error) {
	raw, err := s.gate.Try(s.ctx, s.page.Key, request)
	if problem.Is(err, "page_timeout") {
		return response, fmt.Errorf("%s got no response with its id", jsontext.Of(request))
	} else if err != nil {
		return response, err
	}
	if err := json.Unmarshal(raw, &response); err != nil {
		return response, fmt.Errorf("the response is malformed: %w", err)
	} else if response.Protocol != protocol.Surface {
		return response, fmt.Errorf("the response's protocol is %q", response.Protocol)
	} else if !response.OK && (response.Error == nil || response.Error.Code == "" || response.Error.Message == "") {
		return response, errors.New("a response that is not ok has no error with a code and a message")
	}
	return response, nil
}

func (s *subject) describe(input string, args ...any) (snapshot protocol.Snapshot, err error) {
	input = fmt.Sprintf(input, args...)
	response, err := s.send(newRequest(protocol.Describe, input))
	if err == nil && !response.OK {
		err = fmt.Errorf("describe with %s was refused with %s", input, response.Error.Code)
	}
	jsontext.Read(response.Result, &snapshot)
	return snapshot, err
}

// refuses expects a protocol failure with one of these codes.
func (s *subject) refuses(request protocol.SurfaceRequest, codes ...string) error {
	response, err := s.send(request)
	sent := jsontext.From(jsontext.Of(request), "id").JSON()
	switch {
	case err != nil:
		return err
	case response.OK:
		return fmt.Errorf("%.200s was answered ok, where %s was due", sent, codes[0])
	case !slices.Contains(codes, response.Error.Code):
		return fmt.Errorf("%.200s was answered %s, where %s was due", sent, response.Error.Code, codes[0])
	}
	return nil
}

func (s *subject) has(feature string) bool {
	return slices.Contains(s.page.Announcement.Features, feature)
}

func idsOf(records []protocol.PageRecord) (ids []string) {
	for _, record := range records {
		ids = append(ids, record.ID)
	}
	return ids
}
