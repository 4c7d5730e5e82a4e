package protocol

import "encoding/json"

// SocketProtocol is the WebSocket subprotocol between the in-page assistant and the gateway. Its text frames are
// JSON-RPC, and a binary frame is a renewed token.
const SocketProtocol = "plingside.1"

// Notifications from the gateway to the in-page assistant.
var (
	// GatewayAdmitted follows each token that was accepted.
	GatewayAdmitted = method[Admission, None]("gateway/admitted")
	// GatewayReady opens a session.
	GatewayReady = method[Ready, None]("gateway/ready")
	// GatewayRefused says why the socket is about to close.
	GatewayRefused = method[Problem, None]("gateway/refused")
)

// Calls by which a visitor shares their tab with an outside agent. A new share takes the place of the last.
var (
	GatewayShare   = method[None, Share]("gateway/share")
	GatewayUnshare = method[None, None]("gateway/unshare")
)

// Pointing at a control, which only the in-page assistant does.
var (
	PagePoint    = method[Routed[BoundPoint], None]("page/point")
	BrowserPoint = method[Routed[BoundPoint], Pointed]("browser/point")
)

// BrowserRecall asks for the response to an invoke that was sent on an earlier socket. It fails with "no_page" only
// if the page never got that invoke.
var BrowserRecall = method[Routed[BoundCancel], json.RawMessage]("browser/recall")

// Admission says how long a token lasts. An anonymous visitor's has no end.
type Admission struct {
	ExpiresInMs int64 `json:"expiresInMs,omitempty"`
}

// Ready is what a visitor may know of the gateway.
type Ready struct {
	// Now is the gateway's clock, in Unix milliseconds. A device's own may be wrong.
	Now int64 `json:"now"`
	// Resumed means that the tab's work has gone on since its last socket.
	Resumed  bool `json:"resumed,omitempty"`
	HasModel bool `json:"hasModel,omitempty"`
	MayShare bool `json:"mayShare,omitempty"`
}

// Share lets whoever has the token operate a tab through /mcp.
type Share struct {
	Token       string `json:"token"`
	ExpiresInMs int64  `json:"expiresInMs"`
}

// BoundPoint is the detail of pling:point, which points out the control of a capability. Feature "point".
type BoundPoint struct {
	Instance   string `json:"instance,omitempty"`
	Capability string `json:"capability"`
	// Record chooses the row of a folded capability. Without it, one is pointed out as an example.
	Record string `json:"record,omitempty"`
}

// Pointed is the detail of pling:pointed.
type Pointed struct {
	// Shown is false for a capability that has no control on the page.
	Shown bool `json:"shown"`
}
