package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const tasks = `{"capabilities":[
	{"id":"add","description":"Add a task","effect":"write","inputSchema":{"type":"object","required":["text"],"properties":{"text":{"type":"string"}}}},
	{"id":"toggle","description":"Complete a task","effect":"write","record":{"param":"record","total":2}},
	{"id":"remove","description":"Delete a task","effect":"destructive","record":{"param":"record","total":2}}],
	"context":{"recordIds":["t1","t2"],"records":[
		{"id":"t1","label":"Buy milk","fields":{"done":false,"priority":"medium"}},
		{"id":"t2","label":"Water the plants","fields":{"done":true,"priority":"medium"}}]}}`

func reports() string {
	var all strings.Builder
	for n := 1; n <= 450; n++ {
		fmt.Fprintf(&all, `{"id":"report_%d","description":"Run report %[1]d","effect":"write"},`, n)
	}
	return `{"context":{},"capabilities":[` + all.String() + `{"id":"print","description":"Print","effect":"write",
		"inputSchema":{"type":"object","required":["copies"],"properties":{"copies":{"type":"integer"}}}}]}`
}

// fakePage is a list of tasks or, at /reports, 451 actions. An action returns its input, and is noted in the file "ran".
type fakePage struct{ ran []byte }

func (p *fakePage) answer(url string, request protocol.SurfaceRequest) (json.RawMessage, error) {
	respond := func(result string) json.RawMessage {
		return fmt.Appendf(nil, `{"protocol":%q,"id":%q,"ok":true,"result":%s}`, protocol.Surface, request.ID, result)
	}
	switch {
	case request.Method == protocol.Invoke:
		input := jsontext.Of(request.Input)
		p.ran = fmt.Appendf(p.ran, "%s %s\n", request.Capability, input)
		return respond(fmt.Sprintf(`{"result":{"ok":true,"action":{"id":%q},"returned":true,"data":%s}}`, request.Capability, input)), os.WriteFile("ran", p.ran, 0o600)
	case strings.HasSuffix(url, "/reports"):
		return respond(reports()), nil
	default:
		return respond(tasks), nil
	}
}
