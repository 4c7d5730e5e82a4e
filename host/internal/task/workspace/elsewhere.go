package workspace

import (
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/gate"
	"plingside/protocol"
)

// Invoke runs a call. If its row is on another page of a pack's list, it first goes there, as a step of its own.
func (w *Workspace) Invoke(ctx context.Context, call gate.Call) (gate.Result, error) {
	from, err := w.browser.Get(call.Page)
	if err != nil || !w.isElsewhere(ctx, from, call) {
		return w.invoke(ctx, call)
	}
	row := jsontext.Of(map[string]string{"record": jsontext.String(jsontext.Get(call.Input, "record"))})
	if _, err := w.invoke(ctx, gate.Call{Page: call.Page, Capability: protocol.PackRowTool, Input: row}); err != nil {
		return gate.Result{}, err
	}
	// Where it did not get there, the call is refused for that reason.
	for _, page := range w.Pages() {
		if page.Tab == from.Tab && page.Top == from.Top && page.Origin == from.Origin && page.Announcement.Instance == from.Announcement.Instance {
			if call.Page = page.Key; page.Key == from.Key {
				break
			}
		}
	}
	return w.invoke(ctx, call)
}

func (w *Workspace) isElsewhere(ctx context.Context, page protocol.Page, call gate.Call) bool {
	if !strings.HasPrefix(page.Announcement.Instance, protocol.PackInstance) || call.Capability == protocol.PackRowTool || !gate.IsReadable(call.Input) ||
		!slices.ContainsFunc(w.Pages(), func(own protocol.Page) bool { return own.Key == page.Key }) {
		return false
	}
	row := jsontext.String(jsontext.Get(call.Input, "record"))
	if row == "" {
		return false
	}
	// The call itself meets whatever goes wrong here.
	records, _ := w.FetchFor(ctx, page.Key, call.Capability, []string{row})
	return len(records) == 1 && records[0].Elsewhere
}
