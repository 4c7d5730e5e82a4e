package pages

import (
	"context"
	"encoding/json"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func (b *Browser) isConnected() bool {
	select {
	case <-b.connection().Done():
		return false
	default:
		return true
	}
}

// requestAcrossConnections waits out a lost connection. A describe is then sent again. An invoke never is: the
// page is only asked what became of it.
func (b *Browser) requestAcrossConnections(ctx context.Context, routed protocol.Routed[protocol.BoundRequest]) (json.RawMessage, error) {
	request := routed.Detail.Request
	if request.Method == protocol.Invoke && !b.isConnected() {
		return nil, errNoPage
	}
	response, err := call(ctx, b, protocol.BrowserRequest, routed)
	for problem.Is(err, BrowserGone) && b.Await(ctx, b.isConnected) {
		if request.Method == protocol.Invoke {
			response, err = call(ctx, b, protocol.BrowserRecall, protocol.Routed[protocol.BoundCancel]{Page: routed.Page, Detail: protocol.BoundCancel{ID: request.ID}})
		} else {
			response, err = call(ctx, b, protocol.BrowserRequest, routed)
		}
	}
	return response, err
}
