package store

import (
	"cmp"
	"encoding/json"
	"errors"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

var (
	// Rows that were removed still count, so that the next event shows the gap.
	countAudit = dialects{`SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'audit'), 0)`, `SELECT written FROM audit_log`}

	insertIntent = everyStep(`INSERT INTO journal VALUES ($1, $2, $3)`)

	listIntents = dialects{`SELECT request FROM journal ORDER BY rowid`, `SELECT request FROM journal ORDER BY place`}
)

// NoteIntent keeps a call in the journal until AppendAudit. Until release, or this process's end, it is not abandoned.
// It fails if the audit log would not take the call's line.
func (s *Store) NoteIntent(request string, intent []byte) (release func(), err error) {
	if release, err = s.engine.lock("call-" + request); release == nil {
		return nil, s.notSaved(cmp.Or(err, errors.New("the call is in the journal already")))
	}
	if err = s.engine.addIntent(s, request, string(intent)); err == nil {
		return release, nil
	}
	release()
	if err := s.explain(err); problem.From(err).Code != string(protocol.CodeInternal) {
		return nil, err
	}
	return nil, problem.New("store_failed", "Check that the disk has room, and run `plingside doctor`.", "The audit log cannot be written: %v", err)
}

// EachAbandonedIntent gives each intent that nobody holds any more to conclude, once, whoever owns it.
func (s *Store) EachAbandonedIntent(conclude func(intent []byte) error) error {
	requests, err := readTexts(s, s.spell(listIntents))
	for _, request := range requests {
		release, lockErr := s.engine.lock("call-" + request)
		if err = errors.Join(err, lockErr); release == nil {
			continue
		}
		// It may have been concluded since it was listed.
		var intent json.RawMessage
		if err = errors.Join(err, s.readJSON(s.row(`SELECT intent FROM journal WHERE request = $1`, request), &intent)); intent != nil {
			err = errors.Join(err, conclude(intent))
		}
		release()
	}
	return err
}

// AuditWritten counts the lines that were ever added.
func (s *Store) AuditWritten() (count int64, err error) {
	err = s.row(s.spell(countAudit)).Scan(&count)
	return count, s.explain(err)
}

// AuditAfter gives the next lines, and the place of the last.
func (s *Store) AuditAfter(after int64, limit int) (lines [][]byte, last int64, err error) {
	type row struct {
		Seq  int64
		Line string
	}
	rows, err := scanAll(s, func(from scanner, to *row) error { return from.Scan(&to.Seq, &to.Line) },
		`SELECT seq, line FROM audit WHERE seq > $1 ORDER BY seq LIMIT $2`, after, limit)
	for _, one := range rows {
		lines, last = append(lines, []byte(one.Line)), one.Seq
	}
	return lines, last, err
}

// AuditLines gives the owner's own lines.
func (s *Store) AuditLines() ([]json.RawMessage, error) {
	return readAll[json.RawMessage](s, `SELECT line FROM audit WHERE owner = $1 ORDER BY seq`, s.owner)
}

// Forwarded gives the place of the last line that a destination acknowledged.
func (s *Store) Forwarded(destination string) (seq int64, err error) {
	err = s.readJSON(s.row(`SELECT seq FROM forwarded WHERE destination = $1`, destination), &seq)
	return seq, err
}

// SetForwarded moves it on, and never back.
func (s *Store) SetForwarded(destination string, seq int64) error {
	return s.exec(`INSERT INTO forwarded VALUES ($1, $2) ON CONFLICT (destination) DO UPDATE SET seq = excluded.seq WHERE forwarded.seq < excluded.seq`, destination, seq)
}
