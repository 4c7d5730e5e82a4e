package selection

import (
	"cmp"
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const mostGroups = 1000

// List is all the records that a selection is made from.
type List []protocol.PageRecord

// Select answers a selection that has passed Check.
func (l List) Select(s protocol.Selection) (matches []protocol.PageRecord, tally protocol.Tally, err error) {
	if l, err = l.having(Fields(s)); err != nil {
		return nil, tally, err
	}
	matches = l
	for _, condition := range s.Where {
		if matches, err = l.meeting(matches, condition, &tally); err != nil {
			return nil, tally, err
		}
	}
	if s.Sort != nil {
		matches, err = l.sort(matches, *s.Sort)
	}
	if s.Summarize != nil && err == nil {
		err = l.summarize(matches, *s.Summarize, &tally)
	}
	return matches, tally, err
}

// Holds reports whether one record is sure to meet conditions.
func Holds(record protocol.PageRecord, where []protocol.Condition) bool {
	matches := List{record}
	for _, condition := range where {
		matches, _ = List{record}.meeting(matches, condition, &protocol.Tally{})
	}
	return len(matches) > 0
}

// Names lists the fields of records, in the order in which they first occur.
func Names(records []protocol.PageRecord) (names []string) {
	for _, record := range records {
		for name := range record.Fields.All() {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// having leaves out the regions whose rows lack one of the fields, and so are of another list.
func (l List) having(fields []string) (List, error) {
	own := map[[2]string]bool{}
	for _, record := range l {
		for name := range record.Fields.All() {
			own[[2]string{record.Scope, name}] = true
		}
	}
	kept, names := slices.Clone(l), Names(l)
	for _, field := range fields {
		if field == "id" || field == "label" || len(l) == 0 {
			continue
		} else if !slices.Contains(names, field) {
			return nil, problem.WithHint(problem.New(Refused, "", "The field %.80q does not exist.", field), "There are: %.600s.", strings.Join(append([]string{"id"}, names...), ", "))
		}
		kept = slices.DeleteFunc(kept, func(record protocol.PageRecord) bool { return !own[[2]string{record.Scope, field}] })
	}
	return kept, nil
}

func (l List) meeting(records []protocol.PageRecord, c protocol.Condition, tally *protocol.Tally) (kept []protocol.PageRecord, err error) {
	cells, err := cellsOf(records, c.Field)
	if err != nil {
		return nil, err
	}
	var texts []string
	var quantities []quantity
	order := orders[c.Op]
	for _, value := range valuesOf(c) {
		texts = append(texts, fold(value))
		if found := quantityOf(value); found != nil && c.Op != protocol.OpContains && (order != nil || found.unit == "" || found.unit == dateUnit) {
			quantities = append(quantities, *found)
		}
	}
	var held column
	if len(quantities) > 0 {
		held, err = l.columnOf(cells, c.Field, quantities[0].kind())
	}
	if order != nil && err == nil {
		tally.Uncompared, err = tally.Uncompared+held.unreadable, held.checkOrdered(c.Field)
	}
	if err != nil {
		return nil, err
	}
	for i, cell := range cells {
		holds := slices.ContainsFunc(quantities, func(wanted quantity) bool {
			difference := wanted.from(held.numbers[i])
			return order == nil && difference == 0 || order != nil && order(difference)
		})
		if c.Op == protocol.OpContains {
			holds = strings.Contains(fold(cell), texts[0])
		} else if order == nil {
			holds = holds || slices.Contains(texts, fold(cell))
		}
		if holds != (c.Op == protocol.OpNe) {
			kept = append(kept, records[i])
		}
	}
	return kept, nil
}

// from gives a number's difference from a quantity. A date with no time stands for its whole day.
func (q quantity) from(number float64) float64 {
	if q.unit == dateUnit && !q.hasTime {
		number = math.Floor(number/secondsADay) * secondsADay
	}
	return number - q.sure()
}

// orderBy gives items in the order of their keys, and last those that have none.
func orderBy[T any, K cmp.Ordered](items []T, keys []K, isNone func(K) bool, isDescending bool) (ordered []T) {
	var keyed, others []int
	for i, key := range keys {
		if isNone(key) {
			others = append(others, i)
		} else {
			keyed = append(keyed, i)
		}
	}
	slices.SortStableFunc(keyed, func(a, b int) int {
		if isDescending {
			a, b = b, a
		}
		return cmp.Compare(keys[a], keys[b])
	})
	for _, i := range append(keyed, others...) {
		ordered = append(ordered, items[i])
	}
	return ordered
}

func (l List) sort(records []protocol.PageRecord, by protocol.Sort) ([]protocol.PageRecord, error) {
	cells, err := cellsOf(records, by.Field)
	if err != nil {
		return nil, err
	}
	held, err := l.columnOf(cells, by.Field, either)
	if err != nil || held.readable > held.unreadable {
		return orderBy(records, held.numbers, math.IsNaN, by.Order == "desc"), cmp.Or(err, held.checkOrdered(by.Field))
	}
	var texts []string
	for _, cell := range cells {
		texts = append(texts, fold(cell))
	}
	return orderBy(records, texts, func(text string) bool { return text == "" }, by.Order == "desc"), nil
}

func (l List) summarize(records []protocol.PageRecord, wanted protocol.Summarize, tally *protocol.Tally) (err error) {
	var keys, cells []json.RawMessage
	var held column
	if keys, err = cellsOf(records, wanted.By); wanted.Op != "count" && err == nil {
		cells, err = cellsOf(records, wanted.Field)
	}
	if err == nil {
		held, err = l.columnOf(cells, wanted.Field, map[bool]kind{true: amounts}[wanted.Op == "sum"])
	}
	if err = cmp.Or(err, held.checkOrdered(wanted.Field)); err != nil {
		return err
	}
	var groups []protocol.Group
	var figures []float64
	members := map[string][]int{}
	if wanted.By == "" {
		groups, members[""] = []protocol.Group{{}}, []int{}
	}
	for i, cell := range keys {
		key := jsontext.String(cell)
		if members[key] == nil {
			groups = append(groups, protocol.Group{Key: key})
		}
		members[key] = append(members[key], i)
	}
	for i, group := range groups {
		figure, value := held.figure(wanted.Op, members[group.Key], cells)
		groups[i].Count, groups[i].Value, figures = len(members[group.Key]), value, append(figures, figure)
	}
	tally.Groups, tally.GroupsTotal = orderBy(groups, figures, math.IsNaN, wanted.Op != "min")[:min(len(groups), mostGroups)], len(groups)
	if tally.Uncompared += held.unreadable; wanted.Op == "sum" && len(held.units) > 0 {
		tally.Unit = held.units[0]
	}
	return nil
}

// figure sums up the cells at some places. A sum is made in decimals, so that it has no rounding error.
func (c column) figure(op string, places []int, cells []json.RawMessage) (figure float64, value json.RawMessage) {
	if op == "count" {
		return float64(len(places)), nil
	}
	figure, sum := math.NaN(), new(big.Rat)
	for _, at := range places {
		number := c.numbers[at]
		if exact, ok := new(big.Rat).SetString(strconv.FormatFloat(number, 'g', -1, 64)); ok {
			sum.Add(sum, exact)
		}
		if !math.IsNaN(number) && (math.IsNaN(figure) || op == "min" && number < figure || op == "max" && number > figure) {
			figure, value = number, cells[at]
		}
	}
	if op == "sum" {
		figure, _ = sum.Float64()
		return figure, json.RawMessage(strconv.FormatFloat(max(min(figure, math.MaxFloat64), -math.MaxFloat64), 'f', -1, 64))
	}
	return figure, value
}

// Rows lays records out as a table, under a header. It has a label's column only if some record has a label.
func Rows(records []protocol.PageRecord) [][]string {
	header := []string{"id"}
	if slices.ContainsFunc(records, func(record protocol.PageRecord) bool { return record.Label != "" }) {
		header = append(header, "label")
	}
	header = append(header, slices.DeleteFunc(Names(records), func(name string) bool { return slices.Contains(header, name) })...)
	rows := [][]string{header}
	for _, record := range records {
		var cells []string
		for _, name := range header {
			cells = append(cells, jsontext.String(Cell(record, name)))
		}
		rows = append(rows, cells)
	}
	return rows
}
