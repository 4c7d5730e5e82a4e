package planner

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/selection"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const (
	mostLimits = 3
	// Each field multiplies the options of a question.
	mostMeasures = 4
	namesItem    = " names one item"
)

var (
	// figure is a date, or a number with the word or sign before it.
	figure      = regexp.MustCompile(`(?:(\pL+|#)\s?)?(\d{4}-\d\d-\d\d|\p{Sc}?\d(?:[\d.,]*\d)?)`)
	comparisons = map[bool][]comparison{
		false: {{"more than", protocol.OpGt}, {"less than", protocol.OpLt}, {"at least", protocol.OpGte}, {"at most", protocol.OpLte}, {"exactly", protocol.OpEq}},
		true:  {{"after", protocol.OpGt}, {"before", protocol.OpLt}, {"on or after", protocol.OpGte}, {"on or before", protocol.OpLte}, {"on", protocol.OpEq}},
	}
)

type comparison struct {
	words string
	op    protocol.Operator
}

var limitQuestion = question{
	"Say what the number in the message is: a limit on a field of the items, or the name of one item.",
	[]string{
		"Fields: size, replies\nMessage: Archive every message over 500 KB\nNumber: 500", `"size more than 500"`,
		"Message: Forward 4471\nNumber: 4471", `"4471` + namesItem + `"`,
		"Message: How many have fewer than 3 replies?\nNumber: 3", `"replies less than 3"`,
		"Message: 把4471号归档\nNumber: 4471", `"4471` + namesItem + `"`,
		"Message: Delete the ones of 20 KB or more\nNumber: 20", `"size at least 20"`,
		"Message: The sender of 5120 wants an answer\nNumber: 5120", `"5120` + namesItem + `"`,
		"Message: Have anything no bigger than 800 kilobytes archived\nNumber: 800", `"size at most 800"`,
		"Message: 把回复多于8条的都删掉\nNumber: 8", `"replies more than 8"`,
		"Message: 大小低于50的有几封？\nNumber: 50", `"size less than 50"`,
	},
}

// measures gives the fields that hold amounts, or else dates, in most of the rows at hand.
func measures(page view.Page, ofDates bool) []string {
	fields := slices.DeleteFunc(selection.Names(page.Records), func(field string) bool {
		fitting, filled := 0, 0
		for _, record := range page.Records {
			cell := selection.Cell(record, field)
			if isAmount, isDate := selection.IsQuantity(cell); isDate && ofDates || isAmount && !ofDates && jsontext.String(cell) != record.ID {
				fitting++
			}
			if jsontext.String(cell) != "" {
				filled++
			}
		}
		return 2*fitting <= filled
	})
	return fields[:min(len(fields), mostMeasures)]
}

// limits gives the conditions that a request's numbers and dates set. Those among the values are what a row is to become.
func (t *Task) limits(ctx context.Context, request string, page view.Page, values string) (where []protocol.Condition, err error) {
	for _, found := range figure.FindAllStringSubmatch(request, mostLimits) {
		before, number := found[1], found[2]
		_, isDate := selection.IsQuantity(jsontext.Of(number))
		fields := measures(page, isDate)
		if len(fields) == 0 || values != "" && words.Within(number, values) {
			continue
		} else if isNumberOfRow(before, number, page) || t.standsAlone(number, request) {
			return nil, nil
		}
		meanings, options := map[string]protocol.Condition{}, []string{number + namesItem}
		for _, field := range fields {
			for _, c := range comparisons[isDate] {
				if isBounded(where, field, c.op) {
					continue
				}
				option := view.Inert(field, longestKind) + " " + c.words + " " + number
				meanings[option], options = protocol.Condition{Field: field, Op: c.op, Value: jsontext.Of(number)}, append(options, option)
			}
		}
		if len(options) == 1 {
			continue
		}
		text := "Fields: " + view.Inert(strings.Join(fields, ", "), mostLineRunes) + "\nMessage: " + request + "\nNumber: " + number
		picked, err := t.pick(ctx, limitQuestion, text, options...)
		condition, isLimit := meanings[picked]
		if !isLimit || err != nil {
			return where, err
		}
		where = append(where, condition)
	}
	return where, nil
}

// isBounded reports whether a field has a limit on that side already, as after the first number of a range.
func isBounded(where []protocol.Condition, field string, op protocol.Operator) bool {
	sides := map[protocol.Operator]int{protocol.OpGt: 1, protocol.OpGte: 1, protocol.OpLt: -1, protocol.OpLte: -1}
	return slices.ContainsFunc(where, func(c protocol.Condition) bool { return c.Field == field && sides[c.Op]*sides[op] >= 0 })
}

func isDigits(text string) bool { return digitRun.FindString(text) == text }

// standsAlone holds where a request has only a whole number and the words of a row's action, and so none for a limit.
func (t *Task) standsAlone(number, request string) bool {
	rest := strings.Replace(request, number, " ", 1)
	return isDigits(number) && !strings.ContainsFunc(rest, unicode.IsSymbol) &&
		slices.ContainsFunc(t.actions(), func(a *action) bool { return a.Rows != "" && words.Within(rest, a.about()) })
}

// isNumberOfRow holds where the request writes a number as the rows' labels do, as in "order 12" or "#12".
func isNumberOfRow(before, number string, page view.Page) bool {
	return isDigits(number) && (before == "#" ||
		before != "" && slices.ContainsFunc(page.Records, func(record protocol.PageRecord) bool {
			own := figure.FindStringSubmatch(record.Label)
			return own != nil && own[1] != "" && words.Alike(strings.ToLower(own[1]), strings.ToLower(before))
		}))
}
