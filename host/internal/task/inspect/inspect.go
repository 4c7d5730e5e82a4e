// Package inspect shows a site's developer what an agent sees. It reads pages as the agent does, through the
// gate, and needs no model.
package inspect

import (
	"context"
	"slices"

	"plingside/host/internal/gate"
	"plingside/host/internal/task/view"
	"plingside/host/internal/task/workspace"
	"plingside/host/internal/transport/pages"
	"plingside/protocol"
)

const (
	mostRecords = 5000
	window      = 100
)

// Inspector serves one call.
type Inspector struct {
	Guard   *gate.Guard
	Browser *pages.Browser
}

// workspace is the one that a task in the page's tab would have.
func (i Inspector) workspace(key string) (*workspace.Workspace, error) {
	page, err := i.Browser.Get(key)
	return workspace.New(i.Guard, i.Browser, func() []protocol.Page { return i.Browser.InTabs([]int{page.Tab}) }), err
}

// Look gives a page's snapshot, which of its records the model is shown, and where everything stands.
func (i Inspector) Look(ctx context.Context, key string) (protocol.Look, error) {
	tab, err := i.workspace(key)
	if err != nil {
		return protocol.Look{}, err
	}
	observed, _ := tab.Observe(ctx)
	index := slices.IndexFunc(observed, func(page view.Page) bool { return page.Key == key && page.Trouble == "" })
	if index < 0 {
		// Asked alone, the page gives its own reason.
		described, err := i.Guard.Describe(ctx, key, protocol.DescribeInput{})
		return protocol.Look{Snapshot: described.Snapshot, Shown: []string{}}, err
	}
	look := protocol.Look{Snapshot: observed[index].Snapshot, Shown: []string{}}
	for _, record := range view.Shown(observed[index], observed) {
		look.Shown = append(look.Shown, record.ID)
	}
	if !slices.Contains(observed[index].Announcement.Features, "inspect") {
		return look, nil
	}
	probed, err := i.Guard.Probe(ctx, protocol.Probe{Page: key, Layout: true})
	look.Layout = probed.Layout
	return look, err
}

// Records reads a page's first 5,000 records and, since those may be on a server, the first 100 of each collection.
func (i Inspector) Records(ctx context.Context, key string) ([]protocol.PageRecord, error) {
	described, err := i.Guard.Describe(ctx, key, protocol.DescribeInput{Limit: 1})
	held, records := described.Snapshot.Context, []protocol.PageRecord{}
	rendered := held.RecordsTotal
	for _, collection := range held.Collections {
		rendered -= collection.Total
	}
	var found gate.Found
	if err == nil && rendered > 0 {
		found, err = i.Guard.Search(ctx, key, "", 0, min(rendered, mostRecords))
	}
	records = append(records, found.Records...)
	for _, collection := range held.Collections {
		// One that fails is among the snapshot's faults.
		found, _ := i.Guard.Select(ctx, key, protocol.RecordQuery{Selection: protocol.Selection{Collection: collection.ID}}, window)
		records = append(records, found.Records...)
	}
	return records, err
}

// Check applies the rules to every document of a tab, but for the frames that are not allowed.
func (i Inspector) Check(ctx context.Context, params protocol.CheckParams) (protocol.Checked, error) {
	all := protocol.Checked{Findings: []protocol.Finding{}}
	add := func(probed protocol.Probed) {
		if probed.Checked != nil {
			all.Findings = append(all.Findings, probed.Checked.Findings...)
			all.Undeclared = append(all.Undeclared, probed.Checked.Undeclared...)
		}
	}
	for _, page := range i.Browser.InTabs([]int{params.Tab}) {
		probed, err := i.checkPage(ctx, page.Key, params.Exercise)
		if err == nil && params.Exercise {
			probed, err = i.checkPage(ctx, page.Key, false)
		}
		if err != nil && (page.Top || !gate.IsForbidden(err)) {
			return all, err
		}
		add(probed)
	}
	silent, err := i.Guard.Probe(ctx, protocol.Probe{Tab: params.Tab})
	add(silent)
	order := []protocol.Severity{protocol.SeverityError, protocol.SeverityWarning, protocol.SeverityInfo}
	slices.SortStableFunc(all.Findings, func(a, b protocol.Finding) int {
		return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
	})
	return all, err
}

func (i Inspector) checkPage(ctx context.Context, key string, exercise bool) (protocol.Probed, error) {
	described, err := i.Guard.Describe(ctx, key, protocol.DescribeInput{Limit: window})
	if err != nil {
		return protocol.Probed{}, err
	}
	facts := protocol.CheckFacts{Snapshot: described.Snapshot, BadSchemas: badSchemas(described), Exercise: exercise}
	return i.Guard.Probe(ctx, protocol.Probe{Page: key, Check: &facts})
}
