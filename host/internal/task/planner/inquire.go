package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

func (t *Task) hasData() bool {
	return slices.ContainsFunc(t.Desk.Scene().Pages, func(page view.Page) bool {
		return len(page.Records) > 0 || !jsontext.IsEmpty(page.Snapshot.Context.State)
	})
}

func (t *Task) hasRows() bool {
	return slices.ContainsFunc(t.Desk.Scene().Pages, func(page view.Page) bool { return len(page.Records) > 0 })
}

// inquire answers a question with what an action returns, or else with the page's rows and state.
func (t *Task) inquire(ctx context.Context, request string) error {
	t.report.isQuestion = true
	offered := t.actions()
	// Many sites mark no action as one that only reads. Where rows or fields are, a write would be a change to them.
	mayWrite := !t.hasRows() && formIn(offered) == nil
	// Code searches better than the model would, and a list's filter or scroller only changes what is shown.
	mayAnswer := func(a *action) bool {
		changesView := t.hasRows() && a.Rows == "" && (a.isControl() || t.searches.has(a) || strings.HasPrefix(a.Capability, "pling_"))
		return !changesView && (a.ReadOnly || mayWrite && a.Effect == protocol.Write)
	}
	others := []string{nothing}
	if t.hasData() {
		others = append(others, look)
	}
	if len(offered.where(mayAnswer)) > 0 {
		chosen, err := t.choose(ctx, request, offered, mayAnswer, others...)
		if chosen.action != nil && err == nil {
			err = t.consult(ctx, request, chosen, offered.where(mayAnswer))
		}
		if err != nil || t.hasFailed() || t.last().Data != nil {
			return err
		}
	}
	for _, page := range t.Desk.Scene().Pages {
		if len(page.Records) > 0 {
			if err := t.showRows(ctx, request, page); err != nil {
				return err
			}
		}
		if len(t.report.shown) == 0 {
			t.showState(request, page)
		}
	}
	return nil
}

// consult runs an action for its result, and goes no further into what it opens.
func (t *Task) consult(ctx context.Context, request string, c choice, allowed actions) error {
	fits, err := t.doesWanted(ctx, c)
	if !fits && err == nil && t.isTool(c.action) {
		var goal *action
		if goal, err = t.goalBeyond(ctx, c, allowed); goal != nil {
			c.action = goal
		}
		fits = err == nil && (goal != nil || len(c.namedOptions(request)) > 0 || c.isCalledFor(request))
	}
	if !fits && err == nil && !t.hasRows() {
		fits, err = t.isNear(ctx, request, c.action)
	}
	if !fits {
		return err
	}
	chosen, rows := c.action, []row{{}}
	if chosen.Rows != "" {
		if rows, err = (&job{Task: t, command: request}).targets(ctx, chosen, nil); err != nil || len(rows) == 0 {
			return err
		}
	}
	arguments, err := t.fill(ctx, request, chosen.Description, chosen.parameters())
	if err != nil {
		return err
	}
	arguments, isFound, err := t.findIDs(ctx, request, chosen, arguments)
	if err != nil || t.hasFailed() {
		return err
	}
	arguments, isCarried := t.withEarlierValues(chosen, arguments)
	// A form is no answer to a greeting.
	if jsontext.IsEmpty(arguments) && words.Scores(request, []string{chosen.about()})[0] == 0 && slices.ContainsFunc(chosen.parameters(), func(p parameter) bool { return p.required }) {
		return nil
	}
	if err = t.callDoubting(ctx, chosen, withRow(arguments, chosen, rows[0].ID), Doubts{Unsure: isFound || isCarried}); chosen.Rows != "" {
		t.report.showChanges(t.last())
	}
	if err != nil {
		return err
	}
	return (&job{Task: t, command: request}).goFurther(ctx, chosen)
}

// withEarlierValues completes a question that only changes a value of the last one, as "And by air?" does.
func (t *Task) withEarlierValues(a *action, arguments json.RawMessage) (_ json.RawMessage, isCarried bool) {
	if !t.isTool(a) || t.Earlier.Call.Name != a.Name || jsontext.IsEmpty(arguments) {
		return arguments, false
	}
	completed := jsontext.From(arguments)
	for _, p := range a.lacking(arguments) {
		if value := jsontext.Get([]byte(t.Earlier.Call.Arguments), p.name); value != nil && !p.isID() {
			completed, isCarried = completed.Set(p.name, value), true
		}
	}
	return completed.JSON(), isCarried
}

func (t *Task) showRows(ctx context.Context, request string, page view.Page) error {
	chosen, err := t.selectRows(ctx, request, page, "")
	if err != nil {
		return err
	}
	for _, name := range chosen.names {
		before := len(t.Steps)
		found, err := t.find(ctx, page.Key, name)
		if err != nil {
			return err
		}
		isShown := false
		if query := t.Desk.Scene().Found.Query.Query; len(found) > 1 && len(t.Steps) > before && t.isCovered(page) && query != "" {
			isShown, err = t.showFigure(ctx, request, page, protocol.RecordQuery{Query: query}, false)
		}
		switch {
		case isShown || err != nil:
			return err
		case len(found) > 1 && len(t.Steps) > before && t.searchOf(page.Key) != nil:
			t.showSearch(page.Key)
		default:
			t.report.showRows(found, nil)
		}
	}
	query := protocol.RecordQuery{Selection: protocol.Selection{Where: chosen.where()}}
	if chosen.word == every && t.isCovered(page) {
		if isShown, err := t.showFigure(ctx, request, page, query, t.isWhole(page) && chosen.limits == nil); isShown || err != nil {
			return err
		}
	}
	rows := t.selected(chosen, page)
	switch search := t.searchOf(page.Key); {
	case chosen.names != nil:
	case chosen.word != every:
		t.report.showRows(rows, nil)
	case len(query.Where) == 1 && len(chosen.kinds) == 1 && search != nil && words.Within(chosen.kinds[0].field, search.Description):
		_, err = t.search(ctx, page.Key, chosen.kinds[0].value)
		t.showSearch(page.Key)
	case len(query.Where) == 0 && search == nil:
		t.report.showRows(rows, &statement{listHas, []any{phrase.Records(page.Snapshot.Context.RecordsTotal)}})
	case t.isWhole(page):
		t.report.showRows(rows, &statement{counted, []any{len(rows), phrase.Records(len(page.Records)), conditionOf(query)}})
	default:
		t.report.showRows(rows, &statement{countedPart, []any{len(rows), phrase.Records(len(page.Records)), conditionOf(query)}})
	}
	return err
}

// showSearch shows what the page's own search has left. The page's state is its word on how many there are.
func (t *Task) showSearch(page string) {
	if !t.hasFailed() && t.last().Data == nil {
		t.report.showChanges(t.last())
		t.report.showRows(rowsOf(t.page(page).Records, ""), &statement{words: firstFound})
	}
}

// showState shows the state that shares most words with a question. Beside rows, its whole name must be in the question.
func (t *Task) showState(request string, page view.Page) {
	var names, lines []string
	for name, value := range page.Snapshot.Context.State.All() {
		names, lines = append(names, name), append(lines, pair(name, value))
	}
	scores := words.Scores(request, names)
	for i, score := range scores {
		if score > 0 && score == slices.Max(scores) && (len(page.Records) == 0 || words.Within(names[i], request)) {
			t.report.show(&statement{words: pageSays}, "- "+lines[i])
		}
	}
}
