package view

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
	"plingside/protocol"
)

const mostDescriptionRunes = 400

// Tool is a tool for the model, and where its calls go.
type Tool struct {
	chat.Tool
	Page string
	// Capability is empty for the read tool.
	Capability string
	Effect     protocol.Effect
	// hidden tools can be called, and are not offered: a page whose records all fit needs no read tool.
	hidden bool
	about  string
}

// Tools is the set for one request.
type Tools []Tool

// ToolsOf gives the tools of pages as a new conversation would name them.
func ToolsOf(pages []Page, earlier Tools) Tools {
	return new(Names).ToolsOf(slices.Clone(pages), earlier)
}

// ToolsOf numbers the pages, and gives a tool for each capability. Earlier tools keep their places, and one that
// is only passing out of reach stays, because any change to the list empties the provider's cache.
func (n *Names) ToolsOf(pages []Page, earlier Tools) Tools {
	n.number(pages)
	var tools Tools
	for _, page := range pages {
		name, where := n.namer(page), ""
		if len(pages) > 1 {
			where = fmt.Sprintf("On page %d: ", page.number)
		}
		own := ownTools(page, recordBudget(pages), earlier)
		for _, capability := range page.Snapshot.Capabilities {
			own = append(own, toolOf(page, capability))
		}
		for _, tool := range own {
			// A page may list one id twice.
			if tool.Name, tool.Description = name(tool), where+tool.Description; tools.Named(tool.Name) == nil {
				tools = append(tools, tool)
			}
		}
	}
	for _, tool := range earlier {
		if tools.index(tool) < 0 && tools.Named(tool.Name) == nil && isPassingOut(tool, pages) {
			tools = append(tools, tool)
		}
	}
	place := func(tool Tool) int {
		if i := earlier.index(tool); i >= 0 {
			return i
		}
		return len(earlier)
	}
	slices.SortStableFunc(tools, func(a, b Tool) int { return place(a) - place(b) })
	return tools
}

func isPassingOut(tool Tool, pages []Page) bool {
	return slices.ContainsFunc(pages, func(page Page) bool {
		return page.Key == tool.Page && (strings.HasPrefix(tool.Capability, "pling_") ||
			slices.ContainsFunc(page.Snapshot.Context.Unavailable, func(u protocol.Unavailable) bool {
				return u.ID == tool.Capability || strings.HasPrefix(u.ID, tool.Capability+"@")
			}))
	})
}

func (t Tools) index(tool Tool) int {
	return slices.IndexFunc(t, func(other Tool) bool { return other.Page == tool.Page && other.Capability == tool.Capability })
}

// Named finds the tool that a model called.
func (t Tools) Named(name string) *Tool {
	if i := slices.IndexFunc(t, func(tool Tool) bool { return tool.Name == name }); i >= 0 {
		return &t[i]
	}
	return nil
}

// Offered gives all the tools that a model has a use for, however many they are.
func (t Tools) Offered() (offered []chat.Tool) {
	for _, tool := range t {
		if !tool.hidden {
			offered = append(offered, tool.Tool)
		}
	}
	return offered
}

func toolOf(page Page, capability protocol.Capability) Tool {
	description := cut(cmp.Or(capability.Description, capability.Label, capability.ID), mostDescriptionRunes)
	twin := slices.ContainsFunc(page.Snapshot.Capabilities, func(other protocol.Capability) bool {
		return other.ID != capability.ID && other.Description == capability.Description
	})
	if twin && len(capability.ScopePath) > 0 {
		description += " (in " + cut(strings.Join(capability.ScopePath, " > "), mostValueRunes) + ")"
	}
	if capability.Handoff != nil {
		description += " (asks the user to do it)"
	}
	tool := chat.Tool{Name: capability.ID, Description: description + guidance(capability), Schema: parameters(capability), ReadOnly: capability.Effect == protocol.Read}
	tool.SearchKey = searchKey(capability)
	if capability.Record != nil {
		tool.Rows = page.Key
	}
	return Tool{Tool: tool, Page: page.Key, Capability: capability.ID, Effect: capability.Effect, about: about(capability)}
}

// parameters adds a folded capability's row to its schema.
func parameters(capability protocol.Capability) json.RawMessage {
	var properties jsontext.Builder
	var required []string
	_ = json.Unmarshal(jsontext.Get(capability.InputSchema, "required"), &required)
	if capability.Record != nil {
		properties.Set("record", map[string]string{"type": "string"})
		required = append([]string{"record"}, slices.DeleteFunc(required, func(key string) bool { return key == "record" })...)
	}
	for key, property := range protocol.Object(jsontext.Get(capability.InputSchema, "properties")).All() {
		properties.Set(key, property)
	}
	// The gate refuses a stray key whether or not the model was told, so saying it would only cost tokens.
	schema := jsontext.From(capability.InputSchema, "type", "properties", "required", "additionalProperties").
		Set("type", "object").Set("properties", properties.JSON())
	if rest := jsontext.Get(capability.InputSchema, "additionalProperties"); !jsontext.IsEmpty(rest) {
		schema.Set("additionalProperties", rest)
	}
	if len(required) > 0 {
		schema.Set("required", required)
	}
	return schema.JSON()
}
