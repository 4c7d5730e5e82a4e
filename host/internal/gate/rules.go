package gate

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

var featureOf = map[protocol.Caller]policy.Feature{
	protocol.CallerMCP: policy.MCP, protocol.CallerRecipe: policy.Recipes, protocol.CallerInspector: policy.Inspector,
}

var errReadOnly = refuse(codeDenied, "The person set Plingside to read only here, so nothing can be changed.")

// rulesFor gives the policy for a page as it is now, or the reason why this caller may not use the page at all.
func (g *Guard) rulesFor(ctx context.Context, page protocol.Page) (policy.Site, error) {
	now := g.Policy(ctx)
	if feature, has := featureOf[g.caller]; has {
		if err := now.Allows(feature); err != nil {
			return policy.Site{}, err
		}
	}
	if page.Attached {
		if err := now.Allows(policy.Attach); err != nil {
			return policy.Site{}, err
		}
	}
	return now.Site(page.Origin, page.URL)
}

// allowed gives the reason why the policy or the person's mode forbids a call, or nil.
func (p *plan) allowed() error {
	err := p.rules.Allows(p.capability)
	if err == nil && p.capability.Record != nil {
		err = p.rules.AllowsID(p.capability.ID + "@" + p.row)
	}
	if err == nil && p.site.Mode == protocol.ModeReadOnly && p.capability.Effect != protocol.Read {
		return errReadOnly
	}
	return err
}

// hide takes what is forbidden out of a snapshot, and out of the envelope that it came in.
func hide(described *protocol.Described, rules policy.Site) {
	if !rules.Limits() {
		return
	}
	snapshot := &described.Snapshot
	held, listed := &snapshot.Context, len(snapshot.Capabilities)
	described.Withheld = withheldOf(*snapshot, rules)
	snapshot.Capabilities = allowedOf(snapshot.Capabilities, rules)
	snapshot.CapabilitiesTotal = max(snapshot.CapabilitiesTotal-listed, 0) + len(snapshot.Capabilities)
	held.Unavailable = slices.DeleteFunc(held.Unavailable, func(action protocol.Unavailable) bool { return isHidden(action.ID, snapshot.Capabilities, rules) })
	held.UnavailableTotal = len(held.Unavailable)
	held.Faults = slices.DeleteFunc(held.Faults, func(fault protocol.Fault) bool { return rules.AllowsID(fault.ID) != nil })
	for i := range held.Regions {
		held.Regions[i].Explore = slices.DeleteFunc(held.Regions[i].Explore, func(id string) bool { return rules.AllowsID(id) != nil })
	}
	// A task's steps name actions.
	snapshot.Tasks = nil
	described.Response = jsontext.From(described.Response).Set("result", snapshot).JSON()
}

// withheldOf names what is forbidden, so that the person and the model can be told why it is missing.
func withheldOf(snapshot protocol.Snapshot, rules policy.Site) (withheld []protocol.Withheld) {
	note := func(id, description string, refusal error) {
		// One line stands for a row's action in all rows.
		id, _, _ = strings.Cut(id, "@")
		if refusal != nil && len(withheld) < mostCapabilities && !slices.ContainsFunc(withheld, func(w protocol.Withheld) bool { return w.ID == id }) {
			withheld = append(withheld, protocol.Withheld{ID: id, Description: short(description), Refusal: *problem.From(refusal)})
		}
	}
	for _, capability := range snapshot.Capabilities {
		note(capability.ID, capability.Description, rules.Allows(capability))
	}
	for _, action := range snapshot.Context.Unavailable {
		note(action.ID, action.Description, rules.AllowsID(action.ID))
	}
	return withheld
}

func allowedOf(capabilities []protocol.Capability, rules policy.Site) []protocol.Capability {
	return slices.DeleteFunc(slices.Clone(capabilities), func(c protocol.Capability) bool { return rules.Allows(c) != nil })
}

// isHidden judges an id that comes with no effect. Where effects are limited, it must belong to an allowed capability.
func isHidden(id string, shown []protocol.Capability, rules policy.Site) bool {
	return rules.Allows(protocol.Capability{ID: id, Effect: protocol.Destructive}) != nil &&
		(rules.AllowsID(id) != nil || !slices.ContainsFunc(shown, func(c protocol.Capability) bool { return IsFormOf(id, c.ID) }))
}

// hideInResult does the same for the actions that an invoke's response names.
func hideInResult(response json.RawMessage, rules policy.Site) json.RawMessage {
	if !rules.Limits() {
		return response
	}
	var fresh protocol.Snapshot
	response = jsontext.Change(response, []string{"after", "capabilities"}, func(listed json.RawMessage) any {
		jsontext.Read(listed, &fresh.Capabilities)
		complete(&fresh)
		fresh.Capabilities = allowedOf(fresh.Capabilities, rules)
		return fresh.Capabilities
	})
	for _, list := range []string{"added", "removed"} {
		response = jsontext.Change(response, []string{"result", "result", "changed", "actions", list}, func(listed json.RawMessage) any {
			var ids []string
			jsontext.Read(listed, &ids)
			return slices.DeleteFunc(orEmpty(ids), func(id string) bool { return isHidden(id, fresh.Capabilities, rules) })
		})
	}
	return response
}
