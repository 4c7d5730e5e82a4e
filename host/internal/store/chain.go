package store

import (
	"database/sql"
	"sync"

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
	done           chan error
}

// auditQueue lets the lines that arrive during one commit share the next, since the chain takes one writer at a time.
type auditQueue struct {
	mu        sync.Mutex
	waiting   []*auditLine
	hasWriter bool
}

// add reports whether a writer must be started.
func (q *auditQueue) add(line *auditLine) (isFirst bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	isFirst, q.hasWriter, q.waiting = !q.hasWriter, true, append(q.waiting, line)
	return isFirst
}

// next gives all that wait. With none, the writer must end.
func (q *auditQueue) next() (lines []*auditLine) {
	q.mu.Lock()
	defer q.mu.Unlock()
	lines, q.waiting, q.hasWriter = q.waiting, nil, q.waiting != nil
	return lines
}

// AppendAudit adds the line that write makes, and takes the request's intent out of the journal, as one.
// The line belongs to the intent's owner.
func (s *Store) AppendAudit(request string, write func(log string, seq int64, previousHash string) []byte) error {
	own := &auditLine{owner: s.owner, request: request, write: write, done: make(chan error, 1)}
	if s.chain.add(own) {
		go s.storeWaitingLines()
	}
	return <-own.done
}

func (s *Store) storeWaitingLines() {
	for lines := s.chain.next(); lines != nil; lines = s.chain.next() {
		err := s.notSaved(s.transact(func(tx *sql.Tx) error { return s.appendLines(tx, lines) }))
		for _, line := range lines {
			line.done <- err
		}
	}
}

func (s *Store) appendLines(tx *sql.Tx, lines []*auditLine) error {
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
