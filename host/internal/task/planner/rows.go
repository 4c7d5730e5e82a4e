package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// row is a record, and the words of the search that brought it up, if one did.
type row struct {
	protocol.PageRecord
	name string
}

func (r row) field(name string) string { return jsontext.String(jsontext.Get(r.Fields, name)) }

func (r row) text() string {
	texts := []string{r.ID, r.Label}
	for _, value := range r.Fields.All() {
		texts = append(texts, jsontext.String(value))
	}
	return strings.Join(texts, "\n")
}

func rowsOf(records []protocol.PageRecord, name string) (rows []row) {
	for _, record := range records {
		rows = append(rows, row{record, name})
	}
	slices.SortStableFunc(rows, func(a, b row) int { return a.Position - b.Position })
	return rows
}

func (t *Task) page(key string) view.Page {
	for _, page := range t.Desk.Scene().Pages {
		if page.Key == key {
			return page
		}
	}
	return view.Page{}
}

// targets gives the rows that a command is to act on. A row with no id has the person choose one.
func (j *job) targets(ctx context.Context, a *action, arguments json.RawMessage) (rows []row, err error) {
	if j.picked != nil {
		return j.everyRow(ctx, a, arguments, *j.picked)
	}
	page := j.page(a.Rows)
	var values []string
	for _, value := range protocol.Object(arguments).All() {
		values = append(values, jsontext.String(value))
	}
	chosen, err := j.selectRows(ctx, j.command, page, strings.Join(values, " "))
	if err == nil && chosen.word == earlier && len(j.selected(chosen, page)) == 0 && j.command != j.Request {
		chosen, err = j.selectRows(ctx, j.Request, page, strings.Join(values, " "))
	}
	if err != nil {
		return nil, err
	}
	for i, name := range chosen.names {
		// A row's new name is often taken for a second row's.
		if i > 0 && words.Within(name, string(arguments)) {
			continue
		}
		found, err := j.find(ctx, a.Rows, name)
		switch {
		case err != nil || j.hasFailed():
			return nil, err
		case len(found) == 0:
			j.report.missing = append(j.report.missing, name)
		case len(found) > 1:
			// The name may be a value that many rows share, and all of them be meant.
			shared, err := j.selectShared(ctx, page, chosen.names)
			if err != nil {
				return nil, err
			} else if shared.word == every {
				return j.everyRow(ctx, a, arguments, shared)
			}
			rows = append(rows, row{})
		case !slices.ContainsFunc(rows, func(r row) bool { return r.ID == found[0].ID }):
			rows = append(rows, found[0])
		}
	}
	if chosen.word == every {
		return j.everyRow(ctx, a, arguments, chosen)
	} else if chosen.names == nil {
		if rows = j.selected(chosen, page); len(rows) == 0 {
			rows = []row{{}}
		}
	}
	return j.unsettled(ctx, a, rows)
}

// everyRow gives no rows if the work on them has been done in bulk, or cannot be done.
func (j *job) everyRow(ctx context.Context, a *action, arguments json.RawMessage, chosen rowChoice) ([]row, error) {
	page := j.page(a.Rows)
	chosen.kinds = slices.DeleteFunc(chosen.kinds, func(k kind) bool { return k.isResultOf(a) })
	if isDone, err := j.workOnAll(ctx, a, arguments, chosen); isDone || err != nil {
		return nil, err
	} else if !j.isWhole(page) {
		j.report.add(cannotCover)
		return nil, nil
	}
	rows := j.selected(chosen, page)
	if j.byKind = true; len(rows) == 0 {
		j.report.add(noneMatch)
	}
	return j.unsettled(ctx, a, rows)
}

// selectShared picks every row of the kinds that a command names, if those take in its one name.
func (j *job) selectShared(ctx context.Context, page view.Page, names []string) (rowChoice, error) {
	if len(names) > 1 || j.report.isQuestion || !j.isCovered(page) {
		return rowChoice{}, nil
	}
	isName := func(k kind) bool { return words.Within(k.value, names[0]) }
	kinds := j.kindsIn(ctx, j.command, page)
	if !slices.ContainsFunc(kinds, isName) {
		return rowChoice{}, nil
	}
	shared, err := j.selectKinds(ctx, j.command, kinds, nil)
	if !slices.ContainsFunc(shared.kinds, isName) {
		return rowChoice{}, err
	}
	return shared, err
}

// selected gives the rows at hand that a selection picks without a name.
func (t *Task) selected(chosen rowChoice, page view.Page) []row {
	wanted := slices.Index(positions, chosen.word) + 1
	if wanted == len(positions) {
		wanted = page.Snapshot.Context.RecordsTotal
	}
	before := t.earlierRows()
	return slices.DeleteFunc(rowsOf(page.Records, ""), func(r row) bool {
		switch {
		case slices.Contains(positions, chosen.word):
			return r.Position != wanted
		case chosen.word == earlier:
			return !slices.Contains(before, r.ID)
		}
		return !r.meets(chosen)
	})
}

// earlierRows gives the ids that "it" may mean.
func (t *Task) earlierRows() []string {
	for _, step := range slices.Backward(t.Steps) {
		if step.Record != nil {
			return []string{step.Record.ID}
		}
	}
	return t.Earlier.Rows
}

var translateQuestion = question{
	"Translate the words into the language of the sample. If they are in that language already, repeat them.",
	[]string{"Sample: Archive a message\nWords: 机票", `"plane ticket"`, "Sample: Archive a message\nWords: hotel", `"hotel"`, "Sample: 删除邮件\nWords: receipt", `"收据"`, "Sample: Archive a message\nWords: Quittung", `"receipt"`},
}

// find gives the rows that a name fits best. The person's language need not be the page's.
func (t *Task) find(ctx context.Context, page, name string) ([]row, error) {
	found, err := t.lookUp(ctx, page, name)
	offered := t.actions()
	if len(found) > 0 || err != nil || t.hasFailed() || len(offered) == 0 || strings.ContainsFunc(name, unicode.IsDigit) {
		return found, err
	}
	reply, err := t.ask(ctx, translateQuestion, "Sample: "+view.Inert(offered[0].Description, mostLineRunes)+"\nWords: "+name, anyText)
	if translated := jsontext.String(reply); err == nil && !words.Within(translated, name) {
		return t.lookUp(ctx, page, translated)
	}
	return nil, err
}

// lookUp searches unless the name is a row's own, or every row is at hand: another row may fit as well.
func (t *Task) lookUp(ctx context.Context, key, name string) ([]row, error) {
	page := t.page(key)
	rows, keywords := rowsOf(page.Records, ""), t.keywords(name, page)
	if exact := calledBy(rows, name, keywords); len(exact) > 0 {
		if search := t.searchOf(key); search != nil {
			exact[0].name = keywords
		}
		return exact, nil
	}
	if !t.isWhole(page) {
		var err error
		if rows, err = t.search(ctx, key, keywords); err != nil {
			return nil, err
		}
		if exact := calledBy(rows, name, keywords); len(exact) > 0 {
			return exact, nil
		}
		// An empty list would take the rows' actions away from the next request.
		if len(rows) == 0 && t.searchOf(key) != nil {
			if _, err = t.search(ctx, key, ""); err != nil {
				return nil, err
			}
		}
		if len(rows) == 0 {
			rows = rowsOf(t.page(key).Records, "")
		}
	}
	return t.nearest(ctx, rows, name, keywords)
}

// keywords leaves out the words that the page uses of any row. In a long list, a number alone is the surest search.
func (t *Task) keywords(name string, page view.Page) string {
	if numbers := longNumber.FindAllString(name, 2); len(numbers) == 1 && !strings.ContainsAny(name, "-_/") && !t.isWhole(page) {
		return numbers[0]
	}
	common := t.vocabulary(page)
	var kept []string
	for part := range strings.FieldsSeq(name) {
		if part = strings.TrimFunc(part, unicode.IsPunct); part != "" && !words.Within(part, common) {
			kept = append(kept, part)
		}
	}
	if len(kept) == 0 {
		return name
	}
	return strings.Join(kept, " ")
}

func calledBy(rows []row, names ...string) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			said := words.Of(name)
			return len(said) > 0 && (slices.Equal(said, words.Of(r.ID)) || slices.Equal(said, words.Of(r.Label)))
		})
	})
}

// reach brings a row back that the search for another has taken out of the page.
func (t *Task) reach(ctx context.Context, page string, target row) (err error) {
	if target.name != "" && !slices.ContainsFunc(t.page(page).Records, func(record protocol.PageRecord) bool { return record.ID == target.ID }) {
		_, err = t.search(ctx, page, target.name)
	}
	return err
}

var sameQuestion = question{
	"Say whether the words mean this item, and not another one that is only like it.",
	[]string{
		"Words: hotel booking\nItem: Book the hotel in Lyon", `"yes"`,
		"Words: gas receipt\nItem: Receipt for the hotel", `"no"`,
		"Words: my lease renewal\nItem: Renew the lease", `"yes"`,
		"Words: wedding flowers\nItem: Water the flowers", `"no"`,
	},
}

// nearest gives the rows that have every keyword. One that has only some of them counts if the model agrees.
func (t *Task) nearest(ctx context.Context, rows []row, name, keywords string) ([]row, error) {
	if whole := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !words.Within(keywords, r.text()) }); len(whole) > 0 || len(rows) == 0 {
		return whole, nil
	}
	var texts []string
	for _, r := range rows {
		texts = append(texts, r.text())
	}
	scores := words.Scores(keywords, texts)
	best := slices.Index(scores, slices.Max(scores))
	// A number is never nearly another, and of two rows that fit as little neither is meant.
	if scores[best] == 0 || strings.ContainsFunc(keywords, unicode.IsDigit) || slices.Contains(scores[best+1:], scores[best]) {
		return nil, nil
	}
	if same, err := t.affirms(ctx, sameQuestion, "Words: "+name+"\nItem: "+view.Inert(rows[best].Label, mostLineRunes)); !same {
		return nil, err
	}
	return rows[best : best+1], nil
}
