package gate

import (
	"cmp"
	"errors"
	"slices"

	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

// The codes of the failures that the gate finds in a page's evidence.
const (
	codeServerRefused = "SERVER_REFUSED"
	codePageRefused   = "PAGE_REFUSED"
	codeValueNotHeld  = "VALUE_NOT_HELD"
	codeTabBlocked    = "TAB_BLOCKED"
	codeLoadFailed    = "LOAD_FAILED"
)

type verdict struct {
	status protocol.StepStatus
	basis  protocol.Basis
	code   string
	// message is ours, for where the page has no words of its own.
	message error
	// isSure means that nothing was applied.
	isSure bool
}

func done(basis protocol.Basis) verdict { return verdict{status: protocol.StepDone, basis: basis} }

func unknown(format string, args ...any) verdict {
	return verdict{status: protocol.StepUnknown, message: phrase.Errorf("%v, so it may or may not have taken effect.", phrase.Errorf(format, args...))}
}

func rejected(code, message string) verdict {
	return verdict{status: protocol.StepFailed, code: code, message: errors.New(message), isSure: true}
}

var (
	conflicting = unknown("The page's evidence conflicts")
	opened      = verdict{status: protocol.StepOpened}
	stoppedPart = verdict{status: protocol.StepFailed}
	notHeld     = verdict{status: protocol.StepFailed, code: codeValueNotHeld, message: phrase.Errorf("The field does not hold what was asked.")}
	tabBlocked  = rejected(codeTabBlocked, "The browser blocked the new tab. Open it from the notice in the address bar, or allow pop-ups for this site.")
	declined    = verdict{status: protocol.StepRefused, code: codeDenied, message: phrase.Errorf("The person said no to the page's question."), isSure: true}
)

// verdict is the one table by which every kind of page is judged. The first row that fits decides.
func (f *facts) verdict() verdict {
	if f.isRead {
		return f.verdictOfRead()
	}
	objects := f.siteObjects || f.seemsError
	arrival := cmp.Or(f.activity.Arrival, &protocol.Arrival{})
	switch {
	case f.interrupted:
		return unknown("The page was left while this ran")

	// A write left the page, and the server's word comes before all else.
	case f.server == serverUnsure:
		return f.serverTrouble()
	case f.server == serverRefused && f.siteAffirms:
		return conflicting
	case f.server == serverRefused:
		return rejected(codeServerRefused, "The server refused it.")
	case f.server == serverAccepted && f.formCameBack:
		return rejected(codePageRefused, "The form came back with errors.")
	case f.server == serverAccepted && (objects || f.landsOnError || f.isMismatch || f.declined):
		return unknown("The server took the request, but the page says otherwise")
	case f.server == serverAccepted && f.landsOnQuestion:
		return opened
	// The request only fetched or checked something for the question.
	case f.server == serverAccepted && f.activity.Asks && !f.siteAffirms && !f.rows.hasChanged() && !f.hasGoodNews():
		return opened
	case f.server == serverAccepted:
		return done(protocol.BasisServer)

	// No write is known to have left. First, what speaks against it.
	case f.declined && !f.dataChanged:
		return declined
	case f.failure != nil:
		return stoppedPart
	case f.siteAffirms && !f.siteObjects:
		return done(protocol.BasisSite)
	case objects && (f.siteAffirms || f.rows.hasChanged() && !f.isDraft):
		return conflicting
	case objects:
		return rejected(codePageRefused, "")
	case f.activity.Tab == "blocked":
		return tabBlocked
	case arrival.Ending == "lost" || arrival.Ending == "pending" || arrival.Status >= 500:
		return unknown("The next page did not load")
	case arrival.Status >= 400:
		return rejected(codeLoadFailed, "The server refused the next page.")
	case f.landsOnError:
		return unknown("The next page shows an error")
	case f.opened, f.landsOnQuestion:
		return opened
	case f.isMismatch:
		return notHeld

	// Then, what speaks for it.
	case f.action.Returned:
		return done(protocol.BasisSite)
	case f.activity.Doubted:
		return unknown("The page changed only after the action had ended")
	case f.isDraft:
		return done(protocol.BasisField)
	case f.dataChanged, f.hasDownloaded(), f.changed.Page != nil, f.isReplaced():
		return done(protocol.BasisData)
	case f.activity.Tab == "opened", f.hasNewActions():
		return opened
	case f.hasDoubtful:
		return unknown("Something may have left the page, and no answer could be read")
	// Some apps write by GET.
	case f.activity.Reads > 0 && len(f.rows.entered)+len(f.rows.left) == 0 && (len(f.feedback) > 0 || len(f.activity.Prompts) > 0):
		return unknown("The page gave a message after a request that seemed only to read")
	case f.action.Unsettled:
		return unknown("The page was still working when the wait ended")
	case f.isUnexplained:
		return unknown("Only other rows changed")
	}
	return verdict{status: protocol.StepUnchanged}
}

// verdictOfRead needs no proof, since a read applies nothing.
func (f *facts) verdictOfRead() verdict {
	arrival := cmp.Or(f.activity.Arrival, &protocol.Arrival{})
	switch {
	case f.interrupted:
		return unknown("The page was left while this ran")
	case f.declined:
		return declined
	case f.failure != nil:
		return stoppedPart
	case f.server == serverRefused:
		return rejected(codeServerRefused, "The server refused it.")
	case arrival.Ending == "lost" || arrival.Status >= 400:
		return rejected(codeLoadFailed, "The next page did not load.")
	case f.activity.Tab == "blocked":
		return tabBlocked
	case f.isMismatch:
		return notHeld
	}
	return done("")
}

func (f *facts) serverTrouble() verdict {
	for _, write := range f.writes {
		switch {
		case write.State == protocol.WritePending:
			return unknown("The server had not answered when the wait ended")
		case write.Status >= 400 && wordOf(write) == serverUnsure:
			return unknown("The server answered with the error %d", write.Status)
		case wordOf(write) == serverUnsure:
			return unknown("The server's answer was lost")
		}
	}
	return unknown("The server took it only in part, or its answer can be read both ways")
}

// hasDownloaded also holds for a link whose answer was no page.
func (f *facts) hasDownloaded() bool {
	arrival := f.activity.Arrival
	return f.activity.Downloads > 0 || arrival != nil && arrival.Ending == "stayed" && f.activity.Departure == "get"
}

// hasNewActions holds for a question that the page asks in place, and not for the actions of rows that came into view.
func (f *facts) hasNewActions() bool {
	return f.changed.Actions != nil && len(f.changed.Actions.Added) > 0 && len(f.rows.entered)+len(f.rows.left) == 0 && f.activity.Dialog != "closed"
}

// isSent reports whether a repeat could double the write.
func (f *facts) isSent(v verdict) bool {
	isPreparing := v.status == protocol.StepOpened || v.basis == protocol.BasisField
	return !f.isRead && (len(f.writes) > 0 || f.hasDoubtful && !isPreparing && !v.isSure || f.hasDownloaded() ||
		f.activity.Tab == "opened" || v.status == protocol.StepUnknown)
}

// explain gives a step's code and message. A refusal is told in the page's own words, where it has any.
func (f *facts) explain(v verdict) (code string, message error) {
	switch {
	case v.status == protocol.StepFailed && f.failure != nil:
		return f.failure.Code, errors.New(f.failure.Message)
	case v.status == protocol.StepUnknown && f.failure != nil:
		return "", phrase.Errorf("%v The page says: %s", v.message, f.failure.Message)
	case (v.code == codeServerRefused || v.code == codePageRefused) && f.pageWords() != "":
		return v.code, errors.New(f.pageWords())
	case v.status == protocol.StepUnchanged:
		return "", errors.New(cmp.Or(f.pageWords(), short(f.action.Warning)))
	case v.status == protocol.StepDone && (f.isRead || f.action.Unsettled && v.basis != protocol.BasisServer || f.changed.Observed && !f.action.Unsettled):
		return "", errors.New(short(f.action.Warning))
	}
	return v.code, v.message
}

// pageWords gives the gravest thing that the page said, unless that is good news.
func (f *facts) pageWords() string {
	for _, severity := range []string{"error", "warning"} {
		if i := slices.IndexFunc(f.feedback, func(item protocol.Feedback) bool { return item.Severity == severity }); i >= 0 {
			return short(f.feedback[i].Message)
		}
	}
	if i := slices.IndexFunc(f.activity.Prompts, func(prompt protocol.BrowserPrompt) bool { return prompt.Kind == "alert" }); i >= 0 {
		return short(f.activity.Prompts[i].Message)
	}
	return ""
}
