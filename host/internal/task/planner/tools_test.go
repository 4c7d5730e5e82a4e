package planner

import (
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
	"plingside/protocol"
)

func choosing(id, key string, options ...string) string {
	return `{"id":"` + id + `","description":"Choose the ` + key + `","effect":"write","inputSchema":{"required":["` + key + `"],"properties":{"` + key +
		`":{"enum":["` + strings.Join(options, `","`) + `"]}}}}`
}

var florist = choosing("set_pot", "pot", "Clay", "Tin") + "," + choosing("add_flower", "flower", "Rose", "Wild poppy")

func TestEachOptionThatARequestNamesGetsItsCall(t *testing.T) {
	d := &desk{capabilities: florist, script: script{
		&actionQuestion: slices.Concat(use("make a gift", "set_pot"), use("add", "add_flower")),
		&wantedQuestion: {`"different"`},
		&valuesQuestion: {`{"pot":"Clay"}`, `{"flower":"Rose"}`, `{"flower":"Wild poppy"}`},
	}}
	d.run(t, "A clay one with a rose and a poppy")
	d.wantCalls(`set_pot{"pot":"Clay"}`, `add_flower{"flower":"Rose"}`, `add_flower{"flower":"Wild poppy"}`)
	chosen := d.asked[1].Messages
	wantIn(t, chosen[len(chosen)-1].Text, "(Clay is an option of set_pot)")
}

func TestAnOptionThatTheFirstToolHadAPlaceForLeadsNowhere(t *testing.T) {
	const quote = `{"id":"quote","description":"Get a quote","effect":"write","inputSchema":{"properties":{"town":{"type":"string"},"pot":{"enum":["Clay"]}}}}`
	d := &desk{capabilities: quote + "," + florist, script: script{&actionQuestion: use("get a quote", "quote"), &valuesQuestion: {`{"town":"Leeds","pot":null}`}}}
	d.run(t, "Get a quote for clay, to Leeds")
	d.wantCalls(`quote{"town":"Leeds"}`)
}

func TestADoubtedToolIsPutToThePersonIfTheRequestHasValuesForIt(t *testing.T) {
	for to, calls := range map[string][]string{`"Leeds"`: {`deliver{"to":"Leeds"}?`}, "null": nil} {
		d := depot(script{&actionQuestion: use("help a garden", "deliver"), &wantedQuestion: {`"different"`}, &nearQuestion: {`"no"`},
			&valuesQuestion: {filled(to, "null", "null", "null")}})
		d.run(t, "My garden in Leeds is bare")
		d.wantCalls(calls...)
	}
}

func nursery(s script) *desk {
	return &desk{script: s, react: func(_ *desk, step *protocol.Step) { step.Data = []byte(`[{"seed_id":"S7","name":"Wild poppy"}]`) }, capabilities: `
		{"id":"find","description":"Look in the catalogue","effect":"read","inputSchema":{"required":["words"],"properties":{"words":{"type":"string"}}}},
		{"id":"order","description":"Order seeds","effect":"write","inputSchema":{"required":["seed_id"],"properties":{"seed_id":{"type":"string"}}}}`}
}

func TestAnIDIsLookedUpAndMustBeInWhatWasFound(t *testing.T) {
	for id, order := range map[string]string{"S7": `order{"seed_id":"S7"}?`, "poppy 9": "order{}?"} {
		d := nursery(script{&actionQuestion: use("order seeds", "order"), &finderQuestion: {`"find"`},
			&valuesQuestion: {`{"seed_id":"wild poppy"}`, `{"words":"wild poppy"}`, `{"seed_id":"` + id + `"}`}})
		d.run(t, "Order the wild poppy")
		d.wantCalls(`find{"words":"wild poppy"}?`, order)
	}
}

func TestASearchThatWasChosenForWhatIsWantedLeadsOnToIt(t *testing.T) {
	d := nursery(script{&actionQuestion: slices.Concat(use("order seeds", "find"), use("order seeds", "order")), &wantedQuestion: {`"different"`},
		&finderQuestion: {`"find"`}, &valuesQuestion: {`{"seed_id":null}`, `{"words":"poppy"}`, `{"seed_id":"S7"}`}})
	d.run(t, "I want poppy")
	d.wantCalls(`find{"words":"poppy"}?`, `order{"seed_id":"S7"}?`)
}

func TestAnIDThatThePersonGaveIsNotLookedUp(t *testing.T) {
	d := nursery(script{&actionQuestion: use("order seeds", "order"), &valuesQuestion: {`{"seed_id":"S2"}`}})
	d.run(t, "Order S2")
	d.wantCalls(`order{"seed_id":"S2"}`)
}

func TestAnIDThatWasLookedUpForAQuestionIsDoubtedToo(t *testing.T) {
	d := nursery(script{&kindQuestion: {`"question"`}, &actionQuestion: use("order seeds", "order"), &finderQuestion: {`"find"`},
		&valuesQuestion: {`{"seed_id":null}`, `{"words":"poppy"}`, `{"seed_id":"S7"}`}})
	d.run(t, "Can I order poppy?")
	d.wantCalls(`find{"words":"poppy"}?`, `order{"seed_id":"S7"}?`)
}

const courier = `{"id":"quote","description":"Get a quote","effect":"read","inputSchema":{"required":["town","way"],"properties":{
	"town":{"type":"string"},"way":{"enum":["road","air"]},"worth":{"type":"number"},"currency":{"type":"string"},"is_fragile":{"type":"boolean"},
	"to":{"type":"object","properties":{"street":{"type":"string"},"zip":{"type":"string"}}}}}}`

func quoted(values string) []string {
	all := `{"town":null,"way":null,"worth":null,"currency":null,"is_fragile":null,"to":null,`
	return []string{string(jsontext.From([]byte(all + values + "}")).JSON())}
}

func TestCodeJudgesTheValuesThatAModelJudgesBadly(t *testing.T) {
	for request, c := range map[string][2]string{
		"Quote Leeds by air, worth 1.2k euros": {`"town":"Leeds","way":"air","worth":1200,"currency":"EUR"`, `{"town":"Leeds","way":"air","worth":1200,"currency":"EUR"}`},
		"Quote Leeds by air, worth 1,250":      {`"town":"Leeds","way":"air","worth":1250`, `{"town":"Leeds","way":"air","worth":1250}`},
		"Quote Leeds by air, not fragile":      {`"town":"Leeds","way":"air","is_fragile":false`, `{"town":"Leeds","way":"air","is_fragile":false}`},
		"Quote Elm Street, Leeds, by air":      {`"town":"Leeds","way":"air","to":{"street":"Elm Street","zip":"01431"}`, `{"town":"Leeds","way":"air","to":{"street":"Elm Street"}}`},
	} {
		d := &desk{capabilities: courier, script: script{&actionQuestion: use("get a quote", "quote"), &valuesQuestion: quoted(c[0])}}
		d.run(t, request)
		d.wantCalls("quote" + c[1])
	}
}

func TestARequiredOptionStaysIfTheModelChoosesItAgain(t *testing.T) {
	for again, want := range map[string]string{`"air"`: `quote{"town":"Leeds","way":"air"}`, `"road"`: `quote{"town":"Leeds"}`, `"not said"`: `quote{"town":"Leeds"}`} {
		d := &desk{capabilities: courier, script: script{&actionQuestion: use("get a quote", "quote"),
			&valuesQuestion: quoted(`"town":"Leeds","way":"air"`), &saidQuestion: {`"no"`}, &optionQuestion: {again}}}
		d.run(t, "Quote flying it to Leeds")
		d.wantCalls(want)
	}
}

func TestAQuestionGoesOnFromTheLastOneAndACommandDoesNot(t *testing.T) {
	for kind, want := range map[string]string{`"question"`: `quote{"way":"air","town":"Leeds"}?`, `"command"`: `quote{"way":"air"}`} {
		d := &desk{capabilities: courier, earlier: chat.Call{Name: "quote", Arguments: `{"town":"Leeds","way":"road","worth":5}`},
			script: script{&kindQuestion: {kind}, &actionQuestion: use("get a quote", "quote"), &valuesQuestion: quoted(`"way":"air"`)}}
		d.run(t, "And by air?")
		d.wantCalls(want)
	}
}

func TestAQuestionAboutTwoOptionsCallsItsToolTwiceAndNoOther(t *testing.T) {
	d := &desk{capabilities: choosing("stock", "bed", "North", "South") + "," + florist, script: script{&kindQuestion: {`"question"`},
		&actionQuestion: use("choose the bed", "stock"), &valuesQuestion: {`{"bed":"North"}`, `{"bed":"South"}`}}}
	d.run(t, "Is there a rose in the north or the south?")
	d.wantCalls(`stock{"bed":"North"}`, `stock{"bed":"South"}`)
}

func TestAnIDThatIsMadeOfANameIsLookedUp(t *testing.T) {
	d := nursery(script{&actionQuestion: use("order seeds", "order"), &finderQuestion: {`"find"`},
		&valuesQuestion: {`{"seed_id":"Poppy_ID"}`, `{"words":"poppy"}`, `{"seed_id":"S7"}`}})
	d.run(t, "Order poppy")
	d.wantCalls(`find{"words":"poppy"}?`, `order{"seed_id":"S7"}?`)
}

func TestAToolWithNoValuesIsDoubtedIfOnlyItsNameFitsAndRunsAsOftenAsAsked(t *testing.T) {
	d := &desk{capabilities: florist + `,{"id":"clear_vase","description":"Start again","effect":"write"}`, script: script{
		&kindQuestion: {`["Scrap it","scrap it again"]`}, &actionQuestion: use("clear the vase", "clear_vase"), &wantedQuestion: {`"different"`}}}
	d.run(t, "Scrap it, and scrap it again")
	d.wantCalls(`clear_vase{}?`, `clear_vase{}?`)
}
