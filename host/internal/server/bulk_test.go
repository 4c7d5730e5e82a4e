package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const shipDear = `act_on_records{"capability":"ship","where":[{"field":"total","op":"gt","value":"$1,000"},{"field":"status","op":"eq","value":"paid"}]}`

// orders is a page with no features and 120 orders, of which o101 to o106 are over $1,000.
type orders struct {
	mu      sync.Mutex
	status  map[string]string
	shipped []string
	// before may answer an invoke in the page's place.
	before func(ctx context.Context, id string) string
}

func withOrders(e *extension, o *orders) *orders {
	if o == nil {
		o = &orders{status: map[string]string{}}
	}
	o.before, e.list = func(context.Context, string) string { return "" }, o.answer
	e.open(shop + "/orders")
	return o
}

func (o *orders) answer(ctx context.Context, request protocol.SurfaceRequest) json.RawMessage {
	var input protocol.DescribeInput
	jsontext.Read(request.Input, &input)
	if request.Method == protocol.Invoke {
		if refusal := o.before(ctx, input.Record[0]); refusal != "" {
			return json.RawMessage(refusal)
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if request.Method == protocol.Invoke {
		o.shipped, o.status[input.Record[0]] = append(o.shipped, input.Record[0]), "shipped"
		return json.RawMessage(`{"ok":true,"result":{"shipped":true}}`)
	}
	var records []string
	for n := 1; n <= 120; n++ {
		id, total := fmt.Sprint("o", n), fmt.Sprintf("$%d.50", n)
		if n > 100 && n <= 106 {
			total = fmt.Sprintf("$1,%d.50", n)
		}
		isAsked := slices.Contains(input.Record, id) || input.Record == nil && n > input.Offset && n <= input.Offset+max(input.Limit, 30)
		if isAsked {
			records = append(records, fmt.Sprintf(`{"id":%q,"label":"Order %d","fields":{"total":%q,"status":%q,"card":"4111-%d","note":"Card 4111-%[5]d"}}`,
				id, n, total, cmp.Or(o.status[id], "paid"), 7000+n))
		}
	}
	return fmt.Appendf(nil, `{"ok":true,"result":{"capabilities":[{"id":"ship","description":"Ship an order","effect":"destructive","record":{"param":"record","total":120}},
		{"id":"close_day","description":"Close the day"}],"context":{"recordsTotal":120,"records":[%s]}}}`, strings.Join(records, ","))
}

func (o *orders) sent() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return strings.Join(o.shipped, " ")
}

func statuses(rows []protocol.RowResult) string {
	var all []string
	for _, row := range rows {
		all = append(all, string(row.Status))
	}
	return strings.Join(all, ", ")
}

func TestBulkWorkAsksOnceAndCoversExactlyTheTickedRowsThatStillMatch(t *testing.T) {
	e := newRig(t).start()
	page := withOrders(e, nil)
	e.untick = []string{"o102"}
	page.before = func(_ context.Context, id string) string {
		page.mu.Lock()
		defer page.mu.Unlock()
		page.status["o104"] = "cancelled"
		return map[string]string{"o103": `{"ok":true,"result":{"error":{"code":"EXECUTION_FAILED","message":"Out of stock"}}}`}[id]
	}
	outcome, entries := e.ask(in("c", 1), "Ship the dear ones", shipDear, "Most are shipped.")
	approvals := slices.DeleteFunc(slices.Clone(entries), func(entry protocol.Entry) bool { return entry.Question == nil || entry.Question.Batch == nil })
	ref := protocol.JobRef{ConversationRef: in("c").ConversationRef, Seq: last(entries, protocol.EntryJob).Seq}
	report := call(e, protocol.JobReport, protocol.ReportParams{JobRef: ref})
	if page.sent() != "o101 o105 o106" || outcome != protocol.OutcomeIncomplete || len(approvals) != 1 || len(approvals[0].Question.Batch.Records) != 6 ||
		statuses(report.Rows) != "done, skipped, failed, skipped, done, done" {
		t.Fatalf("%s; %s; %s", outcome, page.sent(), report.File.Content)
	}
	for text, part := range map[string]string{string(report.File.Content): `o103,Order 103,"$1,103.50",paid,4111-7103,Card 4111-7103,failed,Out of stock`,
		e.lastRequest(): "Of 6 records: 3 done, 1 failed, 2 skipped."} {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %s", part, text)
		}
	}

	page.before, e.untick = func(context.Context, string) string { return "" }, nil
	resumed := call(e, protocol.JobResume, protocol.ResumeParams{JobRef: ref, Tabs: []int{1}})
	asked := last(call(e, protocol.ConversationGet, ref.ConversationRef).Entries, protocol.EntryQuestion).Question.Batch.Records
	if page.sent() != "o101 o105 o106 o103" || resumed.Summary.Outcome != protocol.OutcomeDone || len(asked) != 1 {
		t.Errorf("%s; %+v; asked about %d", page.sent(), resumed.Summary, len(asked))
	}
}

func TestAJobSurvivesItsHost(t *testing.T) {
	r := newRig(t)
	e := r.start()
	page, reached := withOrders(e, nil), make(chan bool)
	page.before = func(_ context.Context, id string) string {
		if id == "o103" {
			close(reached)
			<-t.Context().Done()
		}
		return ""
	}
	e.model.Will(shipDear)
	go func() {
		_, _ = try(e, protocol.TaskRun, protocol.TaskParams{TabsParams: in("c", 1), Text: "Ship the dear ones"})
	}()
	ref := protocol.JobRef{ConversationRef: in("c").ConversationRef, Seq: e.await(func(entry protocol.Entry) bool { return entry.Job != nil }).Entry.Seq}
	<-reached
	e.quit()

	e = r.start()
	page = withOrders(e, &orders{status: map[string]string{"o101": "shipped", "o102": "shipped"}})
	listed := call(e, protocol.ConversationList, protocol.SearchParams{})
	report := call(e, protocol.JobReport, protocol.ReportParams{JobRef: ref})
	if listed[0].Job == nil || listed[0].Job.Total != 6 || statuses(report.Rows) != "done, done, check, not run, not run, not run" {
		t.Fatalf("%+v; %s", listed, report.File.Content)
	}
	resumed := call(e, protocol.JobResume, protocol.ResumeParams{JobRef: ref, Tabs: []int{1}})
	if page.sent() != "o104 o105 o106" || statuses(resumed.Rows) != "done, done, check, done, done, done" {
		t.Errorf("%s; %s", page.sent(), resumed.Report)
	}
	call(e, protocol.ConversationDelete, ref.ConversationRef)
	if _, err := try(e, protocol.JobReport, protocol.ReportParams{JobRef: ref}); err == nil {
		t.Error("the job outlived its conversation")
	}
}

func TestBulkWorkThatMustNotStart(t *testing.T) {
	for name, c := range map[string]struct {
		policy, call string
		answer       protocol.Answer
		told         string
	}{
		"refused":             {"", shipDear, protocol.AnswerNo, "did not approve"},
		"approved in advance": {`{"version":1,"confirmWrites":true}`, shipDear, protocol.AnswerAdvance, "A person must approve"},
		"forbidden":           {`{"version":1,"blockedCapabilities":["ship"]}`, shipDear, protocol.AnswerYes, "PERMISSION_DENIED"},
		"no rows are named":   {"", `act_on_records{"capability":"ship"}`, protocol.AnswerYes, "every record"},
		"an unknown id":       {"", `act_on_records{"capability":"ship","ids":["o1","o999"]}`, protocol.AnswerYes, "o999"},
		"not a row's action":  {"", `act_on_records{"capability":"close_day","where":[]}`, protocol.AnswerYes, "Call it by itself"},
		"two readings":        {"", `act_on_records{"capability":"ship","where":[{"field":"total","op":"gt","value":"1,000"}]}`, protocol.AnswerYes, "two ways"},
		"no such field":       {"", `act_on_records{"capability":"ship","where":[{"field":"state","op":"ne","value":"x"}]}`, protocol.AnswerYes, "There are: id, total, status"},
		"nothing matches":     {"", `act_on_records{"capability":"ship","where":[{"field":"total","op":"lt","value":0}]}`, protocol.AnswerYes, "No record matches"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if c.policy != "" {
				r.setPolicy(c.policy)
			}
			e := r.start()
			page := withOrders(e, nil)
			call(e, protocol.PermissionAllow, protocol.AllowParams{Origin: shop})
			e.answer = func(protocol.Question) protocol.Answer { return c.answer }
			outcome, _ := e.ask(in("c", 1), "Ship", c.call, "No.")
			if page.sent() != "" || outcome == protocol.OutcomeDone || !strings.Contains(e.lastRequest(), c.told) {
				t.Errorf("%s; sent %q; %s", outcome, page.sent(), e.lastRequest()[len(e.lastRequest())-600:])
			}
		})
	}
}

func TestSumsComeFromCodeAndTellNothingOfARedactedField(t *testing.T) {
	r := newRig(t)
	r.setPolicy(`{"version":1,"redactFields":["card"]}`)
	e := r.start()
	withOrders(e, nil)
	for input, told := range map[string]string{
		`{"summarize":{"op":"sum","field":"total"}}`:                       "count=120; sum of total=13320 $",
		`{"where":[{"field":"card","op":"contains","value":"7003"}]}`:      "is hidden",
		`{"summarize":{"op":"count","by":"card"}}`:                         "is hidden",
		`{"where":[{"field":"note","op":"contains","value":"7003"}]}`:      "0 match",
		`{"where":[{"field":"note","op":"ne","value":"Card 4111-7003"}]}`:  "120 records match",
		`{"sort":{"field":"total","order":"desc"},"query":"Order 10 $1,"}`: "[o106] Order 106",
	} {
		e.ask(in(input, 1), "Look", "read_records"+input, "Seen.")
		if sent := e.lastRequest(); !strings.Contains(sent[strings.LastIndex(sent, `"role":"assistant"`):], told) {
			t.Errorf("%s: %s", input, sent[len(sent)-500:])
		}
	}
	_, entries := e.ask(in("all", 1), "List", `read_records{"where":[]}`, "Seen.")
	saved := string(call(e, protocol.TableExport, protocol.TableRef{ConversationRef: in("all").ConversationRef, Seq: last(entries, protocol.EntryStep).Seq}).Content)
	if strings.Count(saved, "\n") != 121 || strings.Contains(saved, "4111") {
		t.Errorf("saved %s", saved)
	}
}

func TestStopLetsTheRowThatIsUnderWayFinish(t *testing.T) {
	e := newRig(t).start()
	page := withOrders(e, nil)
	page.before = func(_ context.Context, id string) string {
		if id == "o102" {
			call(e, protocol.TaskStop, in("c").ConversationRef)
		}
		return ""
	}
	outcome, entries := e.ask(in("c", 1), "Ship the dear ones", shipDear)
	ref := protocol.JobRef{ConversationRef: in("c").ConversationRef, Seq: last(entries, protocol.EntryJob).Seq}
	rows := statuses(call(e, protocol.JobReport, protocol.ReportParams{JobRef: ref}).Rows)
	if outcome != protocol.OutcomeStopped || page.sent() != "o101 o102" || rows != "done, done, not run, not run, not run, not run" {
		t.Errorf("%s; %s; %s", outcome, page.sent(), rows)
	}
}
