package protocol

import "encoding/json"

// Calls by which the person shares tabs with MCP clients. Each gives the new state, which the notification
// SharingChanged also carries.
var (
	SharingGet        = method[None, Sharing]("sharing/get")
	SharingEnable     = method[EnableParams, Sharing]("sharing/enable")
	SharingShare      = method[SharedTab, Sharing]("sharing/share")
	SharingDisconnect = method[ConversationRef, Sharing]("sharing/disconnect")
	SharingChanged    = method[Sharing, None]("sharing/changed")
)

// All that `plingside mcp` can ask of a host. None of it answers a question or changes a permission.
var (
	MCPHello   = method[ClientHello, ConversationRef]("mcp/hello")
	MCPTabs    = method[None, []OfferedTab]("mcp/tabs")
	MCPRead    = method[TabRef, ToolResult]("mcp/read")
	MCPRecords = method[RecordsParams, ToolResult]("mcp/records")
	MCPInvoke  = method[ToolParams, ToolResult]("mcp/invoke")
	MCPAct     = method[BulkParams, ToolResult]("mcp/act")
	MCPCancel  = method[None, None]("mcp/cancel")
	// MCPChanged tells a client that its tabs or their capabilities may have changed.
	MCPChanged = method[None, None]("mcp/changed")
	// MCPDismissed tells a client that the person disconnected it, so that it does not come back.
	MCPDismissed = method[None, None]("mcp/dismissed")
)

// Sharing is what one browser offers to MCP clients.
type Sharing struct {
	// Enabled means that the local socket is open.
	Enabled bool        `json:"enabled"`
	Tabs    []SharedTab `json:"tabs"`
	Clients []Client    `json:"clients"`
	// Program is the path to put in a client's settings, with the argument "mcp".
	Program string `json:"program"`
}

// EnableParams opens or closes the local socket, and is remembered. Closing it also unshares every tab.
type EnableParams struct {
	Enabled bool `json:"enabled"`
}

// SharedTab shares a tab while it shows these origins, which it also allows. No origins unshares it.
type SharedTab struct {
	Tab     int      `json:"tab"`
	Origins []string `json:"origins"`
}

// Client is a connected MCP client. Its calls are the tasks of its conversation.
type Client struct {
	ConversationRef
	// Name is the client's own word.
	Name string `json:"name"`
	// Waiting is its question that waits for the person, or its step that does.
	Waiting *Entry `json:"waiting,omitempty"`
}

// ClientHello opens an MCP client's connection.
type ClientHello struct {
	Hello
	Name string `json:"name"`
}

// TabRef names a tab.
type TabRef struct {
	Tab int `json:"tab"`
}

// OfferedTab is a shared tab that shows a shared origin.
type OfferedTab struct {
	TabRef
	Origin string        `json:"origin"`
	Title  string        `json:"title"`
	Tools  []OfferedTool `json:"tools"`
}

// OfferedTool is a capability as the agent's own model would be offered it.
type OfferedTool struct {
	Origin      string          `json:"origin"`
	Capability  string          `json:"capability"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Effect      Effect          `json:"effect"`
	Schema      json.RawMessage `json:"schema"`
}

// RecordQuery chooses records by their ids, or else by words, a selection and an offset.
type RecordQuery struct {
	Query  string   `json:"query,omitempty"`
	IDs    []string `json:"ids,omitempty"`
	Offset int      `json:"offset,omitempty"`
	Selection
}

// RecordsParams reads the records of a tab's page, counted from 1 as in its view.
type RecordsParams struct {
	TabRef
	RecordQuery
	Page int `json:"page,omitempty"`
}

// BulkParams runs a capability on many records, in whichever document of that origin the tab shows.
type BulkParams struct {
	TabRef
	BulkRequest
	Origin string `json:"origin,omitempty"`
}

// ToolParams runs a capability in whichever document of that origin the tab shows.
type ToolParams struct {
	TabRef
	Origin     string `json:"origin"`
	Capability string `json:"capability"`
	Input      Object `json:"input,omitempty"`
}

// ToolResult is text for a model, with the page's data in its delimited block.
type ToolResult struct {
	Text   string `json:"text"`
	Failed bool   `json:"failed,omitempty"`
}
