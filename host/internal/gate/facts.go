package gate

import (
	"cmp"
	"regexp"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// serverWord is what the server said to all of an action's writes together.
type serverWord int

const (
	serverSilent serverWord = iota
	serverAccepted
	serverRefused
	serverUnsure
)

// facts is a report sorted into the ranks of evidence.
type facts struct {
	report
	isRead bool

	// Rank 1, the site's declared word.
	siteAffirms, siteObjects bool

	// Rank 2, the server's word. writes leaves out the doubtful ones.
	server      serverWord
	writes      []protocol.SentWrite
	hasDoubtful bool
	// formCameBack means that the answer to a form post is the form with its errors.
	formCameBack bool
	// landsOnQuestion means that the page which the action led to only asks whether to go on.
	landsOnQuestion bool
	// landsOnError means that the page which the action led to shows an error.
	landsOnError bool

	// Rank 3, declared data.
	rows rowChanges
	// isDraft means that a field holds what was asked, and nothing came of it but its echo.
	isDraft, isMismatch, dataChanged bool

	// Rank 4, which proves nothing.
	feedback []protocol.Feedback
	// seemsError means that something is recognisably an error, though the site did not declare it so.
	seemsError                                   bool
	opened, declined, interrupted, isUnexplained bool
}

func gather(plan *plan, r report) facts {
	f := facts{report: r, isRead: plan.intent.Effect == protocol.Read}
	f.hearServer()
	f.rows = sortRows(plan, f)
	f.hearSite(plan)
	f.hearLanding(plan)
	f.hidePromptsIfUnsafe(plan)

	control := r.action.Control
	isSet := control != nil && control.Holds || control == nil && len(r.changed.Controls) > 0
	hasDialog := r.activity.Dialog == "opened"
	// A dialog brings its own state and rows.
	f.dataChanged = f.rows.isProof(hasDialog) || len(r.changed.State) > 0 && !hasDialog
	isEcho := control != nil && control.InForm && !f.rows.cameOrWent()
	f.isDraft = isSet && (!f.dataChanged || isEcho) && (control != nil || !hasDialog)
	f.isMismatch = control != nil && !control.Holds
	f.opened = hasDialog && !f.dataChanged && !f.isDraft
	f.declined = slices.ContainsFunc(r.activity.Prompts, isDeclined)
	// In a handoff it is the person who is meant to leave the page.
	f.interrupted = r.action.Navigating && r.action.Unsettled && plan.capability.Handoff == nil
	f.isUnexplained = f.rows.othersUpdated || f.rows.isUnlisted
	return f
}

func (f *facts) hearServer() {
	for _, write := range f.activity.Writes {
		if f.hasDoubtful = f.hasDoubtful || write.Doubtful; !write.Doubtful {
			f.writes = append(f.writes, write)
		}
	}
	if f.activity.Departure == "post" {
		f.writes = append(f.writes, writeOf(f.activity.Arrival))
	}
	for _, write := range f.writes {
		if word := wordOf(write); f.server == serverSilent || f.server == word {
			f.server = word
		} else {
			f.server = serverUnsure
		}
	}
}

func wordOf(write protocol.SentWrite) serverWord {
	switch {
	case write.State == protocol.WriteRejected:
		return serverRefused
	case write.State != protocol.WriteAnswered || write.Status >= 500:
		return serverUnsure
	case write.Status >= 400:
		return serverRefused
	}
	return serverAccepted
}

// writeOf reads a navigation's end as the answer to a request.
func writeOf(arrival *protocol.Arrival) protocol.SentWrite {
	switch {
	case arrival == nil || arrival.Ending == "pending":
		return protocol.SentWrite{State: protocol.WritePending}
	// An error after a redirect is the next page's, and the write may have been taken before it.
	case arrival.Ending == "lost", arrival.Redirected && arrival.Status >= 400:
		return protocol.SentWrite{State: protocol.WriteLost, Status: arrival.Status}
	case arrival.Shows == "failure" && arrival.Status < 400 && !arrival.Redirected:
		return protocol.SentWrite{State: protocol.WriteRejected, Status: arrival.Status}
	}
	return protocol.SentWrite{State: protocol.WriteAnswered, Status: arrival.Status}
}

func (f *facts) hearSite(plan *plan) {
	f.feedback = slices.DeleteFunc(slices.Clone(f.changed.Feedback), func(item protocol.Feedback) bool { return item.Message == "" })
	for i := range f.feedback {
		f.reconsider(plan, &f.feedback[i])
	}
	for _, item := range f.feedback {
		// A form that has only just opened has refused nothing yet.
		isError := item.Severity == "error" && (item.Field == "" || f.activity.Dialog != "opened")
		f.siteObjects = f.siteObjects || isError && !item.Guessed
		f.seemsError = f.seemsError || isError
		f.siteAffirms = f.siteAffirms || item.Severity == "success" && !item.Guessed
	}
	for _, prompt := range f.activity.Prompts {
		f.siteObjects = f.siteObjects || prompt.Severity == "error"
		f.siteAffirms = f.siteAffirms || prompt.Severity == "success"
		// The request may be a side matter, and the alert the real answer.
		f.seemsError = f.seemsError || prompt.Early && prompt.Severity == "" && f.server == serverAccepted
	}
	f.siteAffirms = f.siteAffirms || !isNothing(f.action.Expect)
	if failure := returnedFailure(f.action.Data); failure != "" && f.failure == nil {
		f.failure = &protocol.Failure{Code: codeExecutionFailed, Message: failure}
	}
	f.siteObjects = f.siteObjects || f.failure != nil
	f.seemsError = f.seemsError || f.activity.Marked == "error" && f.server == serverAccepted && !f.siteAffirms
}

// reconsider corrects the runtimes that call every alert an error, by what the witness saw of its markup.
func (f *facts) reconsider(plan *plan, item *protocol.Feedback) {
	if item.Severity != "error" || item.Field != "" || has(plan.page, witnessFeature) && !plan.page.Attached {
		return
	}
	// Only our own runtime has this feature, and before the witness it never knew more than the role.
	isByRole := has(plan.page, "inspect") && f.activity.Marked != "error"
	if f.activity.Marked == "success" {
		item.Severity, item.Guessed = "success", true
	} else if isByRole {
		item.Severity, item.Guessed = "warning", true
	}
}

// hearLanding reads the page that the action led to, which is where a server puts its objections.
func (f *facts) hearLanding(plan *plan) {
	arrival := f.activity.Arrival
	if arrival == nil || f.isRead {
		return
	}
	isPost := f.activity.Departure == "post"
	landing, before := cmp.Or(f.landing, &protocol.PageContext{}), plan.before.Context
	isSuccess, isRefusal, isAlarm := false, arrival.Shows == "invalid", false
	// Markup alone is too little to doubt a mere link by.
	hasError := arrival.Shows != "" && (len(f.writes) > 0 || arrival.Redirected)
	for _, item := range landing.Feedback {
		stood := slices.ContainsFunc(before.Feedback, func(old protocol.Feedback) bool { return old.Message == item.Message })
		if item.Message == "" || stood && (item.Severity == "info" || !isPost) {
			continue
		}
		f.feedback = append(f.feedback, item)
		isSuccess = isSuccess || item.Severity == "success"
		isRefusal = isRefusal || item.Severity == "error" && (item.Field != "" || !item.Guessed && !stood)
		// A server that takes a post usually redirects, so any alert on its direct answer is in doubt.
		isAlarm = isAlarm || item.Severity == "error" && !stood || item.Severity == "warning" && item.Guessed && isPost && !arrival.Redirected
		hasError = hasError || item.Severity == "error"
	}
	isSamePage := landing.Page != nil && before.Page != nil && landing.Page.Path == before.Page.Path
	f.formCameBack = isPost && isRefusal && !isSuccess && (!arrival.Redirected || isSamePage)
	f.landsOnQuestion = !isSuccess && slices.ContainsFunc(landing.Regions, func(region protocol.Region) bool { return region.Active && region.Role == "alertdialog" })
	f.landsOnError = isPost && isRefusal || isAlarm || hasError && !isSuccess
}

var concealed = regexp.MustCompile(`\[hidden\]|••••|\{\{p:`)

// hidePromptsIfUnsafe withholds the words that passed no runtime's redaction, on a page that has secrets.
func (f *facts) hidePromptsIfUnsafe(plan *plan) {
	if len(f.activity.Prompts) == 0 || has(plan.page, witnessFeature) || !concealed.Match(jsontext.Of(plan.before.Context)) {
		return
	}
	for i := range f.activity.Prompts {
		f.activity.Prompts[i].Message = "[hidden]"
	}
}

// hasGoodNews reports whether a message looks like a success.
func (f *facts) hasGoodNews() bool {
	return f.activity.Marked == "success" || slices.ContainsFunc(f.feedback, func(item protocol.Feedback) bool { return item.Severity == "success" })
}
