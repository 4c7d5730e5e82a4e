package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/jsontext"
	"plingside/host/internal/model/grammar"
	"plingside/host/internal/view"
)

const (
	// A field with more different values than this is no kind of row.
	mostKindsOfField = 5
	mostKinds        = 16
	mostNames        = 12
	all              = "all"
	earlier          = "it"
)

// selection is how a request picks rows. One of its fields is set, or none if it picks no row.
type selection struct {
	Names    []string `json:"names"`
	Position string   `json:"position"`
	// Every holds kinds, as "field=value".
	Every []string `json:"every"`
	// Word is "all" or "it".
	Word string `json:"-"`
}

var rowsQuestion = question{
	`Say which existing items the message is about: by "names" in its own few words, by "position" in the list, or "every" item of some kinds. Say "all" for the whole list, and "it" if it names no item.`,
	[]string{
		"Kinds: read=true, read=false, folder=work, folder=home\nMessage: I have been through the hotel receipt, put it away", `{"names": ["hotel receipt"]}`,
		"Message: Archive all the read messages", `{"every": ["read=true"]}`,
		"Message: Rename the flight message to Trip to Lyon", `{"names": ["flight"]}`,
		"Message: 删除最后一封邮件", `{"position": "last"}`,
		"Message: Have I read the one about the lease?", `{"names": ["lease"]}`,
		"Message: Star the flight, the lease and number 4471", `{"names": ["flight", "lease", "4471"]}`,
		"Message: How many work messages are still unread?", `{"every": ["folder=work", "read=false"]}`,
		"Message: Now forward that one", `"it"`,
		"Message: 把收据归档", `{"names": ["收据"]}`,
	},
}

var positions = []string{"first", "second", "third", "fourth", "fifth", "last"}

func (t *Task) selectRows(ctx context.Context, request string, page view.Page) (s selection, err error) {
	kinds := kindsOf(page)
	schemas := []json.RawMessage{object("names", listOf(anyText, 1, mostNames)), object("position", grammar.OneOf(positions...)), grammar.OneOf(all, earlier)}
	if len(kinds) > 0 {
		schemas = append(schemas, object("every", listOf(grammar.OneOf(kinds...), 1, 3)))
	}
	reply, err := t.ask(ctx, rowsQuestion, "Kinds: "+view.Inert(strings.Join(kinds, ", "), mostContextRunes)+"\nMessage: "+request, anyOf(schemas...))
	if json.Unmarshal(reply, &s) != nil {
		s.Word = jsontext.String(reply)
	}
	return s, err
}

// kindsOf gives the values that several rows share. A switch has both of its own, whichever the rows hold.
func kindsOf(page view.Page) (kinds []string) {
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
			for _, value := range distinct {
				kinds = append(kinds, field+"="+value)
			}
		}
	}
	kinds = slices.DeleteFunc(kinds, func(kind string) bool { return len(kind) > 60 })
	return kinds[:min(len(kinds), mostKinds)]
}

func (r row) isOfKinds(kinds []string) bool {
	return !slices.ContainsFunc(kinds, func(kind string) bool {
		field, value, _ := strings.Cut(kind, "=")
		return r.field(field) != value
	})
}
