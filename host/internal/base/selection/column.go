package selection

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// Refused is the code of a selection that cannot be answered as it is put.
const Refused = "bad_condition"

var standIn = regexp.MustCompile(`^"(\[hidden\]|\[redacted\]|••••.{0,4}|\{\{p:\w+\}\})"$`)

// Hidden refuses a field that holds secrets.
func Hidden(field string) error {
	return problem.New(Refused, "Use another field.", "The field %.80q is hidden, so it cannot be compared, sorted or added up.", field)
}

// Cell gives a record's value for a field, with a list or an object as one text.
func Cell(record protocol.PageRecord, field string) json.RawMessage {
	value := jsontext.Get(record.Fields, field)
	switch isNone := value == nil || string(value) == "null"; {
	case isNone && field == "id":
		return jsontext.Of(record.ID)
	case isNone && field == "label":
		return jsontext.Of(record.Label)
	case isNone:
		return json.RawMessage(`""`)
	case value[0] == '[' || value[0] == '{':
		return jsontext.Of(strings.Join(leaves(value), ", "))
	}
	return value
}

func leaves(value json.RawMessage) (texts []string) {
	if value[0] != '[' && value[0] != '{' {
		return []string{jsontext.String(value)}
	}
	var parts []json.RawMessage
	jsontext.Read(value, &parts)
	for _, part := range protocol.Object(value).All() {
		parts = append(parts, part)
	}
	for _, part := range parts {
		texts = append(texts, leaves(part)...)
	}
	return texts
}

func fold(cell json.RawMessage) string {
	if string(cell) == "null" {
		return ""
	}
	return strings.ToLower(strings.TrimSpace(jsontext.String(cell)))
}

func cellsOf(records []protocol.PageRecord, field string) ([]json.RawMessage, error) {
	cells := make([]json.RawMessage, len(records))
	for i, record := range records {
		if cells[i] = Cell(record, field); standIn.Match(cells[i]) {
			return nil, Hidden(field)
		}
	}
	return cells, nil
}

type kind int

const (
	// either is settled by the first value that is an amount or a date.
	either kind = iota
	amounts
	dates
)

func (q quantity) kind() kind {
	if q.unit == dateUnit {
		return dates
	}
	return amounts
}

// column is some cells as numbers, with NaN where one is not of the column's kind.
type column struct {
	numbers              []float64
	units                []string
	readable, unreadable int
}

// columnOf settles a value that could be read two ways by how all of the list's are written.
func (l List) columnOf(cells []json.RawMessage, field string, wanted kind) (c column, err error) {
	read := func(cell json.RawMessage) *quantity {
		found := quantityOf(cell)
		if found != nil && wanted == either {
			wanted = found.kind()
		}
		if found == nil || found.kind() != wanted {
			return nil
		}
		return found
	}
	way := -1
	for _, cell := range cells {
		number := math.NaN()
		if found := read(cell); found != nil {
			if number = found.sure(); math.IsNaN(number) && way < 0 {
				if way = l.wayOf(field, read); way < 0 {
					return c, problem.New(Refused, "Pick the records by another field, or by their ids.",
						"The field %.80q holds values that could be read two ways, such as %.40s.", field, cell)
				}
			}
			if math.IsNaN(number) {
				number = found.ways[way]
			}
			if c.readable++; found.unit != "" && !slices.Contains(c.units, found.unit) {
				c.units = append(c.units, found.unit)
			}
		} else if fold(cell) != "" {
			c.unreadable++
		}
		c.numbers = append(c.numbers, number)
	}
	return c, nil
}

// wayOf gives the one way in which every value of a field can be read, or -1.
func (l List) wayOf(field string, read func(json.RawMessage) *quantity) int {
	possible := []int{0, 1}
	for _, record := range l {
		if found := read(Cell(record, field)); found != nil {
			possible = slices.DeleteFunc(possible, func(way int) bool { return math.IsNaN(found.ways[way]) })
		}
	}
	if len(possible) != 1 {
		return -1
	}
	return possible[0]
}

// checkOrdered refuses a column whose values cannot be put in order or added up.
func (c column) checkOrdered(field string) error {
	if len(c.units) > 1 {
		return problem.New(Refused, "Keep to one of them, by a condition on another field.", "The field %.80q mixes %s and %s.", field, c.units[0], c.units[1])
	} else if c.readable == 0 && c.unreadable > 0 {
		return problem.New(Refused, "Use another field.", "The field %.80q holds no number or date of that kind.", field)
	}
	return nil
}
