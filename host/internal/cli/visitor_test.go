package cli

import (
	"testing"

	"plingside/host/internal/store"
	"plingside/protocol"
)

func TestAnExportShowsNoAbandonedStepAsRunning(t *testing.T) {
	data, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	own := data.Of("visitor:first")
	for _, entry := range []protocol.Entry{
		{Seq: 1, Kind: protocol.EntryRequest, Text: "Ship it"},
		{Seq: 2, Kind: protocol.EntryStep, Step: &protocol.Step{Status: protocol.StepRunning}},
	} {
		if err := own.SaveEntry("left open", entry); err != nil {
			t.Fatal(err)
		}
	}
	exported, err := dataOf(own, "first")
	if err != nil {
		t.Fatal(err)
	}
	entries := exported.Conversations[0].Entries
	if entries[1].Step.Status != protocol.StepUnknown || entries[len(entries)-1].Summary == nil {
		t.Errorf("exported %+v", entries)
	}
}
