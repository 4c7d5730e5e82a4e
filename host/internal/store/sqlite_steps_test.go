package store

import (
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"plingside/protocol"
)

// inOneCommit has the calls wait, in this order, for a commit that is under way.
func inOneCommit(t *testing.T, s *Store, calls ...func() error) []error {
	file, errs, entered, mayEnd := s.engine.(sqliteFile), make([]error, len(calls)), make(chan struct{}), make(chan struct{})
	var all sync.WaitGroup
	all.Go(func() {
		_ = file.transactStep(s, func(*sql.Tx) error {
			close(entered)
			<-mayEnd
			return nil
		})
	})
	<-entered
	for i, call := range calls {
		all.Go(func() { errs[i] = call() })
		eventually(t, "the call waits", func() bool {
			file.steps.mu.Lock()
			defer file.steps.mu.Unlock()
			return len(file.steps.waiting) > i
		})
	}
	close(mayEnd)
	all.Wait()
	return errs
}

func TestAWriteThatFailsTakesNoOtherOfItsCommitWithIt(t *testing.T) {
	s, day := open(t, t.TempDir()), time.Unix(0, 0)
	must(t, s.exec(`CREATE TRIGGER full BEFORE INSERT ON entries WHEN new.conversation = 'bad' BEGIN SELECT raise(ABORT, 'full'); END`))
	spend := func() error { return s.Spend(day, 1) }
	save := func(id string) func() error { return func() error { return s.SaveEntry(id, protocol.Entry{Seq: 1}) } }
	audit := func() error {
		return s.AppendAudit("", func(_ string, seq int64, _ string) []byte { return fmt.Appendf(nil, "%d", seq) })
	}
	intend := func() error {
		release, err := s.NoteIntent("call", []byte("{}"))
		if err == nil {
			release()
		}
		return err
	}
	errs := inOneCommit(t, s, save("bad"), spend, audit, intend, save("bad"), save("good"), spend, save("bad"))
	for i, err := range errs {
		if (err != nil) != (i == 0 || i == 4 || i == 7) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
	spent, _ := s.Spent(day)
	ids, _ := s.ConversationIDs()
	lines, _, _ := s.AuditAfter(0, 10)
	written, _ := s.AuditWritten()
	intents, _ := readTexts(s, listIntents.sqlite)
	if got := fmt.Sprintf("%d %v %s %d %v", spent, ids, lines, written, intents); got != "2 [good] [1] 1 [call]" {
		t.Error(got)
	}
}

func TestAWriteThatFailsOnlyAtTheCommitFailsAlone(t *testing.T) {
	s, day := open(t, t.TempDir()), time.Unix(0, 0)
	orphan := func() error {
		return s.engine.transactStep(s, func(tx *sql.Tx) error {
			_, err := tx.Exec(`PRAGMA defer_foreign_keys = on; INSERT INTO entries VALUES ('nobody', 'none', 1, '', '')`)
			return err
		})
	}
	errs := inOneCommit(t, s, func() error { return s.Spend(day, 1) }, orphan)
	if errs[0] != nil || errs[1] == nil {
		t.Error(errors.Join(errs...))
	}
	must(t, s.Spend(day, 10))
	if spent, _ := s.Spent(day); spent != 11 {
		t.Error(spent)
	}
}

func TestWritesGoOnAfterOnePanics(t *testing.T) {
	s := open(t, t.TempDir())
	func() {
		defer func() { _ = recover() }()
		_ = s.AppendAudit("", func(string, int64, string) []byte { panic("oh") })
	}()
	must(t, s.AppendAudit("", func(string, int64, string) []byte { return []byte("{}") }))
	if written, _ := s.AuditWritten(); written != 1 {
		t.Error(written)
	}
}
