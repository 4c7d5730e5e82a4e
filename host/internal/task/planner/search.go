package planner

import (
	"context"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
)

var searchQuestion = question{
	"Say whether the action searches or filters the list by the words that it is given.",
	[]string{
		"Action: Find messages by sender or subject", `"yes"`,
		"Action: Get the weather in a town", `"no"`,
		"Action: 按名称筛选联系人", `"yes"`,
		"Action: Go to a page of the list", `"no"`,
	},
}

// isSearchFor holds for a search that a request calls by name in its first word. A model takes that for a question.
func (a *action) isSearchFor(request string) bool {
	said := words.Of(request)
	return a.SearchKey != "" && a.ReadOnly && len(said) > 1 && slices.Equal(words.Of(a.Capability), said[:1])
}

// learnSearches asks which of the actions that have the shape of a search are one. Only a list can have one.
func (t *Task) learnSearches(ctx context.Context) error {
	for _, a := range t.actions() {
		if a.SearchKey == "" || len(t.page(a.Page).Records) == 0 || len(t.searches.where(func(known *action) bool { return known.Page == a.Page })) > 0 {
			continue
		}
		if searches, err := t.affirms(ctx, searchQuestion, "Action: "+view.Inert(a.Description, mostLineRunes)); err != nil {
			return err
		} else if searches {
			t.searches = append(t.searches, a)
		}
	}
	return nil
}

// searchOf gives a page's own search. A page that has one may hold only a window of its list, unless it has a collection.
func (t *Task) searchOf(page string) *action {
	if len(t.page(page).Snapshot.Context.Collections) > 0 {
		return nil
	}
	return append(t.actions().where(func(a *action) bool { return a.Page == page && t.searches.has(a) }), nil)[0]
}

// isWhole reports whether every row of a page's list is at hand.
func (t *Task) isWhole(page view.Page) bool {
	return len(page.Records) >= page.Snapshot.Context.RecordsTotal && t.searchOf(page.Key) == nil
}

// search has the host read the rows that the page holds, or else the page look for those that it does not.
func (t *Task) search(ctx context.Context, key, query string) ([]row, error) {
	if search := t.searchOf(key); search != nil {
		err := t.call(ctx, search, new(jsontext.Builder).Set(search.SearchKey, query).JSON())
		return rowsOf(t.page(key).Records, query), err
	}
	if tool := t.ownTool(key, false); tool != nil {
		err := t.call(ctx, tool, new(jsontext.Builder).Set(tool.SearchKey, query).JSON())
		return rowsInOrder(t.Desk.Scene().Found.Records), err
	}
	return nil, nil
}
