// Package workspace is a task's reach: the pages in the tabs that the person gave it, through the gate.
package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/view"
	"plingside/host/internal/transport/pages"
	"plingside/protocol"
)

const (
	// How long the old document may stay once an action has started a navigation.
	leaveTimeout = 15 * time.Second
	// How long a new document has to announce itself.
	arriveTimeout = 5 * time.Second
	lastRows      = 15
)

// Workspace is not safe for concurrent use.
type Workspace struct {
	*gate.Guard
	browser *pages.Browser
	inTask  func() []protocol.Page
	// AddTab, if it is set, puts a tab that Visit has opened into the task.
	AddTab func(tab int)
	// silent holds the pages that timed out, which are not waited for twice.
	silent map[string]error
	// visited is the tab of the last Visit.
	visited int
}

// New makes a workspace over whichever pages are in the task at each moment.
func New(guard *gate.Guard, browser *pages.Browser, inTask func() []protocol.Page) *Workspace {
	return &Workspace{Guard: guard, browser: browser, inTask: inTask, silent: map[string]error{}}
}

// Pages lists the task's pages, allowed or not.
func (w *Workspace) Pages() []protocol.Page { return w.inTask() }

// AwaitPage gives a loading document time to announce itself, and reports whether a wanted page is there.
func (w *Workspace) AwaitPage(ctx context.Context, wanted func(protocol.Page) bool) bool {
	ctx, cancel := context.WithTimeout(ctx, arriveTimeout)
	defer cancel()
	return w.browser.Await(ctx, func() bool { return slices.ContainsFunc(w.Pages(), wanted) })
}

// invoke runs a call and, if it replaces the document, waits for the next one.
func (w *Workspace) invoke(ctx context.Context, call gate.Call) (gate.Result, error) {
	before := w.Pages()
	index := slices.IndexFunc(before, func(page protocol.Page) bool { return page.Key == call.Page })
	if index < 0 {
		return gate.Result{}, problem.New(protocol.CodeNoPage, "Open it again.", "That page is no longer open in this task's tabs.")
	}
	call.InReach = func(key string) bool {
		return slices.ContainsFunc(w.Pages(), func(page protocol.Page) bool { return page.Key == key })
	}
	result, err := w.Guard.Invoke(ctx, call)
	if err != nil || !result.Navigating {
		return result, err
	}
	leaving, cancel := context.WithTimeout(ctx, leaveTimeout)
	defer cancel()
	if w.browser.Await(leaving, func() bool { _, err := w.browser.Get(result.Page); return err != nil }) {
		w.AwaitPage(ctx, func(page protocol.Page) bool {
			return page.Tab == before[index].Tab && !slices.ContainsFunc(before, func(old protocol.Page) bool { return old.Key == page.Key })
		})
	}
	return result, nil
}

// Visit loads an address in the task's tab of that origin, or in a new tab, and waits for its page.
func (w *Workspace) Visit(ctx context.Context, origin, address string) error {
	opening, before := protocol.Opening{URL: address, Tab: w.visited}, w.browser.All()
	if at := slices.IndexFunc(w.Pages(), func(page protocol.Page) bool { return page.Top && page.Origin == origin }); at >= 0 && w.visited == 0 {
		opening.Tab = w.Pages()[at].Tab
	}
	tab, err := w.Guard.Visit(ctx, origin, opening)
	if err != nil {
		return err
	} else if w.visited = tab; opening.Tab == 0 && w.AddTab != nil {
		w.AddTab(tab)
	}
	loading, cancel := context.WithTimeout(ctx, leaveTimeout)
	defer cancel()
	isNew := func(page protocol.Page) bool {
		return page.Tab == tab && page.Origin == origin && !slices.ContainsFunc(before, func(old protocol.Page) bool { return old.Key == page.Key })
	}
	if !w.browser.Await(loading, func() bool { return slices.ContainsFunc(w.Pages(), isNew) }) {
		return cmp.Or(ctx.Err(), problem.New(protocol.CodeNoPage, "Check that you are signed in there.", "%s did not load as a page that declares actions.", address))
	}
	return nil
}

// Observe reads every page that the person allows. It fails only if there are pages and none can be read.
func (w *Workspace) Observe(ctx context.Context) ([]view.Page, error) {
	observed, err := w.observeAll(ctx)
	if isGone(err) {
		// The document was replaced as it was being read.
		w.AwaitPage(ctx, func(protocol.Page) bool { return true })
		return w.observeAll(ctx)
	}
	return observed, err
}

func documentOf(page protocol.Page) string {
	document, _, _ := strings.Cut(page.Key, "/")
	return document
}

func isGone(err error) bool {
	return problem.Is(err, protocol.CodeNoPage) || problem.Is(err, protocol.CodePageGone)
}

func (w *Workspace) observeAll(ctx context.Context) (observed []view.Page, failure error) {
	readable := false
	for _, page := range w.Pages() {
		seen, err := w.observe(ctx, page)
		switch {
		case err == nil:
			observed, readable = append(observed, seen), true
			continue
		case problem.Is(err, "page_timeout"):
			// Otherwise a site could be waited for once for each of its runtimes and frames.
			for _, other := range w.Pages() {
				if other.Tab == page.Tab && other.Origin == page.Origin && (!other.Top || documentOf(other) == documentOf(page)) {
					w.silent[other.Key] = err
				}
			}
		}
		// Of a site that is not allowed, the model is told nothing at all.
		if !gate.IsForbidden(err) && !isGone(err) {
			observed = append(observed, view.Page{Page: page, Trouble: err.Error()})
		}
		if failure == nil {
			failure = err
		}
	}
	if readable {
		return observed, ctx.Err()
	}
	return nil, failure
}

// observe fetches the first rows and, of a longer list, the last rows and those in the viewport.
func (w *Workspace) observe(ctx context.Context, page protocol.Page) (view.Page, error) {
	if err := w.silent[page.Key]; err != nil {
		return view.Page{}, err
	}
	first, err := w.Describe(ctx, page.Key, protocol.DescribeInput{Window: gate.Overview})
	if err != nil {
		return view.Page{}, err
	}
	seen := view.Page{Page: page, Snapshot: first.Snapshot, Withheld: first.Withheld}
	keep(&seen, first.Snapshot.Context.Records, 0)
	total := first.Snapshot.Context.RecordsTotal
	if len(seen.Records) == total || slices.Contains(page.Announcement.Features, gate.Overview) {
		return seen, nil
	}
	windows := []protocol.DescribeInput{{Offset: max(total-lastRows, 0), Limit: lastRows}}
	if slices.Contains(page.Announcement.Features, "viewport") {
		windows = append(windows, protocol.DescribeInput{Window: "viewport"})
	}
	for _, window := range windows {
		more, err := w.Describe(ctx, page.Key, window)
		if err != nil {
			return view.Page{}, err
		}
		keep(&seen, more.Snapshot.Context.Records, window.Offset)
	}
	return seen, nil
}

// keep adds the records that are new, working out the positions that the page does not give.
func keep(page *view.Page, records []protocol.PageRecord, offset int) {
	have, positions := map[string]bool{}, map[string]int{}
	for i, id := range slices.Backward(page.Snapshot.Context.RecordIDs) {
		positions[id] = i + 1
	}
	for _, record := range page.Records {
		have[record.ID] = true
	}
	for i, record := range records {
		record.Position = cmp.Or(record.Position, positions[record.ID], offset+i+1)
		if !have[record.ID] {
			page.Records = append(page.Records, record)
		}
	}
}
