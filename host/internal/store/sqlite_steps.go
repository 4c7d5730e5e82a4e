package store

import (
	"database/sql"
	"slices"
)

// transactStep shares a transaction between the tasks that wait, since handing the one connection from each to the
// next takes as long as their statements do. Work that fails takes no other with it.
func (f sqliteFile) transactStep(s *Store, work func(*sql.Tx) error) error {
	return f.steps.do(work, func(batch []*queued[func(*sql.Tx) error]) {
		for len(batch) > 0 {
			failed := -1
			err := s.transact(func(tx *sql.Tx) error {
				for i, one := range batch {
					if one.err = one.work(tx); one.err != nil {
						failed = i
						return one.err
					}
				}
				return nil
			})
			if failed < 0 {
				for _, one := range batch {
					one.err = err
				}
				return
			}
			batch = slices.Concat(batch[:failed], batch[failed+1:])
		}
	})
}

var (
	startRehearsal = everyStepIn(dialects{sqlite: `SAVEPOINT rehearsal`})
	undoRehearsal  = everyStepIn(dialects{sqlite: `ROLLBACK TO rehearsal; RELEASE rehearsal`})
)

func (f sqliteFile) addIntent(s *Store, request, intent string) error {
	return f.transactStep(s, func(tx *sql.Tx) error {
		err := s.runWithin(tx, startRehearsal)
		if err == nil {
			err = s.appendLines(tx, auditLine{write: func(string, int64, string) []byte { return []byte("{}") }})
		}
		if err == nil {
			err = s.runWithin(tx, undoRehearsal)
		}
		if err == nil {
			err = s.runWithin(tx, insertIntent, request, intent, s.owner)
		}
		return err
	})
}
