package view

import (
	"encoding/json"
	"slices"

	"plingside/host/internal/base/selection"
	"plingside/host/internal/llm/chat"
	"plingside/protocol"
)

// The host's own tools: one reads records, one runs a capability on many of them, and one points at a control.
const (
	ReadTool  = "read_records"
	ActTool   = "act_on_records"
	PointTool = "show_where"
	// No capability of a page's runtime starts this way.
	actCapability   = "pling_" + ActTool
	pointCapability = "pling_" + PointTool
)

// What models and MCP clients are told of them.
const (
	ReadDescription = "Read records that are not shown, by words, ids or conditions. Use summarize for any count or sum"
	ActDescription  = "Run one tool on every record that meets the conditions, or on these ids. The user approves once"

	whereSchema = `"where":{"type":"array","items":{"type":"object","properties":{"field":{"type":"string"},` +
		`"op":{"enum":["eq","ne","lt","lte","gt","gte","contains","in"]},"value":{}},"required":["field","op","value"]}}`
	ReadProperties = `"query":{"type":"string","maxLength":200},"ids":{"type":"array","items":{"type":"string"},"maxItems":20},` +
		`"offset":{"type":"integer","minimum":0},` + whereSchema +
		`,"sort":{"type":"object","properties":{"field":{"type":"string"},"order":{"enum":["asc","desc"]}},"required":["field"]},` +
		`"summarize":{"type":"object","properties":{"op":{"enum":["count","sum","min","max"]},"field":{"type":"string"},"by":{"type":"string"}},"required":["op"]}`
	CollectionProperty = `,"collection":{"type":"string"}`
	ActProperties      = `"capability":{"type":"string"},` + whereSchema + `,"ids":{"type":"array","items":{"type":"string"}},"input":{"type":"object"}`
)

// IsAct reports whether a tool is the one that works on many records.
func (t Tool) IsAct() bool { return t.Own && t.Capability == actCapability }

// IsPoint reports whether a tool is the one that points at a control.
func (t Tool) IsPoint() bool { return t.Own && t.Capability == pointCapability }

func pointTool(page Page) Tool {
	return Tool{Page: page.Key, Capability: pointCapability, Effect: protocol.Read, Tool: chat.Tool{Name: PointTool, ReadOnly: true, Own: true,
		Description: "Point at a tool's control on the page, without pressing it. Use it when the user asks where or how to do something",
		Schema:      json.RawMessage(`{"type":"object","properties":{"capability":{"type":"string"},"record":{"type":"string"}},"required":["capability"]}`)}}
}

// ownTools are hidden where a page has no use for them, unless they have been offered before.
func ownTools(page Page, budget int, earlier Tools) Tools {
	held, properties := page.Snapshot.Context, ReadProperties
	if len(held.Collections) > 1 {
		properties += CollectionProperty
	}
	read := Tool{Page: page.Key, Effect: protocol.Read, Tool: chat.Tool{Name: ReadTool, ReadOnly: true, Own: true, SearchKey: "query",
		Description: ReadDescription, Schema: json.RawMessage(`{"type":"object","properties":{` + properties + `}}`)}}
	read.hidden = held.RecordsTotal <= mostRecords && len(held.Collections) == 0 && !needsAdding(page) &&
		len(choose(page.Records, held.RecordsTotal, budget)) == held.RecordsTotal
	act := Tool{Page: page.Key, Capability: actCapability, Effect: protocol.Write, Tool: chat.Tool{Name: ActTool, Own: true,
		Description: ActDescription, Schema: json.RawMessage(`{"type":"object","properties":{` + ActProperties + `},"required":["capability"]}`)}}
	act.hidden = !slices.ContainsFunc(page.Snapshot.Capabilities, func(c protocol.Capability) bool {
		return c.Record != nil && c.Effect != protocol.Read && (c.Record.Total >= fewestCounted || c.Record.Collection != "")
	})
	own := Tools{read, act}
	for i, tool := range own {
		if at := earlier.index(tool); at >= 0 && !earlier[at].hidden {
			own[i].hidden = false
		}
	}
	if page.Embedded && slices.Contains(page.Announcement.Features, "point") {
		own = append(own, pointTool(page))
	}
	return own
}

// needsAdding holds for a list with more amounts than a model adds up well.
func needsAdding(page Page) bool {
	if len(page.Records) >= fewestCounted {
		for _, value := range page.Records[0].Fields.All() {
			if isAmount, _ := selection.IsQuantity(value); isAmount {
				return true
			}
		}
	}
	return false
}
