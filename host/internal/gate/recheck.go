package gate

import (
	"context"
	"errors"
	"reflect"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// takeTurn waits for the page, and gives its turn once the plan is known to hold still. This is the last check
// before a call is sent, whatever it has waited for: the page's answer, the person or another call.
func (g *Guard) takeTurn(ctx context.Context, p *plan, others *turnWatch) (done func(), err error) {
	for {
		if done, err = g.turns.take(ctx, p.page.Key, others); err != nil {
			return nil, err
		}
		if err = g.recheck(ctx, p, others.acted.Load()); err == nil && p.approval != notGiven {
			return done, nil
		}
		// Nobody is kept from the page while the person thinks.
		done()
		if err == nil {
			err = g.approve(ctx, p)
		} else if g.followReload(ctx, p, err) {
			others.page.Store(p.page.Key)
			continue
		}
		if err != nil {
			return nil, err
		}
	}
}

// recheck brings a plan up to date, or refuses it. Its approval becomes notGiven if the person must now be asked.
// The page is looked at again only if the person was asked or another call has acted on it.
func (g *Guard) recheck(ctx context.Context, p *plan, othersActed bool) error {
	now, err := g.accessTo(ctx, p.call.Page)
	switch {
	case err != nil:
		return err
	case now.site == nil:
		return refuse(codeDenied, "The person no longer allows Plingside on %s, so this was not done.", now.page.Origin)
	case p.call.InReach != nil && !p.call.InReach(p.call.Page):
		return refuse(codeDenied, "The person took this tab out of the task, so this was not done.")
	}
	p.access = now
	if err := p.allowed(); err != nil {
		return err
	}
	asked := (p.approval == byPerson || p.approval == inAdvance) && p.call.Grant == nil
	if asked || othersActed {
		fresh := &plan{call: p.call, access: now, approval: p.approval, answer: p.answer, outlastsReload: p.outlastsReload,
			intent: protocol.Intent{Origin: p.intent.Origin, URL: p.intent.URL, Pack: now.pack}}
		if err := g.check(ctx, fresh); err != nil {
			return err
		}
		// A row may hold a clock, so its fields are compared only where another call may have changed them.
		if !reflect.DeepEqual(fresh.intent, p.intent) || othersActed && p.capability.Effect != protocol.Read && !fresh.hasTargetOf(p) {
			return refuse(codeUnavailable, "The row or the action changed while it waited, so it was not done.")
		}
		if p.wasReloaded && !fresh.showsSameAs(p) {
			// The yes was for what the old document showed.
			fresh.approval = notGiven
		}
		*p = *fresh
	}
	question := g.question(p)
	if !asked {
		p.approval = p.standing(question)
	}
	return p.needsPerson(question)
}

// hasTargetOf compares the fields of two plans' row or, where they name none, the places in the site that they would act on.
func (p *plan) hasTargetOf(earlier *plan) bool {
	is, was := p.before.Context, earlier.before.Context
	if row, old := recordIn(is.Records, p.row), recordIn(was.Records, p.row); row != nil && old != nil {
		return jsontext.Equal(jsontext.Of(row.Fields), jsontext.Of(old.Fields))
	}
	return is.Page == nil || was.Page == nil ||
		is.Page.Path == was.Page.Path && is.Page.Hash == was.Page.Hash && string(is.Page.Query) == string(was.Page.Query)
}

// notSent words whatever kept a call from being sent as its refusal.
func notSent(cause error) *refusal {
	if refused := asRefusal(cause); refused != nil {
		return refused
	} else if IsForbidden(cause) {
		return refuse(codeDenied, "%v", cause)
	} else if errors.Is(cause, context.Canceled) {
		return errStopped
	}
	return refuse(codeUnavailable, "%v This was not sent, so it did not run.", cause)
}
