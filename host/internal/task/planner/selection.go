package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/selection"
	"plingside/host/internal/base/words"
	"plingside/host/internal/llm/model/grammar"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const (
	mostNames = 12
	// A word this long that one row alone has is seldom in a request by chance.
	shortestTelling = 5
	every           = "every"
	earlier         = "it"
)

// rowChoice is how a request picks rows: by names, by a position, as every row of some kinds, or as "it".
type rowChoice struct {
	names []string
	word  string
	// With no kinds, "every" is the whole list.
	kinds []kind
	// limits are the conditions on amounts and dates.
	limits []protocol.Condition
}

var rowsQuestion = question{
	`Copy the words that name each existing item that the message is about. If it goes by a place in the list, say that place. ` +
		`If it is about all items of a kind, or counts them, say "every". If it only points back to an item, say "it".`,
	[]string{
		"I have been through the hotel receipt, put it away", `["hotel receipt"]`,
		"Archive all the read messages", `"every"`,
		"Rename the flight message to Trip to Lyon", `["flight"]`,
		"删除最后一封邮件", `"last"`,
		"Have I read the one about the lease?", `["lease"]`,
		"Set the label of ticket 4471 to Pay by Friday", `["4471"]`,
		"Mark the flight, the lease and the visa as read", `["flight", "lease", "visa"]`,
		"How many work messages are still unread?", `"every"`,
		"Mark it as read", `"it"`,
		"How many messages has Ana Ruiz sent?", `["Ana Ruiz"]`,
		"Which message is the biggest?", `"every"`,
		"把收据归档", `["收据"]`,
	},
}

var positions = []string{"first", "second", "third", "fourth", "fifth", "last"}

// selectRows takes no name from the values, which are what a row is to become.
func (t *Task) selectRows(ctx context.Context, request string, page view.Page, values string) (s rowChoice, err error) {
	if s.limits, err = t.limits(ctx, request, page, values); err != nil {
		return s, err
	} else if s.limits != nil {
		return t.selectKinds(ctx, request, t.kindsIn(ctx, request, page), s.limits)
	}
	common := t.vocabulary(page)
	spans := slices.DeleteFunc(spansOf(request, common), func(span string) bool {
		return values != "" && len(words.Of(span)) > 1 && words.Within(values, span)
	})
	var schemas []json.RawMessage
	if len(spans) > 0 {
		schemas = append(schemas, listOf(grammar.OneOf(spans...), 1, mostNames))
	}
	if len(spans) == 0 || !mentionsRow(request, common+" "+values, page) {
		ways := append(slices.Clip(positions), every)
		if len(t.earlierRows()) > 0 || len(spans) == 0 || request != t.Request {
			ways = append(ways, earlier)
		}
		schemas = append(schemas, grammar.OneOf(ways...))
	}
	reply, err := t.ask(ctx, rowsQuestion, request, anyOf(schemas...))
	// The model is too quick with these two, so words that name one row count for more.
	if word := jsontext.String(reply); err == nil && (word == every || word == earlier) && slices.ContainsFunc(spans, func(span string) bool { return namesOne(span, page) }) {
		var named json.RawMessage
		named, err = t.ask(ctx, rowsQuestion, request, schemas[0])
		if json.Unmarshal(named, &s.names) == nil && slices.ContainsFunc(s.names, func(name string) bool { return namesOne(t.keywords(name, page), page) }) {
			reply = named
		}
		s.names = nil
	}
	if t.report.isQuestion && isAboutMeasure(reply, page) {
		reply = jsontext.Of(every)
	}
	if word := jsontext.String(reply); word == every || word == earlier {
		if labels := t.labelsAmong(ctx, spans, page); labels != nil {
			return rowChoice{names: labels}, err
		}
	}
	if err != nil || json.Unmarshal(reply, &s.names) == nil {
		if s.names = widened(s.names, spans, page); len(s.names) == 1 && slices.Contains(positions, s.names[0]) {
			return rowChoice{word: s.names[0]}, err
		}
		return s, err
	}
	if s.word = jsontext.String(reply); s.word != every {
		return s, nil
	}
	return t.selectKinds(ctx, request, t.kindsIn(ctx, request, page), nil)
}

// labelsAmong gives the spans that are the whole label of one row out of view.
func (t *Task) labelsAmong(ctx context.Context, spans []string, page view.Page) (labels []string) {
	if len(spans) == 0 || t.isWhole(page) || !t.isCovered(page) {
		return nil
	}
	among := protocol.Condition{Field: "label", Op: protocol.OpIn, Value: jsontext.Of(spans[:min(len(spans), selection.MostValues)])}
	counting := protocol.Selection{Where: []protocol.Condition{among}, Summarize: &protocol.Summarize{Op: "count", By: "label"}}
	for _, group := range t.Desk.Count(ctx, page.Key, counting).Groups {
		if group.Count == 1 {
			labels = append(labels, group.Key)
		}
	}
	return labels
}

// isAboutMeasure holds for a name that ends in a field of amounts, which describes a row and does not name it.
func isAboutMeasure(reply json.RawMessage, page view.Page) bool {
	var names []string
	if json.Unmarshal(reply, &names) != nil || len(names) != 1 {
		return false
	}
	said := words.Of(names[0])
	return len(said) > 1 && !slices.ContainsFunc(said, longNumber.MatchString) && words.Has(words.Of(strings.Join(measures(page, false), " ")), said[len(said)-1])
}

// namesOne reports whether some words are in the label of one row alone.
func namesOne(name string, page view.Page) bool {
	holders := slices.DeleteFunc(slices.Clone(page.Records), func(r protocol.PageRecord) bool { return !words.Within(name, r.Label) })
	return len(holders) == 1 && len(name) > 2
}

// vocabulary gives the words that a page uses of any row, as "order" is in "order 12".
func (t *Task) vocabulary(page view.Page) string {
	var texts []string
	for _, a := range t.actions() {
		if a.Rows != "" || t.searches.has(a) {
			texts = append(texts, a.Description)
		}
	}
	for _, record := range page.Records[:min(len(page.Records), 1)] {
		for field := range record.Fields.All() {
			texts = append(texts, field)
		}
	}
	return strings.Join(texts, " ")
}

// mentionsRow reports whether a request has a long number, or a telling word of one row's label.
func mentionsRow(request, common string, page view.Page) bool {
	return slices.ContainsFunc(words.Of(request), func(word string) bool {
		holders := slices.DeleteFunc(slices.Clone(page.Records), func(r protocol.PageRecord) bool { return !slices.Contains(words.Of(r.Label), word) })
		return (longNumber.MatchString(word) || len(holders) == 1 && len([]rune(word)) >= shortestTelling) && !words.Within(word, common)
	})
}
