package conformance

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/schema"
	"plingside/protocol"
)

//go:embed snapshot.schema.json
var snapshotSchema json.RawMessage

// snapshotRules judge one describe with no input. The first fetches it.
var snapshotRules = []rule{
	{"describe", "Answer describe with the request's protocol and id, ok: true and a result.", answersDescribe},
	{"snapshot-shape", "Give every field that the protocol requires, with its type.", func(s *subject) error { return schema.Check(snapshotSchema, s.raw) }},
	{"unique-ids", "Give each capability, region and record an id of its own.", hasUniqueIDs},
	{"input-schemas", "Give JSON Schemas of objects. A folded capability's must not list \"record\".", hasUsableSchemas},
	{"totals", "Give totals that are at least what is listed, and no more visible or off screen than there are.", hasTrueTotals},
	{"references", "Name only regions and generated actions that the snapshot lists.", hasSoundReferences},
}

func answersDescribe(s *subject) error {
	response, err := s.send(newRequest(protocol.Describe, ""))
	if err != nil {
		return err
	} else if !response.OK || jsontext.IsEmpty(response.Result) {
		return errors.New("describe with no input gave no snapshot")
	}
	s.raw = response.Result
	jsontext.Read(s.raw, &s.snapshot)
	return nil
}

func (s *subject) capabilityIDs() (ids []string) {
	for _, capability := range s.snapshot.Capabilities {
		ids = append(ids, capability.ID)
	}
	return ids
}

func (s *subject) regionIDs() (ids []string) {
	for _, region := range s.snapshot.Context.Regions {
		ids = append(ids, region.ID)
	}
	return ids
}

func hasUniqueIDs(s *subject) error {
	held := s.snapshot.Context
	for _, ids := range [][]string{s.capabilityIDs(), s.regionIDs(), idsOf(held.Records), held.RecordIDs} {
		seen := map[string]bool{}
		for _, id := range ids {
			if seen[id] {
				return fmt.Errorf("the id %q is listed twice", id)
			}
			seen[id] = true
		}
	}
	return nil
}

func hasUsableSchemas(s *subject) error {
	for _, capability := range s.snapshot.Capabilities {
		if err := schema.Vet(capability.InputSchema); err != nil {
			return fmt.Errorf("%s: %w", capability.ID, err)
		}
		if capability.Record != nil && jsontext.Get(jsontext.Get(capability.InputSchema, "properties"), "record") != nil {
			return fmt.Errorf(`%s is folded, and its schema lists "record"`, capability.ID)
		}
	}
	return nil
}

func hasTrueTotals(s *subject) error {
	var faults []error
	within := func(name string, part, total int) {
		if part > total {
			faults = append(faults, fmt.Errorf("%s is %d, for a part of %d", name, total, part))
		}
	}
	held := s.snapshot.Context
	within("recordsTotal", len(held.Records), held.RecordsTotal)
	within("recordIdsTotal", len(held.RecordIDs), held.RecordIDsTotal)
	within("feedbackTotal", len(held.Feedback), held.FeedbackTotal)
	within("unavailableTotal", len(held.Unavailable), held.UnavailableTotal)
	for _, region := range held.Regions {
		within("the total of the region "+region.ID, region.Visible, region.Total)
	}
	for _, capability := range s.snapshot.Capabilities {
		if fold := capability.Record; fold != nil {
			within("the total of "+capability.ID, fold.Offscreen, fold.Total)
		}
	}
	return errors.Join(faults...)
}

func hasSoundReferences(s *subject) error {
	regions, capabilities := s.regionIDs(), s.capabilityIDs()
	for _, region := range s.snapshot.Context.Regions {
		if region.Parent != "" && !slices.Contains(regions, region.Parent) {
			return fmt.Errorf("the region %s has the parent %s, which is not listed", region.ID, region.Parent)
		}
		for _, id := range region.Explore {
			if !slices.Contains(capabilities, id) && s.snapshot.CapabilitiesTotal <= len(capabilities) {
				return fmt.Errorf("the region %s names the action %s, which is not a capability", region.ID, id)
			}
		}
	}
	return nil
}
