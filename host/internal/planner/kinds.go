package planner

import (
	"slices"

	"plingside/host/internal/jsontext"
	"plingside/host/internal/view"
)

const (
	// A field with more different values than this is no kind of row.
	mostKindsOfField = 5
	mostKinds        = 16
	longestKind      = 60
)

// kind is the rows that have one value in a field.
type kind struct{ field, value string }

func (k kind) String() string {
	switch k.value {
	case "true":
		return k.field
	case "false":
		return "not " + k.field
	}
	return k.field + ": " + k.value
}

// kindsOf gives the values that several rows share. A switch has both of its own, whichever the rows hold.
func kindsOf(page view.Page) (kinds []kind) {
	var fields []string
	values := map[string][]string{}
	for _, record := range page.Records {
		for field, value := range record.Fields.All() {
			if values[field] == nil {
				fields = append(fields, field)
			}
			if values[field] = append(values[field], jsontext.String(value)); isBoolean(value) {
				values[field] = append(values[field], "true", "false")
			}
		}
	}
	for _, field := range fields {
		distinct := slices.Compact(slices.Sorted(slices.Values(values[field])))
		if len(distinct) <= mostKindsOfField && len(distinct) < len(values[field]) {
			for _, value := range slices.Backward(distinct) {
				kinds = append(kinds, kind{field, value})
			}
		}
	}
	kinds = slices.DeleteFunc(kinds, func(k kind) bool { return len(k.String()) > longestKind })
	return kinds[:min(len(kinds), mostKinds)]
}

// isOfKinds wants one of the kinds of each field that they name.
func (r row) isOfKinds(kinds []kind) bool {
	return !slices.ContainsFunc(kinds, func(k kind) bool { return !slices.Contains(kinds, kind{k.field, r.field(k.field)}) })
}
