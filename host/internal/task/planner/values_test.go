package planner

import (
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/llm/chat"
	"plingside/protocol"
)

const deliver = `{"id":"deliver","description":"Deliver soil","effect":"write","inputSchema":{"required":["to"],"properties":{
	"to":{"type":"string"},"day":{"type":"string"},"at":{"type":"string"},"bags":{"type":"number"}}}}`

func depot(s script) *desk {
	if s[&actionQuestion] == nil {
		s[&actionQuestion] = use("deliver soil", "deliver")
	}
	return &desk{script: s, capabilities: deliver}
}

func filled(to, day, at, bags string) string {
	return `{"to":` + to + `,"day":` + day + `,"at":` + at + `,"bags":` + bags + `}`
}

func TestAValueThatNobodyGaveIsLeftOut(t *testing.T) {
	for request, c := range map[string]struct {
		script script
		want   string
	}{
		"Soil to Leeds on March 4th at 3 PM": {script{&valuesQuestion: {filled(`"Leeds"`, `"2027-03-04"`, `"15:00"`, "null")}},
			`{"to":"Leeds","day":"2027-03-04","at":"15:00"}`},
		"Deliver some soil": {script{&valuesQuestion: {filled(`"York"`, `"2027-02-26"`, `"09:00"`, "1")}, &saidQuestion: {`"no"`}, &dayQuestion: {`"none"`}},
			`{}`},
		"A dozen bags to Leeds": {script{&valuesQuestion: {filled(`"Leeds"`, "null", "null", "12")}, &saidQuestion: {`"yes"`}},
			`{"to":"Leeds","bags":12}`},
	} {
		d := depot(c.script)
		d.run(t, request)
		d.wantCalls("deliver" + c.want)
	}
}

func TestCodeWorksOutTheDateOfANamedDay(t *testing.T) {
	d := depot(script{&dayQuestion: {`"Monday"`}, &valuesQuestion: {filled(`"Leeds"`, `"29.02.2027"`, "null", "null"), filled(`"Leeds"`, `"01.03.2027"`, "null", "null")}})
	d.run(t, "Soil to Leeds on Monday")
	last := d.asked[len(d.asked)-1].Messages
	wantIn(t, last[len(last)-1].Text, "Monday is 2027-03-01")
	d.wantCalls(`deliver{"to":"Leeds","day":"01.03.2027"}`)
}

func TestDetailsThatWereTakenForCommandsMakeOneCall(t *testing.T) {
	leeds, york := filled(`"Leeds"`, "null", "null", "4"), filled(`"York"`, "null", "null", "4")
	d := depot(script{&kindQuestion: {`["Deliver soil","to Leeds","4 bags","make it happen","command"]`}, &valuesQuestion: {leeds}})
	d.run(t, "Deliver soil to Leeds, 4 bags, make it happen")
	d.wantCalls(`deliver{"to":"Leeds","bags":4}`)

	d = depot(script{&kindQuestion: {`["4 bags to Leeds","4 to York"]`}, &valuesQuestion: {leeds, york}})
	d.run(t, "4 bags to Leeds and 4 to York")
	d.wantCalls(`deliver{"to":"Leeds","bags":4}`, `deliver{"to":"York","bags":4}`)
}

func TestAnAnswerIsAToolsResultOrThatItCannotTell(t *testing.T) {
	const price = `{"id":"price","description":"Get the price of soil","effect":"read"}`
	d := &desk{capabilities: price, script: script{&kindQuestion: {`"question"`}, &actionQuestion: append(use("get the price", "price"), use("say who", nothing)...)}}
	d.react = func(_ *desk, step *protocol.Step) { step.Data = []byte(`{"price":7.5,"shops":["**North**"]}`) }
	wantIn(t, d.run(t, "What does it cost?").Text, "- price: 7.5", `  - \*\*North\*\*`)
	if text := d.run(t, "Who won the cup?").Text; text != cannotTell[0] {
		t.Error(text)
	}
	d.wantCalls("price{}")
}

func TestADialogIsFilledInAndSent(t *testing.T) {
	const opener = `{"id":"new","description":"Order seeds","effect":"write"}`
	field := func(id string) string {
		return `,{"id":"` + id + `","description":"Enter the ` + id + `","effect":"write","inputSchema":{"properties":{"text":{"type":"string"}}}}`
	}
	form := field("kind") + field("note") + `,{"id":"send","description":"Send","effect":"write"},{"id":"close","description":"Close","effect":"read"}`
	d := &desk{capabilities: opener, script: script{&actionQuestion: use("order seeds", "new"), &valuesQuestion: {`{"kind":"poppy","note":"Order poppy seeds"}`}}}
	d.react = func(d *desk, step *protocol.Step) {
		if d.capabilities = opener; step.Capability != "send" {
			d.capabilities += form
		}
	}
	d.run(t, "Order poppy seeds")
	d.wantCalls("new{}", `kind{"text":"poppy"}`, "send{}")

	d.calls, d.capabilities = nil, opener+form
	d.script = script{&actionQuestion: use("enter the kind", "kind"), &valuesQuestion: {`{"kind":"flax","note":null}`}}
	d.run(t, "Make that flax")
	d.wantCalls(`kind{"text":"flax"}`)
}

func TestAFormOnTheNextPageGetsTheValuesUnlessItIsOnlyToBeSeen(t *testing.T) {
	const opener = `{"id":"new","description":"Order seeds","effect":"read"}`
	const form = `{"id":"send","description":"Send","effect":"write","inputSchema":{"properties":{"kind":{"type":"string"},"note":{"type":"string"}}}}`
	for wanted, calls := range map[string][]string{`"save"`: {"new{}", `send{"kind":"poppy"}`}, `"open"`: {"new{}"}} {
		d := &desk{capabilities: opener, react: func(d *desk, _ *protocol.Step) { d.capabilities = form }, script: script{
			&actionQuestion: use("order seeds", "new"), &changeQuestion: {wanted}, &valuesQuestion: {`{"kind":"poppy","note":"Order"}`}}}
		d.run(t, "Order poppy seeds")
		d.wantCalls(calls...)
	}
}

func TestASearchThatIsCalledByNameIsRunThoughTakenForAQuestion(t *testing.T) {
	const search = `{"id":"search","description":"Look in the catalogue","effect":"read","inputSchema":{"properties":{"text":{"type":"string"}}}}`
	d := &desk{capabilities: search, script: script{&kindQuestion: {`"question"`}, &actionQuestion: use("find a seed", "search"), &valuesQuestion: {`{"text":"poppy"}`}}}
	d.run(t, "Search for poppy")
	d.wantCalls(`search{"text":"poppy"}`)
}

func TestWarmingSendsTheStartOfATasksQuestionsAndNoRow(t *testing.T) {
	d := garden(script{&rowsQuestion: {`["basil"]`}})
	d.t = t
	if err := (&Task{Model: d, Desk: d}).Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	warmed := d.asked
	text := func(request chat.Request) (all string) {
		for _, message := range request.Messages {
			all += message.Text
		}
		return request.System + all
	}
	d.asked = nil
	d.run(t, "Water the basil")
	for _, asked := range d.asked {
		if !slices.ContainsFunc(warmed, func(start chat.Request) bool { return strings.HasPrefix(text(asked), text(start)) }) {
			t.Errorf("not warmed: %s", asked.System)
		}
	}
	if slices.ContainsFunc(warmed, func(start chat.Request) bool { return strings.Contains(text(start), "Orchid") }) {
		t.Error("a row was sent")
	}
}

func TestAnExtraNeedsASecondOpinionAndAnExamplesNumberIsNeverTaken(t *testing.T) {
	const find = `{"id":"find","description":"Find seeds","effect":"read","inputSchema":{"properties":{
		"rare":{"type":"boolean"},"size":{"enum":["small","large"]},"filter":{"type":"string","description":"Such as lot:1001"}}}}`
	for second, want := range map[string]string{notSaid: "{}", "small": `{"rare":true}`, "large": `{"rare":true,"size":"large"}`} {
		d := &desk{capabilities: find, script: script{&actionQuestion: use("find seeds", "find"), &saidQuestion: {`"yes"`},
			&valuesQuestion: {`{"rare":true,"size":"large","filter":"lot:1001"}`}, &optionQuestion: {`"true"`, `"` + second + `"`}}}
		if second == notSaid {
			d.script[&optionQuestion] = []string{`"not said"`}
		}
		d.run(t, "Find some seeds")
		d.wantCalls("find" + want)
	}
}

func TestEveryMemberOfAnObjectIsAskedForAndANullIsLeftOut(t *testing.T) {
	const order = `{"id":"order","description":"Order seeds","effect":"write","inputSchema":{"properties":{
		"box":{"type":"object","properties":{"kind":{"type":"string"},"note":{"type":"string"}}}}}}`
	d := &desk{capabilities: order, script: script{&actionQuestion: use("order seeds", "order"), &valuesQuestion: {`{"box":{"kind":"poppy","note":null}}`}}}
	d.run(t, "Order a box, of the poppy kind")
	wantIn(t, string(d.asked[len(d.asked)-1].Schema), `"required":["kind","note"]`)
	d.wantCalls(`order{"box":{"kind":"poppy"}}`)
}

func TestAnHourWithNoDayIsTodaysAndIsNeverTakenForTheDay(t *testing.T) {
	for _, day := range []string{`"none"`, `"other"`} {
		d := depot(script{&dayQuestion: {day}, &dateQuestion: {`"today"`}, &valuesQuestion: {filled(`"Leeds"`, `"2027-02-26 23:00"`, "null", "null")}})
		d.run(t, "Soil to Leeds at 11PM")
		d.wantCalls(`deliver{"to":"Leeds","day":"2027-02-26 23:00"}`)
		if schema := string(d.asked[len(d.asked)-1].Schema); strings.Contains(schema, "month") {
			t.Errorf("a day was offered: %s", schema)
		}
	}
}

func TestAQuestionThatHasAToolsNameCallsIt(t *testing.T) {
	const lots = `{"id":"find_seed_lot_versions","description":"Look them up","effect":"read","inputSchema":{"properties":{"kind":{"type":"string"}}}}`
	d := &desk{capabilities: lots, script: script{&kindQuestion: {`"question"`}, &actionQuestion: use("tell what is sown", "find_seed_lot_versions"),
		&wantedQuestion: {`"different"`}, &valuesQuestion: {`{"kind":"poppy"}`}}}
	d.run(t, "Which versions of the poppy seed lot are there?")
	d.wantCalls(`find_seed_lot_versions{"kind":"poppy"}`)
}
