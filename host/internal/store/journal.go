package store

import (
	"database/sql"
	"encoding/json"
	"errors"

	"plingside/host/internal/base/problem"
)

// Rows that were removed still count, so that the next event shows the gap.
const auditWritten = `coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'audit'), 0)`

var (
	insertIntent   = everyStep(`INSERT INTO journal VALUES (?, ?, ?)`)
	deleteIntent   = everyStep(`DELETE FROM journal WHERE request = ?`)
	insertAudit    = everyStep(`INSERT INTO audit VALUES (?, ?, coalesce((SELECT owner FROM journal WHERE request = ?), ?))`)
	selectAuditEnd = everyStep(`SELECT id, ` + auditWritten + ` + 1,
		coalesce((SELECT iif(json_valid(line), line ->> 'hash', '') FROM audit ORDER BY seq DESC LIMIT 1), '') FROM audit_log`)
)

// NoteIntent keeps a call in the journal until AppendAudit. Until release, or this process's end, it is not abandoned.
// It fails if the audit log would not take the call's line.
func (s *Store) NoteIntent(request string, intent []byte) (release func(), err error) {
	if err := s.tryAppend(intent); isDamage(err) || errors.Is(err, sql.ErrNoRows) {
		return nil, damaged(s.dir, err)
	} else if err != nil {
		return nil, problem.New("store_failed", "Check that the disk has room, and run `plingside doctor`.", "The audit log cannot be written: %v", err)
	}
	if release, err = s.lock("call-" + request); release == nil {
		return nil, s.notSaved(errors.Join(errors.New("the call cannot be journalled"), err))
	}
	if err := s.run(insertIntent, request, string(intent), s.owner); err != nil {
		release()
		return nil, err
	}
	return release, nil
}

// EachAbandonedIntent gives each intent that nobody holds any more to conclude, once, whoever owns it.
func (s *Store) EachAbandonedIntent(conclude func(intent []byte) error) error {
	requests, err := readAll[string](s, `SELECT json_quote(request) FROM journal ORDER BY rowid`)
	for _, request := range requests {
		release, lockErr := s.lock("call-" + request)
		if err = errors.Join(err, lockErr); release == nil {
			continue
		}
		// It may have been concluded since it was listed.
		var intent json.RawMessage
		if err = errors.Join(err, s.readJSON(s.db.QueryRow(`SELECT intent FROM journal WHERE request = ?`, request), &intent)); intent != nil {
			err = errors.Join(err, conclude(intent))
		}
		release()
	}
	return err
}

// AppendAudit adds the line that write makes, and takes the request's intent out of the journal, as one.
// The line belongs to the intent's owner.
func (s *Store) AppendAudit(request string, write func(log string, seq int64, previousHash string) []byte) error {
	return s.notSaved(s.transact(func(tx *sql.Tx) error {
		err := s.appendLine(tx, request, write)
		if err == nil {
			_, err = s.within(tx, deleteIntent).Exec(request)
		}
		return err
	}))
}

func (s *Store) appendLine(tx *sql.Tx, request string, write func(log string, seq int64, previousHash string) []byte) error {
	var log, previous string
	var seq int64
	err := s.within(tx, selectAuditEnd).QueryRow().Scan(&log, &seq, &previous)
	if err == nil {
		_, err = s.within(tx, insertAudit).Exec(seq, string(write(log, seq, previous)), request, s.owner)
	}
	return err
}

// tryAppend adds a line and takes it back, which writes nothing to the disk.
func (s *Store) tryAppend(line []byte) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	return s.appendLine(tx, "", func(string, int64, string) []byte { return line })
}

// AuditWritten counts the lines that were ever added.
func (s *Store) AuditWritten() (count int64, err error) {
	err = s.db.QueryRow(`SELECT ` + auditWritten).Scan(&count)
	return count, s.explain(err)
}

// AuditAfter gives the next lines, and the place of the last.
func (s *Store) AuditAfter(after int64, limit int) (lines [][]byte, last int64, err error) {
	type row struct {
		Seq  int64
		Line string
	}
	rows, err := readAll[row](s, `SELECT json_object('seq', seq, 'line', line) FROM audit WHERE seq > ? ORDER BY seq LIMIT ?`, after, limit)
	for _, one := range rows {
		lines, last = append(lines, []byte(one.Line)), one.Seq
	}
	return lines, last, err
}

// Forwarded gives the place of the last line that a destination acknowledged.
func (s *Store) Forwarded(destination string) (seq int64, err error) {
	err = s.readJSON(s.db.QueryRow(`SELECT seq FROM forwarded WHERE destination = ?`, destination), &seq)
	return seq, err
}

// SetForwarded moves it on, and never back.
func (s *Store) SetForwarded(destination string, seq int64) error {
	return s.exec(`INSERT INTO forwarded VALUES (?, ?) ON CONFLICT DO UPDATE SET seq = max(seq, excluded.seq)`, destination, seq)
}
