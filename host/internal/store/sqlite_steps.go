package store

import "database/sql"

// transactStep shares a transaction between the tasks that wait, since handing the one connection from each to the
// next takes as long as their statements do. Work that fails takes no other with it.
func (f sqliteFile) transactStep(s *Store, work func(*sql.Tx) error) error {
	return f.steps.do(work, s.commitSteps)
}

func (s *Store) commitSteps(batch []*queued[func(*sql.Tx) error]) {
	hasBegun := false
	err := s.transact(func(tx *sql.Tx) error {
		hasBegun = true
		for _, one := range batch {
			if err := one.work(tx); err != nil {
				return err
			}
		}
		return nil
	})
	for i, one := range batch {
		// A full disk shows only at the commit, so each is tried alone.
		if one.err = err; err != nil && hasBegun && len(batch) > 1 {
			s.commitSteps(batch[i : i+1])
		}
	}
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
