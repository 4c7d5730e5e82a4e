package store

import (
	"database/sql"

	"plingside/host/internal/base/jsontext"
)

var (
	// takeAuditPlaces gives the last of them, and keeps every other writer of the chain waiting until its transaction ends.
	takeAuditPlaces = everyStepIn(dialects{`SELECT id, (` + countAudit.sqlite + `) + $1 FROM audit_log`,
		`UPDATE audit_log SET written = written + $1 RETURNING id, written`})
	selectLastLine = everyStep(`SELECT coalesce((SELECT line FROM audit ORDER BY seq DESC LIMIT 1), '')`)

	concludeCall = everyStepTogether(`INSERT INTO audit VALUES ($1, $2, coalesce((SELECT owner FROM journal WHERE request = $3), $4))`,
		`DELETE FROM journal WHERE request = $3`)
)

// auditLine waits for its place in the chain.
type auditLine struct {
	owner, request string
	write          func(log string, seq int64, previousHash string) []byte
}

// AppendAudit adds the line that write makes, and takes the request's intent out of the journal, as one.
// The line belongs to the intent's owner.
func (s *Store) AppendAudit(request string, write func(log string, seq int64, previousHash string) []byte) error {
	return s.chain.do(auditLine{s.owner, request, write}, func(batch []*queued[auditLine]) {
		var lines []auditLine
		for _, one := range batch {
			lines = append(lines, one.work)
		}
		err := s.notSaved(s.engine.transactStep(s, func(tx *sql.Tx) error { return s.appendLines(tx, lines...) }))
		for _, one := range batch {
			one.err = err
		}
	})
}

func (s *Store) appendLines(tx *sql.Tx, lines ...auditLine) error {
	var log string
	var end int64
	var last []byte
	err := tx.Stmt(s.prepared[takeAuditPlaces]).QueryRow(len(lines)).Scan(&log, &end)
	if err == nil {
		err = tx.Stmt(s.prepared[selectLastLine]).QueryRow().Scan(&last)
	}
	for i := 0; err == nil && i < len(lines); i++ {
		line, seq := lines[i], end-int64(len(lines)-1-i)
		last = line.write(log, seq, jsontext.String(jsontext.Get(last, "hash")))
		err = s.runPairWithin(tx, concludeCall, seq, string(last), line.request, line.owner)
	}
	return err
}
