package conversation

import (
	"testing"

	"plingside/protocol"
)

func TestAWriteIsARepeatOnlyWithTheSameSetup(t *testing.T) {
	call := func(capability, row, input string) protocol.Intent {
		intent := protocol.Intent{Capability: capability, Effect: protocol.Write, Input: protocol.Object(input)}
		if row != "" {
			intent.Record = &protocol.RecordRef{ID: row}
		}
		return intent
	}
	sent := func(intent protocol.Intent, status protocol.StepStatus) protocol.Entry {
		return protocol.Entry{Step: &protocol.Step{Intent: intent, Status: status, Sent: true}}
	}
	fill := func(text string) protocol.Entry {
		return protocol.Entry{Step: &protocol.Step{Intent: call("name", "", `{"text":"`+text+`"}`), Status: "done", Basis: protocol.BasisField}}
	}
	read := func(capability, row string) protocol.Entry {
		step := protocol.Step{Intent: call(capability, row, ""), Status: "done"}
		step.Effect, step.Changes = protocol.Read, []protocol.Change{{Kind: protocol.ChangeState}}
		return protocol.Entry{Step: &step}
	}
	request := func(caller protocol.Caller) protocol.Entry {
		return protocol.Entry{Kind: protocol.EntryRequest, Caller: caller}
	}
	at := func(url string) protocol.Intent {
		return protocol.Intent{Capability: "save", Effect: protocol.Write, URL: url}
	}
	link := protocol.Entry{Step: &protocol.Step{Intent: protocol.Intent{Capability: "next", Effect: protocol.Read, URL: "/a?sent"}, Status: "done"}}
	save, add := call("save", "", ""), call("add", "", `{"text":"Milk","count":2}`)
	for name, c := range map[string]struct {
		before []protocol.Entry
		next   protocol.Intent
		want   protocol.StepStatus
	}{
		"the same again":             {[]protocol.Entry{sent(save, "done")}, save, "done"},
		"in another spelling":        {[]protocol.Entry{sent(add, "failed")}, call("add", "", `{"count":"2","text":" milk"}`), "failed"},
		"with other input":           {[]protocol.Entry{sent(add, "unknown")}, call("add", "", `{"text":"Tea"}`), ""},
		"on another row":             {[]protocol.Entry{sent(call("ship", "a", ""), "unknown")}, call("ship", "b", ""), ""},
		"after other work":           {[]protocol.Entry{sent(save, "done"), sent(add, "done"), read("find", "")}, save, "done"},
		"with the form filled alike": {[]protocol.Entry{fill("A"), sent(save, "done"), fill("A")}, save, "done"},
		"with the form corrected":    {[]protocol.Entry{fill("A"), sent(save, "failed"), fill("B")}, save, ""},
		"with another row open":      {[]protocol.Entry{read("open", "a"), sent(save, "done"), read("open", "b")}, save, ""},
		"unknown, whatever is set":   {[]protocol.Entry{fill("A"), sent(save, "unknown"), fill("B")}, save, "unknown"},
		"with a row opened since":    {[]protocol.Entry{sent(save, "done"), read("open", "b")}, save, "done"},
		"where it led":               {[]protocol.Entry{sent(at("/a"), "done")}, at("/a?sent"), "done"},
		"on another page":            {[]protocol.Entry{sent(at("/a"), "done"), link}, at("/b"), ""},
		"asked for anew":             {[]protocol.Entry{sent(save, "done"), request("agent")}, save, ""},
		"unknown, and asked anew":    {[]protocol.Entry{sent(save, "unknown"), request("agent")}, save, "unknown"},
		"by an MCP client":           {[]protocol.Entry{sent(save, "done"), request("mcp")}, save, "done"},
		"when nothing was sent":      {[]protocol.Entry{{Step: &protocol.Step{Intent: save, Status: "unchanged"}}}, save, ""},
	} {
		if got := newSends(c.before).earlier(c.next); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
