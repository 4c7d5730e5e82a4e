package planner

import (
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
	"plingside/protocol"
)

const (
	water  = `{"id":"water","description":"Mark a plant as watered or dry","effect":"write","record":{"param":"record"}}`
	rename = `{"id":"rename","description":"Rename a plant","effect":"write","record":{"param":"record"},"inputSchema":{"properties":{"text":{"type":"string"}}}}`
	lookUp = `{"id":"look","description":"Pflanzen suchen","effect":"read","inputSchema":{"properties":{"text":{"type":"string"}}}}`
)

func garden(s script) *desk {
	s[&stateQuestion], s[&switchQuestion] = []string{`"true"`}, []string{`"yes"`}
	if s[&actionQuestion] == nil {
		s[&actionQuestion] = use("water a plant", "water")
	}
	return &desk{script: s, capabilities: water + "," + rename, records: plants("Red rose", "Tall fern", "White rose", "Orchid", "Basil")}
}

func TestRowsAreResolvedInCode(t *testing.T) {
	const first, third, last = `water{"record":"p1"}`, `water{"record":"p3"}`, `water{"record":"p5"}`
	for request, c := range map[string]struct {
		rows, kinds, says string
		calls             []string
	}{
		"Water the basil and the red rose": {`["basil","red rose"]`, "", "[p5] [p1]", []string{last, first}},
		"Water the White rose":             {`["White"]`, "", "[p3]", []string{third}},
		"Water the last one":               {`"last"`, "", "[p5]", []string{last}},
		"Water it":                         {`"it"`, "", "[p3]", []string{third}},
		"Water the dry ones":               {`"every"`, `["not watered"]`, "", []string{`act_on_records{"capability":"water","where":[{"field":"watered","op":"eq","value":false}]}`}},
		"Water that one":                   {`"every"`, `["one item"]`, "", []string{third}},
		"Water the fern":                   {`["fern"]`, "", "so already for [p2]", nil},
		"Water the rose":                   {`["rose"]`, "", "", []string{"water{}"}},
		"Water the cactus":                 {`["cactus"]`, "", "no record for “cactus”", nil},
		"给兰花浇水":                            {`["兰花"]`, "", "[p4] 已经是", nil},
	} {
		translated := `"cactus"`
		if strings.Contains(request, "兰花") {
			translated = `"orchid"`
		}
		d := garden(script{&rowsQuestion: {c.rows}, &kindsQuestion: {c.kinds}, &translateQuestion: {translated}})
		wantIn(t, d.run(t, request, "p3").Text, c.says)
		d.wantCalls(c.calls...)
	}
}

func TestARequestThatNamesARowCannotBeTakenForAllRows(t *testing.T) {
	d := garden(script{&rowsQuestion: {`["basil"]`}})
	d.run(t, "The basil is all dry, water it")
	for _, request := range d.asked {
		if request.System == rowsQuestion.instruction && strings.Contains(string(request.Schema), `"every"`) {
			t.Errorf("offered %s", request.Schema)
		}
	}
	d.wantCalls(`water{"record":"p5"}`)
}

func TestWordsThatNameOneRowCountForMoreThanEvery(t *testing.T) {
	d := garden(script{&rowsQuestion: {`"every"`, `["red"]`}})
	d.run(t, "Water the red plant")
	d.wantCalls(`water{"record":"p1"}`)
}

func TestAWrongKindOfRowIsCaughtByTheWantedState(t *testing.T) {
	d := garden(script{&rowsQuestion: {`"every"`}, &kindsQuestion: {`["watered"]`}})
	wantIn(t, d.run(t, "Give the dry ones a drink").Text, "could not tell")
	d.wantCalls()
}

func TestATextThatTheModelTranslatedIsAskedForInThePersonsWords(t *testing.T) {
	d := garden(script{&actionQuestion: use("rename a plant", "rename"), &valuesQuestion: {`{"text":"Little moon"}`, `{"text":"小月亮"}`}, &rowsQuestion: {`["Basil"]`}})
	d.run(t, "把Basil改名为小月亮")
	d.wantCalls(`rename{"text":"小月亮","record":"p5"}`)
}

func TestANewNameIsNotTakenForASecondRow(t *testing.T) {
	d := garden(script{&actionQuestion: use("rename a plant", "rename"), &valuesQuestion: {`{"text":"Orchid"}`}, &rowsQuestion: {`["basil","Orchid"]`}})
	d.run(t, "Call the basil Orchid")
	d.wantCalls(`rename{"text":"Orchid","record":"p5"}`)
}

func TestAnActionThatIsOnlyTheNearestIsNotRun(t *testing.T) {
	d := garden(script{&actionQuestion: use("sell a plant", "rename"), &wantedQuestion: {`"different"`}})
	wantIn(t, d.run(t, "Sell the basil").Text, "no action", "“Rename a plant”")
	d.wantCalls()
}

func searchable(s script) *desk {
	s[&searchQuestion] = []string{`"yes"`}
	d, all := garden(s), plants("Bed 101", "Bed 102", "Bed 103")
	d.capabilities, d.records = water+","+lookUp, all[:1]
	d.react = func(d *desk, step *protocol.Step) {
		if step.Capability == "look" {
			query := jsontext.String(jsontext.Get(step.Input, "text"))
			d.records = slices.DeleteFunc(slices.Clone(all), func(r protocol.PageRecord) bool { return !strings.Contains(r.Label, query) })
		}
	}
	return d
}

func TestThePagesOwnSearchFindsARowAndIsClearedIfItFindsNone(t *testing.T) {
	d := searchable(script{&rowsQuestion: {`["bed 103"]`}})
	d.run(t, "Water bed 103")
	d.wantCalls(`look{"text":"103"}`, `water{"record":"p3"}`)

	d = searchable(script{&rowsQuestion: {`["bed 104"]`}})
	wantIn(t, d.run(t, "Water bed 104").Text, "no record")
	d.wantCalls(`look{"text":"104"}`, `look{"text":""}`)
}

func TestAPartOfAListIsNeitherActedOnNorCountedAsTheWhole(t *testing.T) {
	d := searchable(script{&rowsQuestion: {`"every"`}, &kindsQuestion: {`["any kind"]`}})
	wantIn(t, d.run(t, "Water them all").Text, "cannot see all")
	d.script[&kindQuestion] = []string{`"question"`}
	wantIn(t, d.run(t, "How many are there?").Text, "cannot tell for the whole list")
	d.wantCalls()
}

func TestAQuestionAboutRowsIsAnsweredWithThemAndChangesNothing(t *testing.T) {
	d := garden(script{&kindQuestion: {`"question"`}, &rowsQuestion: {`"every"`, `["fern"]`}, &kindsQuestion: {`["watered"]`}})
	wantIn(t, d.run(t, "How many had a drink?").Text, "2 of the 5", "Tall fern [p2]", "Orchid [p4]")
	wantIn(t, d.run(t, "Is the fern wet?").Text, "Tall fern [p2] — watered: yes")
	d.wantCalls()
}

func TestAFailureStopsTheRestAndQuotesThePage(t *testing.T) {
	d := garden(script{&kindQuestion: {`["Water the basil","water the red rose"]`}, &rowsQuestion: {`["basil"]`}})
	d.react = func(d *desk, _ *protocol.Step) { d.errors = []string{"The [tap](http://x.test) is off"} }
	answer := d.run(t, "Water the basil, then water the red rose")
	if wantIn(t, answer.Text, "I stopped", `The \[tap\](http\://x.test) is off`); !answer.Unfinished {
		t.Error("it is shown as finished")
	}
	d.wantCalls(`water{"record":"p5"}`)
}

func TestOnlyTheFirstSideOfASwitchIsAKind(t *testing.T) {
	picked := []string{"not done", "done", "size: small", "size: large"}
	for k, want := range map[kind]bool{{"done", "false"}: true, {"done", "true"}: false, {"size", "large"}: true, {"size", "huge"}: false} {
		if k.isAmong(picked) != want {
			t.Error(k)
		}
	}
}

func TestKindsAreNarrowedToThoseThatTheRequestMeans(t *testing.T) {
	small, large, huge := kind{"size", "small"}, kind{"size", "large"}, kind{"size", "huge"}
	for _, c := range []struct {
		request      string
		chosen, want []kind
	}{
		{"Water the large ones", []kind{small, large}, []kind{large}},
		{"Water the small and the large ones", []kind{small, large}, []kind{small, large}},
		{"Water the big ones", []kind{large, huge}, []kind{large, huge}},
		{"Water the huge ones", nil, []kind{huge}},
		{"Water those that are not huge", []kind{small, large}, []kind{small, large}},
		{"Water them", []kind{small, large, huge}, []kind{}},
	} {
		if got := mendKinds(c.chosen, []kind{small, large, huge}, c.request); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v", c.request, got)
		}
	}
	prune := &action{}
	prune.Description = "Prune a seedling"
	for value, want := range map[string]bool{"pruned": true, "seedling": false, "prune soon": false} {
		if (kind{"state", value}).isResultOf(prune) != want {
			t.Error(value)
		}
	}
}

func priced(s script) *desk {
	d := garden(s)
	for i, price := range []string{"$12.50", "$1,040.00", "$99.00", "$101.00", "$7.25"} {
		d.records[i].Fields = jsontext.From(d.records[i].Fields).Set("price", price).Object()
	}
	return d
}

func TestALimitBecomesAConditionForBulkWork(t *testing.T) {
	d := priced(script{&limitQuestion: {`"price more than $100"`}, &kindsQuestion: {`["any kind"]`}})
	d.run(t, "Water every plant over $100")
	d.wantCalls(`act_on_records{"capability":"water","where":[{"field":"watered","op":"eq","value":false},{"field":"price","op":"gt","value":"$100"}]}`)
}

func TestAConditionIsNotTakenForAnotherKindOfWork(t *testing.T) {
	d := priced(script{&actionQuestion: use("water dear plants", "water"), &wantedQuestion: {`"different"`},
		&limitQuestion: {`"price more than $100"`}, &kindsQuestion: {`["any kind"]`}})
	d.run(t, "Water every plant over $100")
	if len(d.calls) != 1 || !strings.HasPrefix(d.calls[0], "act_on_records") {
		t.Error(d.calls)
	}
}

func TestAKindThatTheRequestDoesNotSayIsAskedAboutAgain(t *testing.T) {
	for reply, want := range map[string]string{`"no"`: "3 of the 5", `"yes"`: "2 of the 5"} {
		d := priced(script{&kindQuestion: {`"question"`}, &kindsQuestion: {`["bed: north"]`}, &figureQuestion: {`"` + countOrList + `"`},
			&limitQuestion: {`"price less than 100"`}, &mentionQuestion: {reply}})
		for i, bed := range []string{"north", "north", "north", "south", "south"} {
			d.records[i].Fields = jsontext.From(d.records[i].Fields).Set("bed", bed).Object()
		}
		wantIn(t, d.run(t, "How many cost less than 100?").Text, want)
	}
}

func TestTheSecondNumberOfARangeIsTheOtherSide(t *testing.T) {
	d := priced(script{&kindQuestion: {`"question"`}, &kindsQuestion: {`["any kind"]`}, &figureQuestion: {`"` + countOrList + `"`},
		&limitQuestion: {`"price at least 10"`, `"price at most 100"`}})
	wantIn(t, d.run(t, "How many cost between 10 and 100?").Text, "2 of the 5")
	if slices.ContainsFunc(d.asked, func(r chat.Request) bool { return strings.Contains(string(r.Schema), "at least 100") }) {
		t.Error("the model could set the same side twice")
	}
}

func TestCodeCountsAndAddsUp(t *testing.T) {
	for request, c := range map[string][3]string{
		"How many cost less than 100?":  {`"price less than 100"`, `"` + countOrList + `"`, `3 of the 5 records match (price \< 100)`},
		"What do they cost altogether?": {"", `"sum of price"`, "The sum of price is 1259.75 $, over 5 records."},
		"Which is the dearest?":         {"", `"highest price"`, "The highest price is $1,040.00, among 5 records.\n- Tall fern [p2]"},
	} {
		d := priced(script{&kindQuestion: {`"question"`}, &rowsQuestion: {`"every"`}, &kindsQuestion: {`["any kind"]`}, &limitQuestion: {c[0]}, &figureQuestion: {c[1]}})
		wantIn(t, d.run(t, request).Text, c[2])
	}
}

func TestOneRecordIsNotCalledRecords(t *testing.T) {
	for request, want := range map[string]string{"What do they cost altogether?": "over 1 record.", "What do they cost altogether? 合计": "1 条记录的"} {
		d := priced(script{&kindQuestion: {`"question"`}, &rowsQuestion: {`"every"`}, &kindsQuestion: {`["any kind"]`}, &figureQuestion: {`"sum of price"`}})
		d.records = d.records[:1]
		wantIn(t, d.run(t, request).Text, want)
	}
}

func TestANumberWithNoWordForALimitNamesARow(t *testing.T) {
	d := priced(script{&rowsQuestion: {`["4471"]`}})
	d.records[2].ID = "4471"
	d.run(t, "Water 4471.")
	d.wantCalls(`water{"record":"4471"}`)

	d = priced(script{&limitQuestion: {`"price more than 100"`}, &kindsQuestion: {`["any kind"]`}})
	if d.run(t, "Water > 100"); len(d.calls) != 1 || !strings.Contains(d.calls[0], `"op":"gt"`) {
		t.Error(d.calls)
	}
}

func TestANewRowThatSoundsLikeAnOldOneIsPutToThePerson(t *testing.T) {
	const add = `{"id":"add","description":"Add a plant","effect":"write","inputSchema":{"properties":{"text":{"type":"string"}}}}`
	for request, c := range map[string][2]string{
		"Add a note to the orchid": {"orchid", `add{"text":"orchid"}?`},
		"Add a white lily":         {"white lily", `add{"text":"white lily"}`},
		"Add a cactus":             {"cactus", `add{"text":"cactus"}`},
	} {
		d := garden(script{&actionQuestion: use("add a plant", "add"), &valuesQuestion: {`{"text":"` + c[0] + `"}`}})
		d.capabilities += "," + add
		d.run(t, request)
		d.wantCalls(c[1])
	}
}
