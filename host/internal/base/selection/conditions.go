package selection

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const (
	mostConditions = 20
	// MostValues bounds the list of an "in".
	MostValues = 100
)

var orders = map[protocol.Operator]func(difference float64) bool{
	protocol.OpLt:  func(difference float64) bool { return difference < 0 },
	protocol.OpLte: func(difference float64) bool { return difference <= 0 },
	protocol.OpGt:  func(difference float64) bool { return difference > 0 },
	protocol.OpGte: func(difference float64) bool { return difference >= 0 },
}

// Operators lists them all.
var Operators = []protocol.Operator{protocol.OpEq, protocol.OpNe, protocol.OpLt, protocol.OpLte, protocol.OpGt, protocol.OpGte, protocol.OpContains, protocol.OpIn}

func valuesOf(c protocol.Condition) (values []json.RawMessage) {
	if json.Unmarshal(c.Value, &values) != nil || values == nil {
		return []json.RawMessage{jsontext.Of(c.Value)}
	}
	return values
}

// Check refuses a selection that is malformed, or could be read two ways. It writes its amounts as numbers and its
// dates as 2026-03-04, so that the person, a page and a server all read the same.
func Check(s protocol.Selection) (protocol.Selection, error) {
	switch sum := cmp.Or(s.Summarize, &protocol.Summarize{Op: "count"}); {
	case len(s.Where) > mostConditions:
		return s, problem.New(Refused, "Use fewer.", "There are more than %d conditions.", mostConditions)
	case !slices.Contains([]string{"count", "sum", "min", "max"}, sum.Op) || sum.Op != "count" && sum.Field == "":
		return s, problem.New(Refused, "Give count, or else sum, min or max with a field.", "The summary is not one that can be made.")
	case s.Sort != nil && (s.Sort.Field == "" || !slices.Contains([]string{"", "asc", "desc"}, s.Sort.Order)):
		return s, problem.New(Refused, "Give a field, and asc or desc.", "The order is not one that can be made.")
	}
	s.Where = slices.Clone(s.Where)
	for i := range s.Where {
		if err := rewrite(&s.Where[i]); err != nil {
			return s, err
		}
	}
	// The others may rule out the rows that cannot be put in order, such as those in another currency.
	isOrdering := func(c protocol.Condition) int {
		if orders[c.Op] == nil {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(s.Where, func(a, b protocol.Condition) int { return isOrdering(a) - isOrdering(b) })
	return s, nil
}

func rewrite(c *protocol.Condition) error {
	values, isList := valuesOf(*c), strings.HasPrefix(string(c.Value), "[")
	if c.Field == "" || !slices.Contains(Operators, c.Op) || isList && c.Op != protocol.OpIn || len(values) > MostValues ||
		slices.ContainsFunc(values, func(value json.RawMessage) bool { return value[0] == '{' || value[0] == '[' }) {
		return problem.WithHint(problem.New(Refused, "", "The condition on %.80q is malformed.", c.Field),
			"Give a field, an op and one value, or for \"in\" a list of up to %d.", MostValues)
	}
	const hint = "Give a plain number, or a date as 2026-03-04."
	for i, value := range values {
		switch found := quantityOf(value); {
		case c.Op == protocol.OpContains:
		case found == nil && orders[c.Op] != nil:
			return problem.New(Refused, hint, "%.60s is no number or date, so nothing is more or less than it.", value)
		case found == nil:
		case math.IsNaN(found.sure()):
			return problem.New(Refused, hint, "%.60s could be read two ways.", value)
		case found.unit == dateUnit:
			layout := map[bool]string{false: time.DateOnly, true: "2006-01-02T15:04:05"}[found.hasTime]
			values[i] = jsontext.Of(time.Unix(int64(found.sure()), 0).UTC().Format(layout))
		// "1002" and "INV 100" may be ids, which a server wants as they are.
		case orders[c.Op] != nil || strings.ContainsFunc(found.unit, func(r rune) bool { return unicode.Is(unicode.Sc, r) }):
			values[i] = jsontext.Of(found.sure())
		}
	}
	if c.Value = jsontext.Of(values); c.Op != protocol.OpIn {
		c.Value = values[0]
	}
	return nil
}

// Fields lists those that a selection names.
func Fields(s protocol.Selection) (fields []string) {
	for _, condition := range s.Where {
		fields = append(fields, condition.Field)
	}
	if s.Sort != nil {
		fields = append(fields, s.Sort.Field)
	}
	if sum := s.Summarize; sum != nil && sum.Op != "count" {
		fields = append(fields, sum.Field)
	}
	if sum := s.Summarize; sum != nil && sum.By != "" {
		fields = append(fields, sum.By)
	}
	return fields
}

// IsQuantity reports whether a value is an amount, or a date.
func IsQuantity(value json.RawMessage) (isAmount, isDate bool) {
	found := quantityOf(value)
	return found != nil && found.kind() == amounts, found != nil && found.kind() == dates
}
