package inspect

import (
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/schema"
	"plingside/protocol"
)

// badSchemas reads the page's own envelope, since the gate has already dropped from the snapshot what it cannot use.
func badSchemas(described protocol.Described) map[string]string {
	var told protocol.Snapshot
	jsontext.Read(jsontext.Get(described.Response, "result"), &told)
	bad := map[string]string{}
	for _, capability := range told.Capabilities {
		if err := schema.Vet(capability.InputSchema); err != nil {
			bad[capability.ID] = strings.TrimPrefix(err.Error(), schema.ErrUnusable.Error()+": ")
		}
	}
	return bad
}
