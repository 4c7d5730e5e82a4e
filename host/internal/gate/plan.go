package gate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/schema"
	"plingside/protocol"
)

const (
	mostInputBytes = 64 << 10
	mostInputDepth = 64
)

// plan is a call that was checked against a fresh snapshot.
type plan struct {
	call Call
	access
	before protocol.Snapshot
	// shown gives the evidence its old values for other rows, where before holds only the call's own.
	shown      []protocol.PageRecord
	capability protocol.Capability
	// row is the id of the row that the call names, if it names one.
	row string
	// hasRow means that before was taken for that row.
	hasRow bool
	// input is what the page gets: the intent's input, and the record.
	input    protocol.Object
	intent   protocol.Intent
	approval string
	answer   protocol.Answer
	// outlastsReload is set as the person is asked, and wasReloaded until the new document has been looked at.
	outlastsReload, wasReloaded bool
}

// plan checks a call without troubling the person. With a refusal, it still gives as much as it learnt.
func (g *Guard) plan(ctx context.Context, call Call) (p *plan, err error) {
	p = &plan{call: call, approval: notNeeded}
	p.access, err = g.admit(ctx, call.Page)
	p.intent = protocol.Intent{Origin: p.page.Origin, URL: p.page.URL, Capability: call.Capability, Pack: p.pack}
	if err != nil {
		return p, err
	}
	return p, g.check(ctx, p)
}

// check compares the call of an admitted plan with what the page holds now.
func (g *Guard) check(ctx context.Context, p *plan) (err error) {
	if p.input, err = readInput(p.call.Input); err != nil {
		return err
	}
	if err := g.lookAfresh(ctx, p); err != nil {
		return err
	}
	if p.row, err = p.findCapability(); err != nil {
		return err
	}
	if g.byModel() {
		p.coerce()
	}
	// A refusal names the row too, where the snapshot has it.
	if record := recordIn(p.before.Context.Records, p.row); record != nil {
		p.intent.Record = p.refer(*record)
	}
	if err := p.allowed(); err != nil {
		return err
	}
	if err := g.findRecord(ctx, p, p.row); err != nil {
		return err
	}
	if err := cmp.Or(p.call.Grant.covers(p), unavailable(p.before, p.capability.ID, p.row)); err != nil {
		return err
	}
	return p.checkInput()
}

func (p *plan) checkInput() error {
	if err := schema.Check(p.capability.InputSchema, jsontext.Of(p.intent.Input)); errors.Is(err, schema.ErrUnusable) {
		return refuse(codeUnavailable, "This cannot run, because %v.", err)
	} else if err != nil {
		return refuse(codeInvalidArgs, "The input does not fit the schema: %v.", err)
	}
	return nil
}

// readInput rewrites the input, so that the person, the check and the page all read the same keys.
func readInput(raw json.RawMessage) (protocol.Object, error) {
	if len(raw) > mostInputBytes {
		return nil, refuse(codeInvalidArgs, "The input is larger than 64 KiB.")
	}
	if jsontext.Depth(raw) > mostInputDepth {
		return nil, refuse(codeInvalidArgs, "The input is nested more than %d deep.", mostInputDepth)
	}
	if len(raw) > 0 && json.Unmarshal(raw, &map[string]any{}) != nil {
		return nil, refuse(codeInvalidArgs, "The input must be one JSON object.")
	}
	return jsontext.From(raw).Object(), nil
}

// IsReadable reports whether an input is an object within the limits. Any other is refused unread.
func IsReadable(input json.RawMessage) bool {
	_, err := readInput(input)
	return err == nil
}

// findCapability accepts a row's action in either form, toggle@t1 or toggle with a record, whichever the
// page lists. It gives the row that the call names.
func (p *plan) findCapability() (row string, err error) {
	wanted := p.call.Capability
	if record := jsontext.Get(p.input, "record"); string(record) != "null" {
		row = jsontext.String(record)
	}
	index := slices.IndexFunc(p.before.Capabilities, func(c protocol.Capability) bool { return c.ID == wanted })
	if index < 0 {
		index = slices.IndexFunc(p.before.Capabilities, func(c protocol.Capability) bool {
			if c.Record != nil {
				return rowOf(wanted, c.ID) != "" && (row == "" || row == rowOf(wanted, c.ID))
			}
			return row != "" && rowOf(c.ID, wanted) == row
		})
	}
	if index < 0 {
		return row, p.notListed(row)
	}

	p.capability = p.before.Capabilities[index]
	input := jsontext.From(p.input, "record")
	switch {
	case p.capability.Record != nil:
		if wanted != p.capability.ID {
			row = rowOf(wanted, p.capability.ID)
		}
		p.intent.Input = input.Object()
		p.input = input.Set("record", row).Object()
	case wanted != p.capability.ID:
		p.intent.Input, p.input = input.Object(), input.Object()
	default:
		row, p.intent.Input = "", p.input
		if at := strings.LastIndexAny(wanted, "@:"); at > 0 {
			row = wanted[at+1:]
		}
	}
	p.intent.Capability, p.intent.Description, p.intent.Effect = p.capability.ID, p.capability.Description, p.capability.Effect
	return row, nil
}

// coerce mends a model's slips before anyone sees the input, so that what is approved is what is sent.
func (p *plan) coerce() {
	// An unusable schema mends nothing, and is named by the check.
	clean, _ := schema.Clean(p.capability.InputSchema)
	p.intent.Input = protocol.Object(schema.Coerce(clean, jsontext.Of(p.intent.Input)))
	if p.input = p.intent.Input; p.capability.Record != nil {
		p.input = jsontext.From(p.input).Set("record", p.row).Object()
	}
}

// rowOf gives the row in an unfolded id, or "" if the id is not one of this capability's.
func rowOf(id, capability string) string {
	if rest, ok := strings.CutPrefix(id, capability); ok && len(rest) > 1 && (rest[0] == '@' || rest[0] == ':') {
		return rest[1:]
	}
	return ""
}

// IsFormOf reports whether a listed id is a capability's, folded or for one row.
func IsFormOf(id, capability string) bool { return id == capability || rowOf(id, capability) != "" }

func (p *plan) notListed(row string) error {
	wanted := p.call.Capability
	if err := cmp.Or(p.rules.AllowsID(wanted), unavailable(p.before, wanted, row)); err != nil {
		return err
	}
	var ids []string
	offered := allowedOf(p.before.Capabilities, p.rules)
	for _, capability := range offered[:min(len(offered), 30)] {
		ids = append(ids, capability.ID)
	}
	if len(ids) == 0 {
		return refuse(codeNotExposed, "The page offers no action %.80q, nor any other at the moment.", wanted)
	}
	return refuse(codeNotExposed, "The page offers no action %.80q. It offers: %s.", wanted, strings.Join(ids, ", "))
}

func unavailable(snapshot protocol.Snapshot, capability, row string) error {
	for _, action := range snapshot.Context.Unavailable {
		if itsRow := rowOf(action.ID, capability); action.ID == capability || row != "" && itsRow == row {
			if action.Reason == "" {
				return refuse(codeUnavailable, "The page lists this action as unavailable.")
			}
			return refuse(codeUnavailable, "This action is unavailable: %s", action.Reason)
		}
	}
	return nil
}

// findRecord fetches the row, for its label and its values before the call.
func (g *Guard) findRecord(ctx context.Context, p *plan, row string) error {
	held := &p.before.Context
	record := recordIn(held.Records, row)
	if p.capability.Record == nil {
		return nil
	}
	if row == "" {
		return refuse(codeInvalidRequest, `%q acts on one row: give the row's id as "record".`, p.capability.ID)
	}
	// A page may fold actions and declare no records; then only it can tell which rows there are.
	known := slices.Contains(held.RecordIDs, row) || len(held.Records)+len(held.RecordIDs)+held.RecordsTotal == 0
	if !p.hasRow && p.capability.Record.Collection != "" {
		// What is rendered may be stale, or another list's row with the same id.
		held.Records, record, known = slices.DeleteFunc(held.Records, func(other protocol.PageRecord) bool { return other.ID == row }), nil, false
	}
	if record == nil || !p.hasRow && len(held.Unavailable) < held.UnavailableTotal {
		input := protocol.DescribeInput{Record: []string{row}, Focus: p.capability.ID}
		if !known && record == nil && p.call.Grant == nil && recordIn(g.shown.records, row) == nil {
			if err := g.approveSearch(ctx, p.page, input); err != nil {
				return err
			}
		}
		described, err := g.describe(ctx, p.access, input)
		if err != nil && !isUnknownRecord(err) {
			return err
		}
		held.Records = append(described.Snapshot.Context.Records, held.Records...)
		held.Unavailable = append(held.Unavailable, described.Snapshot.Context.Unavailable...)
		record = recordIn(held.Records, row)
	}
	if record == nil && !known {
		return errNoRecord(row)
	} else if record == nil {
		record = &protocol.PageRecord{ID: row}
	}
	p.intent.Record = p.refer(*record)
	return nil
}

func errNoRecord(id string) error {
	return refuse(codeInvalidRequest, "The page has no record with the id %.80q. Use an id that the page lists.", id)
}

func (p *plan) refer(record protocol.PageRecord) *protocol.RecordRef {
	return &protocol.RecordRef{Page: p.page.Key, ID: record.ID, Label: short(Label(record))}
}

func recordIn(records []protocol.PageRecord, id string) *protocol.PageRecord {
	if i := slices.IndexFunc(records, func(record protocol.PageRecord) bool { return record.ID == id }); i >= 0 {
		return &records[i]
	}
	return nil
}

// Label names a record for the person: by its label, or else by its first field that is text.
func Label(record protocol.PageRecord) string {
	if record.Label != "" && record.Label != record.ID {
		return record.Label
	}
	for _, value := range record.Fields.All() {
		if text := jsontext.String(value); value[0] == '"' && text != "" && text != record.ID {
			return text
		}
	}
	return record.Label
}
