package policy

import (
	_ "embed" // For the schema.

	"plingside/protocol"
)

// Schema is the browser's schema for managed storage: every key but the two of the machine's file, each with a
// title and a description. It has no enums, since the browser would drop a wrong value in silence.
//
//go:embed schema.json
var Schema []byte

// Document is one source's policy. Marshalled, it spells every key and value as the browser needs them.
// A key that is absent restricts nothing.
type Document struct {
	Version  int  `json:"version,omitempty"`
	Disabled bool `json:"disabled,omitempty"`

	AllowedSites []string `json:"allowedSites,omitzero"`
	BlockedSites []string `json:"blockedSites,omitzero"`
	Actions
	SiteOverrides []Override `json:"siteOverrides,omitzero"`

	Provider      string   `json:"provider,omitempty"`
	BaseURL       string   `json:"baseUrl,omitempty"`
	AllowedModels []string `json:"allowedModels,omitzero"`
	KeyCommand    string   `json:"keyCommand,omitempty"`

	AllowUserKeys  *bool `json:"allowUserKeys,omitempty"`
	AllowMCP       *bool `json:"allowMcp,omitempty"`
	AllowRecipes   *bool `json:"allowRecipes,omitempty"`
	AllowInspector *bool `json:"allowInspector,omitempty"`
	AllowAttach    *bool `json:"allowAttach,omitempty"`
	AllowUserPacks *bool `json:"allowUserPacks,omitempty"`

	Packs []PinnedPack `json:"packs,omitzero"`

	Proxy            string   `json:"proxy,omitempty"`
	CAFile           string   `json:"caFile,omitempty"`
	RedactFields     []string `json:"redactFields,omitzero"`
	DailyTokenBudget *int     `json:"dailyTokenBudget,omitempty"`
	HistoryDays      *int     `json:"historyDays,omitempty"`
	AuditEndpoint    string   `json:"auditEndpoint,omitempty"`
	AuditHeaders     []string `json:"auditHeaders,omitzero"`

	MachineOnly
}

// MachineOnly holds the keys that count only in the machine's file.
type MachineOnly struct {
	RequireManagedPolicy bool   `json:"requireManagedPolicy,omitempty"`
	DataFolder           string `json:"dataFolder,omitempty"`
}

// Actions says what may run on a site.
type Actions struct {
	MaxEffect           protocol.Effect `json:"maxEffect,omitempty"`
	BlockedCapabilities []string        `json:"blockedCapabilities,omitzero"`
	ConfirmWrites       *bool           `json:"confirmWrites,omitempty"`
}

// Override replaces, on some sites, the rules that it names.
type Override struct {
	Sites []string `json:"sites"`
	Actions
}

// ForBrowser gives the part that belongs in managed storage.
func (d Document) ForBrowser() Document {
	d.MachineOnly = MachineOnly{}
	return d
}
