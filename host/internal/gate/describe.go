package gate

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/schema"
	"plingside/host/internal/base/selection"
	"plingside/protocol"
)

const (
	mostCapabilities = 500
	// These hold for all of a snapshot's schemas together, with their references written out.
	mostSchemasBytes = 1 << 20
	mostSchemasTime  = 5 * time.Second
	// A page's words are cut to this many characters before they are stored or shown.
	mostTextRunes = 1000
)

var errNoAnswer = problem.New("page_timeout", "Close any dialog that the page shows, or reload it.", "The page did not answer in time.")

// Describe gives a snapshot of an allowed site, without what the policy forbids. It leaves out the inputs that the page did not announce.
func (g *Guard) Describe(ctx context.Context, key string, input protocol.DescribeInput) (protocol.Described, error) {
	a, err := g.enter(ctx, key)
	if err != nil {
		return protocol.Described{}, err
	}
	if !a.searchesItself() {
		input.Query = ""
	}
	// Conditions go through Select, which knows what may be asked.
	if input.Selection = (protocol.Selection{Collection: input.Collection}); !has(a.page, selectFeature) {
		input.Collection = ""
	}
	if input.Query != "" || len(input.Record) > 0 {
		if err := g.approveSearch(ctx, a.page, input); err != nil {
			return protocol.Described{}, err
		}
	}
	var described protocol.Described
	if brought := g.overview.use(a.page); brought != nil && input.Window == Overview {
		described, err = g.read(brought, a)
	} else {
		described, err = g.describe(ctx, a, input)
	}
	if err != nil {
		return described, err
	}
	if input.Window == Overview {
		g.shown = shownRows{a.page.Key, described.Snapshot.Context.Records}
	}
	hide(&described, a.rules)
	return described, cleanSchemas(described.Snapshot.Capabilities)
}

func cleanSchemas(capabilities []protocol.Capability) error {
	size, started := 0, time.Now()
	for i, capability := range capabilities {
		if capability.InputSchema == nil {
			continue
		}
		// An unusable schema is left out here, and named when its capability is called.
		capabilities[i].InputSchema, _ = schema.Clean(capability.InputSchema)
		if size += len(capabilities[i].InputSchema); size > mostSchemasBytes || time.Since(started) > mostSchemasTime {
			return problem.New("page_too_large", "The site must simplify its actions' inputs.",
				"The page's schemas are too large with their references written out; the limit is 1 MiB.")
		}
	}
	return nil
}

func short(text string) string {
	if start := fmt.Sprintf("%.*s", mostTextRunes, text); len(start) < len(text) {
		return start + "…"
	}
	return text
}

func (g *Guard) describe(ctx context.Context, a access, input protocol.DescribeInput) (protocol.Described, error) {
	request := protocol.SurfaceRequest{Protocol: protocol.Surface, ID: rand.Text(), Method: protocol.Describe}
	if !has(a.page, input.Window) {
		input.Window = ""
	}
	if len(input.Record) > 0 && !has(a.page, selectFeature) {
		input.Focus = ""
	}
	if text := jsontext.Of(input); !jsontext.IsEmpty(text) {
		request.Input = protocol.Object(text)
	}
	raw, err := g.ask(ctx, a.page, request)
	if err != nil {
		return protocol.Described{}, err
	}
	return g.read(raw, a)
}

func (g *Guard) read(raw json.RawMessage, a access) (protocol.Described, error) {
	// A page's words reach the model even when they are a failure's.
	if err := g.conversation.Hold(a.page.Origin); err != nil {
		return protocol.Described{}, err
	}
	raw = g.redactor.redact(raw, a.rules)
	snapshot, err := readSnapshot(raw)
	if err != nil {
		return protocol.Described{}, err
	}
	askForOwnPack(snapshot.Capabilities, a.pack)
	return protocol.Described{Snapshot: snapshot, Response: raw}, nil
}

// ask sends a request that runs nothing, and so is answered at once.
func (g *Guard) ask(ctx context.Context, page protocol.Page, request protocol.SurfaceRequest) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	raw, err := g.Browser.Request(ctx, page.Key, protocol.BoundRequest{
		Instance: page.Announcement.Instance, Request: request, ExpiresAt: time.Now().Add(describeTimeout).UnixMilli(),
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = errNoAnswer
	}
	return raw, err
}

func isUnknownRecord(err error) bool { return problem.Is(err, "page_invalid_request") }

func readSnapshot(raw json.RawMessage) (snapshot protocol.Snapshot, err error) {
	var response protocol.SurfaceResponse
	jsontext.Read(raw, &response)
	const hint = "Reload the page. If it happens again, tell the site's developer."
	switch {
	case response.Error != nil && response.Error.Code == codeInvalidRequest:
		return snapshot, problem.New("page_invalid_request", hint, "The page refused the request: %.300s", response.Error.Message)
	case response.Error != nil && response.Error.Code == "INVALID_CONDITION":
		return snapshot, problem.New(selection.Refused, "Change the condition.", "%.600s", response.Error.Message)
	case response.Error != nil && response.Error.Code == "SOURCE_FAILED":
		return snapshot, problem.New("source_failed", "Try again in a moment. If it happens again, tell the site's developer.", "%.300s", response.Error.Message)
	case !response.OK && response.Error != nil:
		return snapshot, problem.New("page_failed", hint, "The page would not describe itself (%.60s): %.300s", response.Error.Code, response.Error.Message)
	case !response.OK || jsontext.IsEmpty(response.Result):
		return snapshot, problem.New("page_failed", hint, "The page's answer is not a %s snapshot.", protocol.Surface)
	}
	jsontext.Read(response.Result, &snapshot)
	if len(snapshot.Capabilities) > mostCapabilities {
		return protocol.Snapshot{}, problem.New("page_too_large", "The site must fold its rows' actions, as in toggle@t1.",
			"The page lists %d capabilities; the limit is %d.", len(snapshot.Capabilities), mostCapabilities)
	}
	complete(&snapshot)
	return snapshot, nil
}

// complete fills in what a page left out, and reads a risk that it does not know as the strictest.
func complete(snapshot *protocol.Snapshot) {
	snapshot.Capabilities = slices.DeleteFunc(orEmpty(snapshot.Capabilities), func(c protocol.Capability) bool { return c.ID == "" })
	for i := range snapshot.Capabilities {
		c := &snapshot.Capabilities[i]
		c.Description = short(c.Description)
		c.Effect, c.Approval = cmp.Or(c.Effect, protocol.Write), cmp.Or(c.Approval, protocol.ApprovalNone)
		if c.Effect != protocol.Read && c.Effect != protocol.Write {
			c.Effect = protocol.Destructive
		}
		if c.Approval != protocol.ApprovalNone && c.Approval != protocol.ApprovalAsk {
			c.Approval = protocol.ApprovalAlways
		}
	}
	held := &snapshot.Context
	held.Regions, held.Records, held.RecordIDs = orEmpty(held.Regions), orEmpty(held.Records), orEmpty(held.RecordIDs)
	held.Feedback, held.Unavailable = orEmpty(held.Feedback), orEmpty(held.Unavailable)
	held.RecordsTotal = max(held.RecordsTotal, len(held.Records))
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
