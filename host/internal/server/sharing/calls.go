package sharing

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/bulk"
	"plingside/host/internal/task/conversation"
	"plingside/host/internal/task/view"
	"plingside/host/internal/task/workspace"
	"plingside/host/internal/transport/pages"
	"plingside/protocol"
)

const (
	// Under the minute after which common clients give up, so that they hear a refusal and not a time-out.
	patience = 50 * time.Second
	// A page that is slower than this offers no tools until it answers again.
	listTimeout = 3 * time.Second
)

var errNotShared = problem.New(protocol.CodeNoPage, "Ask the user to share it in Plingside's side panel.", "That tab is not shared, or no longer shows the page that was shared.")

// A visitor's closed tab looks like one that is loading, so a call first waits for it.
var errTabAway = problem.New(pages.BrowserGone, "Ask the user to return to the page or, if they closed it, to open it and share the tab again for a new token.",
	"The shared tab is closed, offline or on a page without the assistant, so this did not run.")

func (c *client) tabs(ctx context.Context, _ protocol.None) ([]protocol.OfferedTab, error) {
	if _, err := c.name(); err != nil {
		return nil, err
	}
	c.hub.mu.Lock()
	shared := slices.Clone(c.hub.tabs)
	c.hub.mu.Unlock()
	offered := []protocol.OfferedTab{}
	for _, tab := range shared {
		pages := slices.DeleteFunc(c.hub.pagesOf(tab.Tab), func(page protocol.Page) bool {
			return c.hub.Gate.Policy(ctx).Blocks(protocol.Address{Origin: page.Origin, URL: page.URL}) != nil
		})
		if len(pages) == 0 {
			continue
		}
		offer := protocol.OfferedTab{TabRef: protocol.TabRef{Tab: tab.Tab}, Origin: pages[0].Origin, Tools: []protocol.OfferedTool{}}
		for _, page := range pages {
			snapshot := c.glance(ctx, page)
			if identity := snapshot.Context.Page; identity != nil {
				offer.Title = cmp.Or(offer.Title, fmt.Sprintf("%.120s", identity.Title))
			}
			for _, tool := range view.ToolsOf([]view.Page{{Page: page, Snapshot: snapshot}}, nil) {
				if !tool.Own {
					offer.Tools = append(offer.Tools, protocol.OfferedTool{Origin: page.Origin, Capability: tool.Capability,
						Name: tool.Name, Description: tool.Description, Effect: tool.Effect, Schema: tool.Schema})
				}
			}
		}
		offered = append(offered, offer)
	}
	return offered, nil
}

// glance reads a page for its capabilities, outside the conversation, since none of its records is passed on.
func (c *client) glance(ctx context.Context, page protocol.Page) protocol.Snapshot {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	described, _ := c.hub.Gate.Open(protocol.CallerMCP, nil).Describe(ctx, page.Key, protocol.DescribeInput{})
	return described.Snapshot
}

// desk is what one call works with.
type desk struct {
	*workspace.Workspace
	task *conversation.Task
}

// run makes a call a task of the client's conversation, where the person can see it and be asked.
func (c *client) run(ctx context.Context, tab int, what string, work func(context.Context, desk, []protocol.Page) (protocol.ToolResult, error)) (result protocol.ToolResult, failure error) {
	name, err := c.name()
	if err != nil {
		return result, err
	}
	if c.hub.Conversation != "" {
		c.hub.turn.Lock()
		defer c.hub.turn.Unlock()
	}
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	where := protocol.TabsParams{ConversationRef: c.ConversationRef, Tabs: []int{tab}}
	request := protocol.Entry{Caller: protocol.CallerMCP, Text: fmt.Sprintf("%s: %.200s", name, what)}
	_, err = c.hub.Conversations.Run(ctx, where, request, func(ctx context.Context, task *conversation.Task) error {
		task.Patience = patience
		c.setRunning(&running{tab, task.Stop})
		defer c.setRunning(nil)
		shared := func() []protocol.Page { return c.hub.pagesOf(tab) }
		if pages := shared(); len(pages) == 0 {
			failure = errNotShared
		} else {
			result, failure = work(ctx, desk{workspace.New(c.hub.Gate.Open(request.Caller, task), c.hub.Browser, shared), task}, pages)
		}
		return failure
	})
	if c.hub.Browser.Reconnects && problem.Is(failure, pages.BrowserGone) {
		failure = errTabAway
	}
	return result, cmp.Or(err, failure)
}

func (c *client) read(ctx context.Context, tab protocol.TabRef) (protocol.ToolResult, error) {
	return c.run(ctx, tab.Tab, "read_page", func(ctx context.Context, w desk, _ []protocol.Page) (protocol.ToolResult, error) {
		pages, err := w.Observe(ctx)
		return protocol.ToolResult{Text: view.Of(pages).Since(nil)}, err
	})
}

func (c *client) records(ctx context.Context, params protocol.RecordsParams) (protocol.ToolResult, error) {
	return c.run(ctx, params.Tab, view.ReadTool, func(ctx context.Context, w desk, pages []protocol.Page) (protocol.ToolResult, error) {
		if params.Page < 0 || params.Page > len(pages) || params.Offset < 0 {
			return protocol.ToolResult{}, problem.New("bad_params", "", "The page must be from 1 to %d, and the offset from 0.", len(pages))
		}
		page := pages[max(params.Page, 1)-1].Key
		found, err := w.Read(ctx, page, params.RecordQuery)
		return protocol.ToolResult{Text: view.Table(found.Table(page, params.RecordQuery))}, err
	})
}

func (c *client) act(ctx context.Context, params protocol.BulkParams) (protocol.ToolResult, error) {
	var worked bulk.Result
	_, err := c.run(ctx, params.Tab, view.ActTool, func(ctx context.Context, w desk, pages []protocol.Page) (_ protocol.ToolResult, err error) {
		pages = slices.DeleteFunc(pages, func(page protocol.Page) bool { return params.Origin != "" && page.Origin != params.Origin })
		if len(pages) == 0 {
			return protocol.ToolResult{}, errNotShared
		}
		call := gate.Call{Page: c.offering(ctx, pages, params.Capability).Key, Capability: params.Capability, Input: json.RawMessage(params.Input)}
		worked, err = bulk.Runner{Pages: w, Conversation: w.task}.Act(ctx, gate.Proposal{Call: call, Where: params.Where, IDs: params.IDs})
		return protocol.ToolResult{}, err
	})
	if err != nil && worked.Seq == 0 {
		return protocol.ToolResult{}, err
	}
	return protocol.ToolResult{Text: view.Bulk(worked.Step, worked.Batch, worked.Rows, worked.Halt), Failed: worked.Step.Status != protocol.StepDone}, nil
}

// offering gives the page that offers a capability. Where none does, the first page's gate says why not.
func (c *client) offering(ctx context.Context, pages []protocol.Page, capability string) protocol.Page {
	return pages[max(0, slices.IndexFunc(pages, func(page protocol.Page) bool {
		return len(pages) == 1 || slices.ContainsFunc(c.glance(ctx, page).Capabilities, func(offered protocol.Capability) bool { return offered.ID == capability })
	}))]
}

func (c *client) invoke(ctx context.Context, params protocol.ToolParams) (protocol.ToolResult, error) {
	var result gate.Result
	_, err := c.run(ctx, params.Tab, params.Capability, func(ctx context.Context, w desk, pages []protocol.Page) (protocol.ToolResult, error) {
		pages = slices.DeleteFunc(pages, func(page protocol.Page) bool { return page.Origin != params.Origin })
		if len(pages) == 0 {
			return protocol.ToolResult{}, errNotShared
		}
		page := c.offering(ctx, pages, params.Capability)
		var err error
		result, err = w.Invoke(ctx, gate.Call{Page: page.Key, Capability: params.Capability, Input: json.RawMessage(params.Input)})
		return protocol.ToolResult{}, err
	})
	if err != nil && !result.MayHaveRun {
		return protocol.ToolResult{}, err
	}
	// A client would take an error for the step's own, and repeat it.
	told := protocol.ToolResult{Text: view.Step(result.Step), Failed: !result.Succeeded()}
	if err != nil {
		told.Text += "\nTell the user: " + err.Error()
	}
	return told, nil
}
