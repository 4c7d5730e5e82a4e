package planner

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/selection"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const countOrList = "count or list them"

var figureQuestion = question{
	"Say what the question wants to know about the items.",
	[]string{
		"Fields: size, replies\nQuestion: How many work messages are unread?", `"` + countOrList + `"`,
		"Question: How much room do Ana's messages take altogether?", `"sum of size"`,
		"Question: Which message is the biggest?", `"highest size"`,
		"Question: Which ones are over 500 KB?", `"` + countOrList + `"`,
		"Question: 一共有多少条回复？", `"sum of replies"`,
		"Question: What is the smallest unread one?", `"lowest size"`,
		"Question: 有多少封已读邮件？", `"` + countOrList + `"`,
	},
}

// figureWanted gives the sum or the order that a question asks for, if it asks for more than a count.
func (t *Task) figureWanted(ctx context.Context, request string, page view.Page) (protocol.Selection, error) {
	amounts := measures(page, false)
	meanings, options := map[string]protocol.Selection{}, []string{countOrList}
	offer := func(words, field string, meaning protocol.Selection) {
		option := words + " " + view.Inert(field, longestKind)
		meanings[option], options = meaning, append(options, option)
	}
	fields := slices.Concat(amounts, measures(page, true))
	for _, field := range fields {
		if slices.Contains(amounts, field) {
			offer("sum of", field, protocol.Selection{Summarize: &protocol.Summarize{Op: "sum", Field: field}})
		}
		offer("highest", field, protocol.Selection{Sort: &protocol.Sort{Field: field, Order: "desc"}})
		offer("lowest", field, protocol.Selection{Sort: &protocol.Sort{Field: field, Order: "asc"}})
	}
	if len(fields) == 0 {
		return protocol.Selection{}, nil
	}
	picked, err := t.pick(ctx, figureQuestion, "Fields: "+view.Inert(strings.Join(fields, ", "), mostLineRunes)+"\nQuestion: "+request, options...)
	return meanings[picked], err
}

// showFigure has code count, add up or order the rows that a question is about. It reports whether that took the
// read tool, which a mere count of the rows at hand does not.
func (t *Task) showFigure(ctx context.Context, request string, page view.Page, query protocol.RecordQuery, isAtHand bool) (bool, error) {
	wanted, err := t.figureWanted(ctx, request, page)
	by := groupingIn(request, page, query.Where)
	tool := t.ownTool(page.Key, false)
	if err != nil || tool == nil || wanted.Sort == nil && wanted.Summarize == nil && by == "" && isAtHand {
		return false, err
	}
	if query.Sort, query.Summarize = wanted.Sort, wanted.Summarize; by != "" && query.Sort == nil {
		if query.Summarize == nil {
			query.Summarize = &protocol.Summarize{Op: "count"}
		}
		query.Summarize.By = by
	}
	if string(jsontext.Of(t.Desk.Scene().Found.Query)) != string(jsontext.Of(query)) || query.Query == "" {
		if err := t.call(ctx, tool, jsontext.Of(query)); err != nil || t.hasFailed() {
			return true, err
		}
	}
	t.report.showTable(t.Desk.Scene().Found, totalOf(page, t.Desk.Scene().Found.Collection))
	return true, nil
}

// groupingIn gives a field of few values that a question names without naming a value of it, as in "for each status".
func groupingIn(request string, page view.Page, where []protocol.Condition) string {
	for _, k := range kindsOf(page) {
		isAsked := slices.ContainsFunc(where, func(c protocol.Condition) bool { return c.Field == k.field })
		if !isAsked && !isBoolean([]byte(k.value)) && words.Within(k.field, request) && !slices.Contains(measures(page, false), k.field) {
			return k.field
		}
	}
	return ""
}

func totalOf(page view.Page, collection string) int {
	for _, held := range page.Snapshot.Context.Collections {
		if held.ID == collection {
			return held.Total
		}
	}
	return page.Snapshot.Context.RecordsTotal
}

func (r *report) showTable(table protocol.Table, inAll int) {
	rows, query := rowsInOrder(table.Records), table.Query
	condition, total := conditionOf(query), phrase.Records(table.Total)
	if table.Partial != "" || table.Uncompared > 0 {
		r.show(&statement{notAll, []any{}})
	}
	switch sum := query.Summarize; {
	case sum != nil && sum.By != "":
		var lines []string
		for _, group := range table.Groups {
			figure := strconv.Itoa(group.Count)
			if sum.Op != "count" {
				figure = inline(group.Value)
			}
			lines = append(lines, "- "+quote(group.Key)+": "+figure)
		}
		r.show(&statement{grouped, []any{total, condition, quote(sum.By)}}, bounded(lines, mostLinesShown)...)
	case sum != nil && sum.Op != "count" && len(table.Groups) > 0:
		r.show(&statement{map[string]sentence{"sum": summed, "max": highestIs, "min": lowestIs}[sum.Op], []any{quote(sum.Field), strings.TrimSpace(inline(table.Groups[0].Value) + " " + quote(table.Unit)), total, condition}})
	case query.Sort != nil && len(rows) > 0:
		field := query.Sort.Field
		first := selection.Cell(table.Records[0], field)
		rows = slices.DeleteFunc(rows, func(other row) bool { return !jsontext.Equal(selection.Cell(other.PageRecord, field), first) })
		r.showRows(rows, &statement{map[bool]sentence{true: highestIs, false: lowestIs}[query.Sort.Order == "desc"], []any{quote(field), inline(first), total, condition}})
	case condition == "":
		r.showSome(rows, table.Total, &statement{listHas, []any{total}})
	default:
		r.showSome(rows, table.Total, &statement{counted, []any{table.Total, phrase.Records(inAll), condition}})
	}
}

func rowsInOrder(records []protocol.PageRecord) (rows []row) {
	for _, record := range records {
		rows = append(rows, row{PageRecord: record})
	}
	return rows
}

var signs = map[protocol.Operator]string{protocol.OpGt: ` \> `, protocol.OpLt: ` \< `, protocol.OpGte: " ≥ ", protocol.OpLte: " ≤ ", protocol.OpEq: ": ", protocol.OpIn: ": ",
	protocol.OpNe: " ≠ ", protocol.OpContains: " ∋ "}

// conditionOf says what was counted, so that the person can see whether it is what they meant.
func conditionOf(query protocol.RecordQuery) string {
	var parts []string
	if query.Query != "" {
		parts = append(parts, "“"+quote(query.Query)+"”")
	}
	for _, c := range query.Where {
		parts = append(parts, quote(c.Field)+signs[c.Op]+inline(c.Value))
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, "; ") + ")"
}
