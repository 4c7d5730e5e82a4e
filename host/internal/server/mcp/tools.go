package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/schema"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const (
	listTabs = "list_tabs"
	readPage = "read_page"
)

var ownTools = []string{listTabs, readPage, view.ReadTool, view.ActTool}

var errOtherTab = problem.New(protocol.CodeNoPage, "To run it in another tab on purpose, give that tab's number from list_tabs.",
	"The tab that this tool was for is closed, no longer shared or no longer offers it, so it did not run.")

func (s *server) addOwnTools() {
	add := func(name, description, properties string, run func(context.Context, json.RawMessage) (protocol.ToolResult, error)) {
		input := json.RawMessage(`{"type":"object","properties":{` + properties + `}}`)
		if s.onePage == nil && name != listTabs {
			input, _ = addTabInput(input)
		}
		tool := &sdk.Tool{Name: name, Description: description, InputSchema: input, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: name != view.ActTool}}
		s.sdk.AddTool(tool, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			arguments := schema.Coerce(input, jsontext.From(request.Params.Arguments).JSON())
			if err := schema.Check(input, arguments); err != nil {
				return reply(protocol.ToolResult{}, err), nil
			}
			return reply(run(ctx, arguments)), nil
		})
	}
	if s.onePage == nil {
		add(listTabs, "List the browser tabs that the user shared, and the tools of each", "", s.listTabs)
	}
	add(readPage, "Read what a page holds now: its records, state, feedback and unavailable actions", "", s.readPage)
	add(view.ReadTool, view.ReadDescription, view.ReadProperties+view.CollectionProperty+
		`,"page":{"type":"integer","minimum":1,"description":"Where read_page shows several pages"}`, s.readRecords)
	add(view.ActTool, view.ActDescription, view.ActProperties, s.actOnRecords)
}

// reply makes every failure a tool error, which the client's model can read.
func reply(result protocol.ToolResult, err error) *sdk.CallToolResult {
	if err != nil {
		shown := problem.From(err)
		result = protocol.ToolResult{Text: strings.TrimSpace(shown.Message + " " + shown.Hint), Failed: true}
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: result.Text}}, IsError: result.Failed}
}

func (s *server) noTabs() error {
	if why := s.why.Load(); why != nil {
		return why
	} else if s.onePage != nil {
		return problem.New(protocol.CodeNoPage, "", "The tab no longer shows an allowed page that declares actions.")
	}
	return problem.New(protocol.CodeNoPage, "Ask the user to open Plingside's side panel, choose Settings, then Other agents, and share a tab.", "No tab is shared.")
}

// choose gives the tab with that number or, with none, the only one that fits.
func (s *server) choose(number json.RawMessage, fits func(tab) bool) (tab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.catalog.tabs) == 0 {
		return tab{}, s.noTabs()
	}
	tabs := slices.DeleteFunc(slices.Clone(s.catalog.tabs), func(tab tab) bool {
		return !fits(tab) || number != nil && jsontext.String(number) != fmt.Sprint(tab.number)
	})
	if len(tabs) == 0 {
		return tab{}, problem.New(protocol.CodeNoPage, "", "No shared tab fits this call.")
	} else if len(tabs) > 1 {
		return tab{}, problem.New("bad_params", "Give its number from list_tabs.", "More than one shared tab could be meant.")
	}
	return tabs[0], nil
}

func anyTab(tab) bool { return true }

func (s *server) listTabs(context.Context, json.RawMessage) (protocol.ToolResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.catalog.tabs) == 0 {
		return protocol.ToolResult{}, s.noTabs()
	}
	var listed []json.RawMessage
	for _, tab := range s.catalog.tabs {
		tools := []string{}
		for _, offer := range tab.Tools {
			tools = append(tools, s.catalog.name(offer))
		}
		listed = append(listed, new(jsontext.Builder).Set("tab", tab.number).Set("origin", tab.Origin).Set("title", tab.Title).Set("tools", tools).JSON())
	}
	// Unlike jsontext.Of, this escapes "<", so a title cannot open or close a block of page data.
	text, err := json.Marshal(listed)
	return protocol.ToolResult{Text: string(text)}, err
}

func (s *server) readPage(ctx context.Context, arguments json.RawMessage) (protocol.ToolResult, error) {
	tab, err := s.choose(jsontext.Get(arguments, "tab"), anyTab)
	if err != nil {
		return protocol.ToolResult{}, err
	}
	return call(ctx, tab.browser, protocol.MCPRead, tab.TabRef)
}

func (s *server) readRecords(ctx context.Context, arguments json.RawMessage) (protocol.ToolResult, error) {
	tab, err := s.choose(jsontext.Get(arguments, "tab"), anyTab)
	if err != nil {
		return protocol.ToolResult{}, err
	}
	var params protocol.RecordsParams
	jsontext.Read(arguments, &params)
	params.TabRef = tab.TabRef
	return call(ctx, tab.browser, protocol.MCPRecords, params)
}

// actOnRecords takes a capability by the name of its tool, or as the page has it.
func (s *server) actOnRecords(ctx context.Context, arguments json.RawMessage) (protocol.ToolResult, error) {
	var params protocol.BulkParams
	jsontext.Read(arguments, &params.BulkRequest)
	if params.Capability == "" {
		return protocol.ToolResult{}, problem.New("bad_params", "Give the name of a tool that takes a record.", "The capability is missing.")
	}
	number := jsontext.Get(arguments, "tab")
	tab, err := s.choose(number, anyTab)
	if err != nil {
		return protocol.ToolResult{}, err
	}
	s.mu.Lock()
	wanted, known := s.catalog.targets[params.Capability]
	meant := number != nil || s.onePage != nil || s.catalog.meansTab(params.Capability, tab.number)
	s.mu.Unlock()
	if !meant {
		return protocol.ToolResult{}, errOtherTab
	} else if params.TabRef = tab.TabRef; known {
		params.Origin, params.Capability = wanted.origin, wanted.capability
	}
	defer s.refresh(true)
	return call(ctx, tab.browser, protocol.MCPAct, params)
}

// invoke runs a capability. A name that was never offered goes to the gate as it is, to be refused with the reason.
func (s *server) invoke(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	name, arguments := request.Params.Name, request.Params.Arguments
	if len(arguments) > 0 && arguments[0] != '{' && string(arguments) != "null" {
		return reply(protocol.ToolResult{Text: "The arguments must be one JSON object.", Failed: true}, nil), nil
	}
	s.mu.Lock()
	wanted, known := s.catalog.targets[name]
	_, offered := s.catalog.offered[name]
	tabInput, takesTab := s.catalog.tabInputs[name]
	s.mu.Unlock()
	if !known && s.onePage == nil {
		tabInput, takesTab = "tab", true
	}
	var number json.RawMessage
	input := jsontext.From(arguments)
	if takesTab {
		number, input = jsontext.Get(arguments, tabInput), jsontext.From(arguments, tabInput)
	}
	if string(number) == "null" {
		number = nil
	}
	tab, err := s.choose(number, func(tab tab) bool {
		return !offered || number != nil || slices.ContainsFunc(tab.Tools, func(offer protocol.OfferedTool) bool {
			return target{offer.Origin, offer.Capability} == wanted
		})
	})
	if err != nil {
		return reply(protocol.ToolResult{}, err), nil
	}
	s.mu.Lock()
	meant := number != nil || s.onePage != nil || s.catalog.meansTab(name, tab.number)
	s.mu.Unlock()
	if !meant {
		return reply(protocol.ToolResult{}, errOtherTab), nil
	}
	if !known {
		wanted = target{tab.Origin, name}
	}
	defer s.refresh(true)
	return reply(call(ctx, tab.browser, protocol.MCPInvoke,
		protocol.ToolParams{TabRef: tab.TabRef, Origin: wanted.origin, Capability: wanted.capability, Input: input.Object()})), nil
}
