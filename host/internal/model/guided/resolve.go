package guided

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/chat"
	"plingside/host/internal/jsontext"
	"plingside/host/internal/model/grammar"
)

// resolve turns the words in the first pending call into records. It never guesses between two.
func (t *turn) resolve(ctx context.Context, tool action) (replied bool, err error) {
	call := t.Pending[0]
	phrase := jsontext.String(jsontext.Get(call.Arguments, "record"))
	records := slices.DeleteFunc(slices.Clone(t.Digest.Records), func(record chat.Record) bool { return record.Page != tool.Rows })
	if needsTranslation(phrase, records) {
		if phrase, err = t.translate(ctx, phrase); err != nil {
			return false, err
		}
		t.Pending[0].Arguments = jsontext.From(call.Arguments).Set("record", phrase).JSON()
	}
	generic := t.vague() + " " + tool.Description
	for _, verb := range tool.key {
		generic += " " + strings.Join(spellings(verb), " ")
	}
	all := meansAll.MatchString(t.request) && t.wholeList()
	if all && len(keywords(phrase, generic)) == 0 {
		// In "Reopen every finished task", the verb's own word chooses the records.
		generic = t.vague()
	}
	found, certain := match(records, phrase, generic, t.Digest.Partial)
	if len(found) == 0 && len(records) == 1 && len(keywords(phrase, generic)) == 0 {
		found = records
	}
	if !certain && (t.Digest.Partial || len(found) == 0) && t.search(phrase, generic, len(found) == 0) {
		return true, nil
	}
	if all {
		// A model may write "all tasks" for "all the done tasks".
		found, _, _ = closest(found, t.leftOf(t.request))
	}
	if len(found) == 0 || len(found) > 1 && !all {
		t.reply.Unfinished = t.Wrote
		switch {
		case len(found) > 1:
			t.say(ambiguous, ids(found)...)
		case t.Wrote:
			t.say(partly, slices.Compact(t.Touched)...)
		default:
			t.say(notFound)
		}
		return true, nil
	}
	for _, record := range found {
		t.Given = append(t.Given, senses(record.Label)...)
	}
	if found, err = t.unsettled(ctx, tool, found); err != nil {
		return false, err
	}
	var calls []pending
	for _, record := range found {
		if calledFor := call.Name + " " + record.ID; !slices.Contains(t.Resolved, calledFor) {
			arguments := jsontext.From(call.Arguments).Set("record", record.ID).JSON()
			calls = append(calls, pending{grammar.Call{Name: call.Name, Arguments: arguments}, true})
			t.Resolved, t.Touched = append(t.Resolved, calledFor), append(t.Touched, record.ID)
		}
	}
	t.Pending = append(calls, t.Pending[1:]...)
	return false, nil
}

// wholeList reports whether every record is known. A page with a search of its own may hold only a window.
func (t *turn) wholeList() bool {
	return !t.Digest.Partial && !slices.ContainsFunc(t.Tools, func(tool chat.Tool) bool { return tool.SearchKey != "" && !tool.Own })
}

// vague gives the words that fit every record: the page's noun for them, and the names of their fields.
func (t *turn) vague() string {
	vague := slices.Clone(t.generic)
	for _, record := range t.Digest.Records[:min(len(t.Digest.Records), 1)] {
		for name, value := range record.Fields {
			if _, isSwitch := value.(bool); !isSwitch {
				vague = append(vague, name)
			}
		}
	}
	return strings.Join(vague, " ")
}

// match finds the records that a phrase names. It is certain of an id, a whole label and a place.
func match(records []chat.Record, phrase, generic string, partial bool) (found []chat.Record, certain bool) {
	for _, name := range []func(chat.Record) string{func(r chat.Record) string { return r.ID }, func(r chat.Record) string { return r.Label }} {
		found = slices.DeleteFunc(slices.Clone(records), func(record chat.Record) bool {
			return len(words(phrase)) == 0 || !slices.Equal(words(name(record)), words(phrase))
		})
		if len(found) > 0 {
			return found, true
		}
	}
	wanted := keywords(phrase, generic)
	best, shared, known := closest(records, wanted)
	if place, rest := ordinal(phrase); place != 0 && shared < len(wanted) {
		others := keywords(rest, generic)
		if best, shared, _ = closest(records, others); shared < len(others) || partial && len(others) > 0 {
			return nil, false
		}
		found = at(best, place, partial)
		return found, len(found) > 0
	}
	// "The water bill" is not "Pay the electricity bill", and "passport photos" is not "Print the photos".
	if len(wanted) == 0 && !meansAll.MatchString(phrase) || len(wanted) > 0 && (2*shared <= len(wanted) || known > shared) {
		return nil, false
	}
	return best, false
}

// search calls a tool that can bring more records into view, each tool once for a phrase.
// The page's own are a last resort, since they change what the person sees.
func (t *turn) search(phrase, generic string, orPages bool) bool {
	for _, tool := range t.Tools {
		key := tool.SearchKey
		if key == "" || !tool.Own && !orPages {
			continue
		}
		query := strings.Join(slices.DeleteFunc(strings.FieldsFunc(phrase, isSeparator), func(part string) bool {
			return len(keywords(part, generic)) == 0
		}), " ")
		arguments := jsontext.Of(map[string]string{key: query})
		tried := slices.ContainsFunc(t.steps, func(done step) bool {
			return done.Name == tool.Name && jsontext.Equal([]byte(done.Arguments), arguments)
		})
		if query != "" && !tried {
			t.call(tool.Name, arguments)
			return true
		}
	}
	return false
}

func isSeparator(r rune) bool { return r == ' ' || r == '_' || r == '#' }

func needsTranslation(text string, records []chat.Record) bool {
	return len(records) > 0 && hasHan.MatchString(text) && !slices.ContainsFunc(records, func(record chat.Record) bool { return hasHan.MatchString(record.Line) })
}

func (t *turn) translate(ctx context.Context, text string) (string, error) {
	english, err := t.ask(ctx, "Translate Chinese into English.",
		[]string{"最后一封邮件", `"the last email"`, "谁发了收据？", `"Who sent the receipt?"`, "机票", `"plane ticket"`, text},
		json.RawMessage(`{"type":"string","maxLength":120}`), nil)
	return jsontext.String(json.RawMessage(english)), err
}

// unsettled leaves out the records that a switch would take from the wanted state, being in it already.
func (t *turn) unsettled(ctx context.Context, tool action, records []chat.Record) ([]chat.Record, error) {
	var switches []string
	for name, value := range records[0].Fields {
		if _, is := value.(bool); is {
			switches = append(switches, name)
		}
	}
	if len(switches) != 1 || !tool.flips {
		return records, nil
	}
	wanted, err := t.wantedState(ctx, switches[0])
	return slices.DeleteFunc(records, func(record chat.Record) bool {
		if record.Fields[switches[0]] != wanted {
			return false
		}
		t.Settled = append(t.Settled, record.ID)
		return true
	}), err
}

func ids(records []chat.Record) (all []string) {
	for _, record := range records {
		all = append(all, record.ID)
	}
	return all
}
