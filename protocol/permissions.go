package protocol

// Mode is how far the person has tightened what may happen unasked.
type Mode string

// Ask when the page or the risk demands it; ask before every change; change nothing.
const (
	ModeStandard Mode = "standard"
	ModeAsk      Mode = "ask"
	ModeReadOnly Mode = "readOnly"
)

// Permissions is all that the person has allowed. The stricter of its mode and a site's applies.
type Permissions struct {
	Mode  Mode   `json:"mode"`
	Sites []Site `json:"sites"`
	// MCP means that hosts open the local socket for MCP clients.
	MCP bool `json:"mcp,omitempty"`
}

// Site is an allowed origin.
type Site struct {
	Origin string `json:"origin"`
	Mode   Mode   `json:"mode"`
	// Always lists the capabilities that run without asking.
	Always []string `json:"always"`
	// Attach lets the extension put its own surface over the site's upstream Pling pages.
	Attach bool `json:"attach,omitempty"`
}

// AllowParams allows an origin.
type AllowParams struct {
	Origin string `json:"origin"`
}

// RevokeParams takes back one "always allow" or, with no capability, the whole site.
type RevokeParams struct {
	Origin     string `json:"origin"`
	Capability string `json:"capability,omitempty"`
}

// ModeParams sets an allowed site's mode or, with no origin, the mode for all sites.
type ModeParams struct {
	Origin string `json:"origin,omitempty"`
	Mode   Mode   `json:"mode"`
}
