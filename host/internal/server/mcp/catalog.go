package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// tab is a shared tab of some browser, under a number that is the client's alone.
type tab struct {
	protocol.OfferedTab
	browser *browser
	number  int
}

type tabKey struct {
	browser *browser
	tab     int
}

// target is what a tool's name stands for.
type target struct{ origin, capability string }

// catalog numbers tabs and names tools. Neither a number nor a name ever comes to mean something else, so a
// client with an old list cannot reach another site or tab by mistake.
type catalog struct {
	tabs    []tab
	numbers map[tabKey]int
	names   map[target]string
	targets map[string]target
	// homes holds the number of the tab that each name was first given for.
	homes map[string]int
	// tabInputs holds each tool's key for the tab, and offered its definition as last given.
	tabInputs map[string]string
	offered   map[string]string
}

// update takes the current tabs, and gives the tools that are new or changed, and the names of those gone.
func (c *catalog) update(tabs []tab, withTabInput bool) (added []*sdk.Tool, removed []string) {
	if c.numbers == nil {
		c.numbers, c.names, c.targets, c.tabInputs = map[tabKey]int{}, map[target]string{}, map[string]target{}, map[string]string{}
		c.homes = map[string]int{}
	}
	offered := map[string]string{}
	for i, tab := range tabs {
		key := tabKey{tab.browser, tab.Tab}
		if c.numbers[key] == 0 {
			c.numbers[key] = len(c.numbers) + 1
		}
		tabs[i].number = c.numbers[key]
		for _, offer := range tab.Tools {
			name := c.name(offer)
			c.homes[name] = cmp.Or(c.homes[name], tabs[i].number)
			if offered[name] != "" {
				continue
			}
			tool := toolOf(name, offer)
			if withTabInput {
				tool.Description += " (on " + offer.Origin + ")"
				tool.InputSchema, c.tabInputs[name] = addTabInput(offer.Schema)
			}
			if offered[name] = string(jsontext.Of(tool)); offered[name] != c.offered[name] {
				added = append(added, tool)
			}
		}
	}
	for name := range c.offered {
		if offered[name] == "" {
			removed = append(removed, name)
		}
	}
	c.tabs, c.offered = tabs, offered
	return added, removed
}

func (c *catalog) name(offer protocol.OfferedTool) string {
	wanted := target{offer.Origin, offer.Capability}
	if c.names[wanted] == "" {
		name := offer.Name
		for n := 2; c.targets[name] != (target{}) || slices.Contains(ownTools, name); n++ {
			name = fmt.Sprintf("%.58s_%d", offer.Name, n)
		}
		c.names[wanted], c.targets[name] = name, wanted
	}
	return c.names[wanted]
}

// meansTab reports whether a call that gives no tab can have been meant for this one.
func (c *catalog) meansTab(name string, number int) bool {
	if home, known := c.homes[name]; known {
		return home == number
	}
	return len(c.numbers) == 1
}

func toolOf(name string, offer protocol.OfferedTool) *sdk.Tool {
	hints := &sdk.ToolAnnotations{ReadOnlyHint: offer.Effect == protocol.Read}
	// False would promise that a write only adds, and no page says whether it does.
	if offer.Effect != protocol.Write {
		hints.DestructiveHint = new(offer.Effect == protocol.Destructive)
	}
	return &sdk.Tool{Name: name, Description: offer.Description, InputSchema: offer.Schema, Annotations: hints}
}

var tabProperty = json.RawMessage(`{"type":"integer","description":"The tab's number from list_tabs, where several could be meant"}`)

// addTabInput adds the tab to a schema, under a key that the page does not use itself.
func addTabInput(schema json.RawMessage) (json.RawMessage, string) {
	properties, key := jsontext.Get(schema, "properties"), "tab"
	for jsontext.Get(properties, key) != nil {
		key = "browser_" + key
	}
	return jsontext.From(schema).Set("properties", jsontext.From(properties).Set(key, tabProperty).JSON()).JSON(), key
}
