package protocol

import "encoding/json"

// Announcement is the detail of pling:announce.
type Announcement struct {
	Protocol string `json:"protocol"`
	// Instance tells apart several runtimes in one document.
	Instance string `json:"instance,omitempty"`
	App      string `json:"app,omitempty"`
	// Confirms says who asks the person; the page does, unless it is "client".
	Confirms string `json:"confirms,omitempty" jsonschema:"enum=client,enum=page"`
	// Features lists extras: "query", "select", "viewport", "overview", "cancel", "highlight", "point", "inspect", "witness".
	Features []string `json:"features,omitempty"`
}

// BoundRequest is the detail of pling:request.
type BoundRequest struct {
	Instance string         `json:"instance,omitempty"`
	Request  SurfaceRequest `json:"request"`
	Approved bool           `json:"approved,omitempty"`
	// ExpiresAt is in Unix milliseconds. An action that has not started by then never starts.
	ExpiresAt int64 `json:"expiresAt,omitempty"`
	// Overview asks that an invoke's response bring one. Feature "overview".
	Overview bool `json:"overview,omitempty"`
}

// BoundResponse is the detail of pling:response.
type BoundResponse struct {
	Instance string          `json:"instance,omitempty"`
	Response json.RawMessage `json:"response"`
}

// BoundCancel is the detail of pling:cancel.
type BoundCancel struct {
	Instance string `json:"instance,omitempty"`
	ID       string `json:"id"`
}

// BoundHighlight is the detail of pling:highlight, which points out a record. No record clears it.
type BoundHighlight struct {
	Instance string `json:"instance,omitempty"`
	Record   string `json:"record,omitempty"`
}
