package conformance

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const (
	invalid      = "INVALID_REQUEST"
	notExposed   = "CAPABILITY_NOT_EXPOSED"
	defaultLimit = 8
)

// requestRules judge how the page answers other requests, good and bad.
var requestRules = []rule{
	{"protocol-version", "Refuse another protocol with PROTOCOL_VERSION_UNSUPPORTED.", refusesOtherProtocol},
	{"unknown-method", "Refuse another method with METHOD_NOT_SUPPORTED.", func(s *subject) error {
		return s.refuses(newRequest("conformance", ""), "METHOD_NOT_SUPPORTED")
	}},
	{"unknown-input", "Refuse a describe input that the protocol does not name, with INVALID_REQUEST.", refusesInputs(`{"conformance":true}`)},
	{"input-bounds", "Refuse a limit over 100, a negative offset, over 20 records and another \"capabilities\", with INVALID_REQUEST.",
		refusesInputs(`{"limit":101}`, `{"offset":-1}`, `{"capabilities":"some"}`, `{"record":["0"`+strings.Repeat(`,"0"`, 20)+`]}`)},
	{"unknown-record", "Refuse a record that does not exist, with INVALID_REQUEST.", refusesInputs(`{"record":"no such record"}`)},
	{"record-lookup", "Give just the record that describe names, as an id or in a list.", looksUpRecords},
	{"record-window", "Page through records by offset and limit, which is 8 by default, and give recordWindow.", pagesThroughRecords},
	{"capabilities-changed", "With capabilities: \"changed\", list the capabilities or set capabilitiesUnchanged.", saysUnchanged},
	{"undeclared-capability", "Refuse a capability that is not declared, with CAPABILITY_NOT_EXPOSED.", func(s *subject) error {
		return s.refuses(undeclared(), notExposed)
	}},
	{"replay", "Refuse an invoke whose id was used before, with REPLAY_DETECTED.", refusesReplay},
	{"feature-query", "With the feature \"query\", give only the records that match.", searches},
	{"feature-viewport", "With the feature \"viewport\", give only records with inViewport for window: \"viewport\".", showsViewport},
	{"feature-overview", "With the feature \"overview\", accept focus, and give the first and the last record, with positions, for window: \"overview\".", showsOverview},
}

func undeclared() protocol.SurfaceRequest {
	request := newRequest(protocol.Invoke, "")
	request.Capability = "undeclared"
	return request
}

func refusesOtherProtocol(s *subject) error {
	request := newRequest(protocol.Describe, "")
	request.Protocol = "pling.surface/9.9"
	return s.refuses(request, "PROTOCOL_VERSION_UNSUPPORTED")
}

func refusesInputs(inputs ...string) func(*subject) error {
	return func(s *subject) error {
		for _, input := range inputs {
			if err := s.refuses(newRequest(protocol.Describe, input), invalid); err != nil {
				return err
			}
		}
		return nil
	}
}

func looksUpRecords(s *subject) error {
	ids := idsOf(s.snapshot.Context.Records)
	if len(ids) == 0 {
		return errSkipped
	}
	last := ids[len(ids)-1:]
	for _, record := range []any{last[0], last} {
		snapshot, err := s.describe(`{"record":%s}`, jsontext.Of(record))
		if got := idsOf(snapshot.Context.Records); err != nil {
			return err
		} else if !slices.Equal(got, last) {
			return fmt.Errorf("asked for the record %s, it gave %q", jsontext.Of(record), got)
		}
	}
	return nil
}

func pagesThroughRecords(s *subject) error {
	ids := idsOf(s.snapshot.Context.Records)
	if len(ids) < 2 {
		return errSkipped
	}
	second, err := s.describe(`{"offset":1,"limit":1}`)
	if got, window := idsOf(second.Context.Records), second.Context.RecordWindow; err != nil {
		return err
	} else if !slices.Equal(got, ids[1:2]) {
		return fmt.Errorf("offset 1 and limit 1 gave %q, not %q", got, ids[1:2])
	} else if window == nil || window.Offset != 1 || window.Limit != 1 || window.Returned != 1 || window.Total < len(ids) {
		return fmt.Errorf("offset 1 and limit 1 gave the recordWindow %s", jsontext.Of(window))
	}
	first, err := s.describe(`{"offset":0}`)
	if got, want := len(first.Context.Records), min(second.Context.RecordWindow.Total, defaultLimit); err == nil && got != want {
		return fmt.Errorf("offset 0 with no limit gave %d records, not %d", got, want)
	}
	return err
}

func saysUnchanged(s *subject) error {
	full, err := s.describe(`{"capabilities":"full"}`)
	if err != nil {
		return err
	}
	again, err := s.describe(`{"capabilities":"changed"}`)
	if err == nil && !again.CapabilitiesUnchanged && len(again.Capabilities) == 0 && len(full.Capabilities) > 0 {
		return errors.New("it left the capabilities out, and did not set capabilitiesUnchanged")
	}
	return err
}

func refusesReplay(s *subject) error {
	request := undeclared()
	if _, err := s.send(request); err != nil {
		return err
	}
	// A page may look at the capability first, and then only a real action could tell.
	if again, err := s.send(request); err == nil && !again.OK && again.Error.Code == notExposed {
		return errSkipped
	}
	return s.refuses(request, "REPLAY_DETECTED")
}

func searches(s *subject) error {
	if !s.has("query") {
		return errSkipped
	}
	snapshot, err := s.describe(`{"query":%q}`, rand.Text())
	if found := len(snapshot.Context.Records); err == nil && found > 0 {
		return fmt.Errorf("a random text matched %d records", found)
	}
	return err
}

func showsViewport(s *subject) error {
	if !s.has("viewport") {
		return errSkipped
	}
	snapshot, err := s.describe(`{"window":"viewport"}`)
	if i := slices.IndexFunc(snapshot.Context.Records, func(record protocol.PageRecord) bool { return !record.InViewport }); i >= 0 {
		return fmt.Errorf("the record %s is not marked inViewport", snapshot.Context.Records[i].ID)
	}
	return err
}

func showsOverview(s *subject) error {
	if !s.has("overview") {
		return errSkipped
	}
	snapshot, err := s.describe(`{"window":"overview","focus":"any"}`)
	held := snapshot.Context
	for _, position := range []int{1, held.RecordsTotal} {
		if held.RecordsTotal > 0 && !slices.ContainsFunc(held.Records, func(record protocol.PageRecord) bool { return record.Position == position }) {
			return fmt.Errorf("of %d records, it gave none with the position %d", held.RecordsTotal, position)
		}
	}
	return err
}
