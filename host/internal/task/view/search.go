package view

import (
	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// searchKey names the argument that takes the words, if the capability has the shape of a search: a read of one free text.
func searchKey(capability protocol.Capability) string {
	if capability.Effect != protocol.Read || capability.Record != nil {
		return ""
	}
	var keys []string
	for key, property := range protocol.Object(jsontext.Get(capability.InputSchema, "properties")).All() {
		if jsontext.String(jsontext.Get(property, "type")) == "string" && jsontext.Get(property, "enum") == nil && jsontext.Get(property, "format") == nil {
			keys = append(keys, key)
		}
	}
	if len(keys) != 1 {
		return ""
	}
	return keys[0]
}

// pageSearch names the page's own search. A page that has one may hold only a window of its list, as a
// virtual list does, and no snapshot says whether it does.
func pageSearch(page Page) string {
	if len(page.Snapshot.Context.Collections) > 0 {
		return ""
	}
	for _, capability := range page.Snapshot.Capabilities {
		if searchKey(capability) != "" {
			return capability.ID
		}
	}
	return ""
}
