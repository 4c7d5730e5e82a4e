package gate

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/selection"
	"plingside/protocol"
)

const (
	// MostRows is the size of the largest batch.
	MostRows    = 10_000
	idsInAFetch = 20
)

// Proposal asks for one capability on many rows. Its call has no record.
type Proposal struct {
	Call
	Where []protocol.Condition
	IDs   []string
	// Among, if it is set, holds the rows as an earlier approval showed them, in place of a search.
	Among []protocol.PageRecord
}

// Approved is how a proposal ended. With no Grant, the step says why.
type Approved struct {
	Step  protocol.Step
	Batch protocol.Batch
	Grant *Grant
}

// ApproveBatch finds a proposal's rows, and asks the person about exactly those, whatever the action's risk.
func (g *Guard) ApproveBatch(ctx context.Context, proposal Proposal) (approved Approved, err error) {
	started, p := time.Now(), &plan{call: proposal.Call, approval: notNeeded}
	p.access, err = g.admit(ctx, proposal.Page)
	p.intent = protocol.Intent{Origin: p.page.Origin, URL: p.page.URL, Capability: proposal.Capability, Pack: p.pack}
	if err == nil {
		err = g.checkBatch(ctx, p)
	}
	if err == nil {
		approved.Batch, err = g.rowsOf(ctx, p, proposal)
	}
	if err == nil && len(approved.Batch.Records) > 0 {
		approved.Grant, err = g.askAboutBatch(ctx, p, approved.Batch)
	}
	approved.Step = protocol.Step{Intent: p.intent, Tab: p.page.Tab}
	if err == nil {
		return approved, nil
	}
	recording := g.recordRefusal(g.event(rand.Text(), p, started), err)
	if asRefusal(err) == nil {
		return approved, errors.Join(err, recording)
	}
	approved.Step = asRefusal(err).result("", p.intent).Step
	approved.Step.Tab = p.page.Tab
	return approved, recording
}

// checkBatch makes the checks that are the same for every row.
func (g *Guard) checkBatch(ctx context.Context, p *plan) (err error) {
	if p.input, err = readInput(p.call.Input); err != nil {
		return err
	}
	described, err := g.describe(ctx, p.access, protocol.DescribeInput{Limit: 1})
	if err != nil {
		return err
	}
	p.before, p.input = described.Snapshot, jsontext.From(p.input, "record").Object()
	if _, err = p.findCapability(); err != nil {
		return err
	} else if p.capability.Record == nil || p.capability.ID != p.call.Capability {
		return refuse(codeInvalidRequest, "%.80q is no action of a list's rows. Call it by itself.", p.call.Capability)
	}
	if g.byModel() {
		p.coerce()
	}
	return cmp.Or(p.allowed(), p.checkInput())
}

func (g *Guard) rowsOf(ctx context.Context, p *plan, proposal Proposal) (batch protocol.Batch, err error) {
	if len(proposal.IDs) > MostRows {
		return batch, errTooMany(len(proposal.IDs))
	} else if proposal.Where == nil && len(proposal.IDs) == 0 && proposal.Among == nil {
		return batch, refuse(codeInvalidArgs, `Give "where" or "ids". An empty "where" means every record.`)
	}
	input := protocol.DescribeInput{Selection: protocol.Selection{Where: proposal.Where}}
	found := Found{Records: proposal.Among}
	if proposal.Among == nil && proposal.Where != nil {
		input, err = g.prepareSearch(ctx, p.access, protocol.RecordQuery{Selection: input.Selection})
	}
	switch input.Focus = p.capability.ID; {
	case err != nil || proposal.Among != nil:
	case len(proposal.IDs) > 0:
		if found.Records, err = g.fetchAll(ctx, p, proposal.IDs); err == nil {
			found, err = pick(found, protocol.RecordQuery{Selection: input.Selection}, MostRows)
		}
	default:
		if found, err = g.find(ctx, p.access, input, selectionLimit); err == nil && found.Total > MostRows {
			err = errTooMany(found.Total)
		} else if err == nil && found.Total > len(found.Records) {
			found, err = g.find(ctx, p.access, input, MostRows)
		}
		found.Records = slices.DeleteFunc(found.Records, p.isOfAnotherList)
	}
	batch = protocol.Batch{Where: input.Where, Records: orEmpty(found.Records), Uncompared: found.Uncompared, Partial: found.Partial}
	for i, record := range batch.Records {
		batch.Records[i] = protocol.PageRecord{ID: record.ID, Label: short(record.Label), Fields: record.Fields}
		intent := p.intent
		if intent.Record = p.refer(record); g.conversation.Earlier(intent) != "" && intent.Effect != protocol.Read {
			batch.Repeats = append(batch.Repeats, record.ID)
		}
	}
	return batch, err
}

func errTooMany(count int) error {
	return refuse(codeInvalidArgs, "%d records match, and at most %d can be worked on at once. Narrow the condition.", count, MostRows)
}

// isOfAnotherList goes by regions, for a page that cannot keep to one capability's rows itself.
func (p *plan) isOfAnotherList(record protocol.PageRecord) bool {
	path := p.capability.ScopePath
	return !has(p.page, selectFeature) && len(path) > 0 && record.Scope != "" && !slices.Contains(path, record.Scope)
}

func (g *Guard) fetchAll(ctx context.Context, p *plan, ids []string) (all []protocol.PageRecord, err error) {
	if err := g.approveSearch(ctx, p.page, protocol.DescribeInput{Record: ids}); err != nil {
		return nil, err
	}
	fetch := func(ids ...string) ([]protocol.PageRecord, error) {
		described, err := g.describe(ctx, p.access, protocol.DescribeInput{Record: ids, Focus: p.capability.ID})
		return recordsWith(ids, described, err)
	}
	seen := map[string]bool{}
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		defer func() { seen[id] = true }()
		return seen[id]
	})
	for some := range slices.Chunk(ids, idsInAFetch) {
		records, err := fetch(some...)
		for _, id := range some {
			// One unknown id spoils a whole fetch.
			found := records
			if len(records) == 0 && err == nil {
				found, err = fetch(id)
			}
			if err != nil {
				return nil, err
			} else if recordIn(found, id) == nil {
				return nil, errNoRecord(id)
			}
			all = append(all, *recordIn(found, id))
		}
	}
	return all, nil
}

func (g *Guard) askAboutBatch(ctx context.Context, p *plan, batch protocol.Batch) (*Grant, error) {
	if p.call.Rows > 0 {
		p.call.Rows = len(batch.Records)
	}
	question := g.question(p)
	question.Batch, question.OfferAlways, question.Earlier = &batch, false, ""
	question.Reasons = slices.DeleteFunc(question.Reasons, func(reason protocol.Reason) bool { return reason == protocol.ReasonRepeat })
	if question.Reasons = append(question.Reasons, protocol.ReasonBulk); len(batch.Repeats) > 0 {
		question.Reasons = append(question.Reasons, protocol.ReasonRepeat)
	}
	p.approval = notGiven
	given, err := g.conversation.Choose(ctx, question)
	if err == nil {
		err = g.takeAnswer(p, question, given.Answer)
	}
	if err != nil {
		return nil, err
	}
	grant := &Grant{page: p.page, capability: p.capability, input: p.intent.Input, where: batch.Where, approval: p.approval, rows: map[string]protocol.PageRecord{}}
	for _, record := range batch.Records {
		grant.rows[record.ID] = record
	}
	for _, id := range given.Without {
		delete(grant.rows, id)
	}
	return grant, nil
}

// CodeNotMeant marks a row of a batch that is no longer what was approved.
const CodeNotMeant = "NO_LONGER_MEANT"

// Grant is the person's yes to one input for some rows, each once. Only the gate makes one.
type Grant struct {
	page       protocol.Page
	capability protocol.Capability
	input      protocol.Object
	where      []protocol.Condition
	rows       map[string]protocol.PageRecord
	approval   string
}

// Has reports whether a row is approved, and has not been sent yet.
func (grant *Grant) Has(id string) bool {
	_, has := grant.rows[id]
	return has
}

func (grant *Grant) spend(id string) {
	if grant != nil {
		delete(grant.rows, id)
	}
}

// covers refuses a call that is not exactly what was shown, or whose row no longer meets the condition.
func (grant *Grant) covers(p *plan) error {
	if grant == nil {
		return nil
	}
	was, is := grant.capability, p.capability
	if !grant.Has(p.row) || p.page.Origin != grant.page.Origin || p.page.Tab != grant.page.Tab || !IsFormOf(is.ID, was.ID) ||
		is.Effect != was.Effect || is.Approval != was.Approval || !jsontext.Equal(jsontext.Of(p.intent.Input), jsontext.Of(grant.input)) {
		return refuse(codeDenied, "This is not what the person approved, so it was not done.")
	}
	shown, now := grant.rows[p.row], recordIn(p.before.Context.Records, p.row)
	if now == nil {
		return errNoRecord(p.row)
	}
	isUnchanged := !slices.ContainsFunc(grant.where, func(c protocol.Condition) bool {
		return !jsontext.Equal(selection.Cell(shown, c.Field), selection.Cell(*now, c.Field))
	})
	switch {
	// The whole list settled how a value is read, and the page saw all of a text that is cut here.
	case !selection.Holds(*now, grant.where) && !isUnchanged:
		return refuse(CodeNotMeant, "It no longer meets the condition.")
	case (shown.Label == "") == (now.Label == "") && short(Label(shown)) != short(Label(*now)):
		return refuse(CodeNotMeant, "It has changed since it was shown.")
	}
	return nil
}
