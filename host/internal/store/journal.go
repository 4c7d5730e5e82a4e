package store

import (
	"time"

	"plingside/protocol"
)

// JournalIntent records an invoke before it is sent, with no input and no page content. Its status
// stays "unknown" until JournalOutcome.
func (s *Store) JournalIntent(request string, caller protocol.Caller, intent protocol.Intent, approval string) error {
	record := ""
	if intent.Record != nil {
		record = intent.Record.ID
	}
	return s.exec(`INSERT INTO journal (request, started_at, caller, origin, capability, record, approval) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		request, time.Now().UnixMilli(), caller, intent.Origin, intent.Capability, record, approval)
}

// JournalOutcome records how it ended.
func (s *Store) JournalOutcome(request string, step protocol.Step) error {
	return s.exec(`UPDATE journal SET ended_at = ?, status = ?, code = ? WHERE request = ?`,
		time.Now().UnixMilli(), step.Status, step.Code, request)
}
