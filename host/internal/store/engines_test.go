package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/store/postgrestest"
	"plingside/protocol"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}

func openAt(t *testing.T, address string) *Store {
	s, err := openPostgres(address, false)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

// Each case gets an empty database, which it may open as several processes would.
var cases = map[string]func(t *testing.T, open func() *Store){
	"hosts that start together lose no write": func(t *testing.T, open func() *Store) {
		var hosts sync.WaitGroup
		for host := range 4 {
			hosts.Go(func() {
				s := open()
				for i := range 25 {
					must(t, s.ChangePermissions(func(all *protocol.Permissions) { all.Sites = append(all.Sites, protocol.Site{}) }))
					must(t, s.Spend(time.Unix(0, 0), 3))
					must(t, s.AppendAudit(fmt.Sprint(host, i), func(_ string, seq int64, previous string) []byte {
						return fmt.Appendf(nil, `{"previous":%q,"hash":"%d"}`, previous, seq)
					}))
				}
			})
		}
		hosts.Wait()
		s := open()
		all, _ := s.Permissions()
		spent, _ := s.Spent(time.Unix(60, 0))
		lines, last, _ := s.AuditAfter(1, 500)
		if written, _ := s.AuditWritten(); len(all.Sites) != 100 || spent != 300 || written != 100 || last != 100 {
			t.Errorf("%d sites, %d tokens, %d lines to %d", len(all.Sites), spent, written, last)
		}
		for i, line := range lines {
			if want := fmt.Sprintf(`{"previous":"%d","hash":"%d"}`, i+1, i+2); string(line) != want {
				t.Fatalf("%s is not %s", line, want)
			}
		}
	},

	"lines that arrive together are chained in turn, and each takes its own intent": func(t *testing.T, open func() *Store) {
		s := open()
		var calls sync.WaitGroup
		for i := range 40 {
			calls.Go(func() {
				release, err := s.Of(fmt.Sprint("visitor", i)).NoteIntent(fmt.Sprint(i), []byte(`{}`))
				if must(t, err); err == nil {
					defer release()
				}
				must(t, s.AppendAudit(fmt.Sprint(i), func(_ string, seq int64, previous string) []byte {
					return fmt.Appendf(nil, `{"previous":%q,"hash":"%d","of":%d}`, previous, seq, i)
				}))
			})
		}
		calls.Wait()
		lines, last, _ := s.AuditAfter(1, 500)
		if written, _ := s.AuditWritten(); written != 40 || last != 40 || len(lines) != 39 {
			t.Fatalf("%d lines written, %d read to %d", written, len(lines), last)
		}
		for i, line := range lines {
			if want := fmt.Sprintf(`{"previous":"%d","hash":"%d",`, i+1, i+2); !strings.HasPrefix(string(line), want) {
				t.Fatalf("%s does not begin %s", line, want)
			}
		}
		if own, _ := s.Of("visitor7").AuditLines(); len(own) != 1 || !strings.HasSuffix(string(own[0]), `"of":7}`) {
			t.Errorf("a visitor has the lines %s", own)
		}
		must(t, s.EachAbandonedIntent(func([]byte) error { return errors.New("an intent is left") }))
	},

	"no intent is taken while the audit log takes no line": func(t *testing.T, open func() *Store) {
		s := open()
		for _, change := range [][2]string{
			{`ALTER TABLE audit RENAME TO gone`, `ALTER TABLE gone RENAME TO audit`},
			{`DELETE FROM audit_log`, s.spell(dialects{`INSERT INTO audit_log VALUES ('a')`, `INSERT INTO audit_log VALUES ('a', 0)`})},
		} {
			must(t, s.exec(change[0]))
			if _, err := s.NoteIntent("refused", []byte(`{}`)); err == nil {
				t.Fatalf("an intent was taken after %s", change[0])
			}
			must(t, s.exec(change[1]))
			release, err := s.NoteIntent(fmt.Sprint(len(change[1])), []byte(`{}`))
			if lines, _, _ := s.AuditAfter(-1<<40, 1); err != nil || len(lines) != 0 {
				t.Fatalf("the log has %s: %v", lines, err)
			}
			release()
		}
	},

	"tokens count for their owner and for the group": func(t *testing.T, open func() *Store) {
		s, day := open(), time.Unix(0, 0)
		for _, owner := range []string{"a", "b", "a"} {
			must(t, s.Of(owner).SpendWith("all", day, 5))
		}
		for owner, want := range map[string]int{"a": 10, "b": 5, "c": 0} {
			if own, all, err := s.Of(owner).SpentWith("all", day); own != want || all != 15 || err != nil {
				t.Errorf("%s has spent %d of %d: %v", owner, own, all, err)
			}
		}
	},

	"a search needs every word, in any case and script": func(t *testing.T, open func() *Store) {
		s := open()
		for i, text := range []string{"Order ÉCLAIRS", "100% done", "买牛奶 \x00 \xff"} {
			must(t, s.SaveEntry(fmt.Sprint(i), protocol.Entry{Seq: 1, At: int64(i), Text: text}))
		}
		for query, want := range map[string][]string{"": {"2", "1", "0"}, "éclairs order": {"0"}, "%": {"1"}, "牛奶\x00": {"2"}, `" OR 1`: nil} {
			found, err := s.Conversations(protocol.SearchParams{Query: query, Offset: -1})
			if err != nil || !slices.EqualFunc(found, want, func(info protocol.ConversationInfo, id string) bool { return info.ID == id }) {
				t.Errorf("%q: %+v, %v", query, found, err)
			}
		}
	},

	"a conversation is kept whole, for its owner alone": func(t *testing.T, open func() *Store) {
		s, other := open().Of("a"), open().Of("b")
		must(t, s.SaveEntry("c", protocol.Entry{Seq: 1, At: 5, Text: strings.Repeat("长", 200)}))
		must(t, s.SaveEntry("c", protocol.Entry{Seq: 2, At: 9, Kind: protocol.EntryJob, Job: &protocol.Job{}}))
		must(t, s.SaveEntry("c", protocol.Entry{Seq: 2, At: 7, Kind: protocol.EntryJob, Job: &protocol.Job{Total: 3}}))
		must(t, s.SaveEntry("c", protocol.Entry{Seq: 3, Kind: protocol.EntryStep, Step: &protocol.Step{Intent: protocol.Intent{Input: protocol.Object(`{"kind":"job"}`)}}}))
		must(t, s.SaveOrigins("c", []string{"https://a.example"}))
		must(t, s.SaveMemory("c", "m"))
		must(t, s.SaveJob("c", 2, "first"))
		must(t, s.SaveJob("c", 2, "second"))
		must(t, other.DeleteConversation("c"))
		held := func(s *Store) string {
			var memory, job string
			whole, err := s.Conversation("c")
			must(t, err)
			must(t, s.Memory("c", &memory))
			must(t, s.Job("c", 2, &job))
			return fmt.Sprintln(len(whole.Entries), len([]rune(whole.Title)), whole.UpdatedAt, whole.Origins, memory, job)
		}
		if got := held(s); got != "3 120 9 [https://a.example] m second\n" {
			t.Error(got)
		}
		if listed, _ := s.Conversations(protocol.SearchParams{}); listed[0].Job.Total != 3 {
			t.Errorf("%+v", listed[0].Job)
		}
		nothing := held(other)
		must(t, s.DeleteConversation("c"))
		if nothing != "0 0 0 []  \n" || held(s) != nothing {
			t.Error(nothing, held(s))
		}
	},

	"only what is older expires": func(t *testing.T, open func() *Store) {
		local, now := open(), time.Now()
		visitor, oldest := local.Of("v"), now.Add(-48*time.Hour)
		for _, s := range []*Store{local, visitor} {
			for id, at := range map[string]time.Time{"old": oldest.Add(-48 * time.Hour), "new": oldest} {
				must(t, s.SaveEntry(id, protocol.Entry{Seq: 1, At: at.UnixMilli()}))
				must(t, s.Spend(at, 1))
			}
		}
		left := func(s *Store) string {
			ids, _ := s.ConversationIDs()
			usage, _ := s.Usage()
			return fmt.Sprint(ids, len(usage))
		}
		must(t, local.ExpireVisitors(oldest))
		if left(local) != "[old new] 2" || left(visitor) != "[new] 1" {
			t.Error(left(local), left(visitor))
		}
		must(t, local.DeleteConversationsBefore(oldest))
		must(t, visitor.ForgetUsage())
		if left(local) != "[new] 2" || left(visitor) != "[new] 0" {
			t.Error(left(local), left(visitor))
		}
	},

	"requests are counted by the minute, across processes": func(t *testing.T, open func() *Store) {
		var counts []int
		for _, second := range []int64{60, 61, 119, 120} {
			count, err := open().Of("v").CountRequest(time.Unix(second, 0))
			must(t, err)
			counts = append(counts, count)
		}
		if !slices.Equal(counts, []int{1, 2, 3, 1}) {
			t.Error(counts)
		}
	},

	"a lock has one holder": func(t *testing.T, open func() *Store) {
		first, second := open(), open()
		unlock, err := first.Lock("x")
		must(t, err)
		for _, s := range []*Store{first, second} {
			if again, err := s.Lock("x"); again != nil || err != nil {
				t.Fatal("taken twice", err)
			}
		}
		anothers, _ := second.Of("v").Lock("x")
		anothers()
		unlock()
		next, _ := second.Lock("x")
		next()
	},

	"an intent is concluded once it is abandoned, and keeps its owner": func(t *testing.T, open func() *Store) {
		s, other := open().Of("v"), open()
		release, err := s.NoteIntent("r", []byte(`{"a":1}`))
		must(t, err)
		conclude := func() {
			must(t, other.EachAbandonedIntent(func(intent []byte) error {
				return other.AppendAudit("r", func(string, int64, string) []byte { return intent })
			}))
		}
		conclude()
		early, _ := s.AuditLines()
		release()
		conclude()
		conclude()
		if lines, _ := s.AuditLines(); len(early) > 0 || fmt.Sprintf("%s", lines) != `[{"a":1}]` {
			t.Errorf("%s, then %s", early, lines)
		}
	},

	"what was forwarded never moves back": func(t *testing.T, open func() *Store) {
		s := open()
		for _, seq := range []int64{5, 9, 7} {
			must(t, s.SetForwarded("d", seq))
		}
		if seq, err := s.Forwarded("d"); seq != 9 {
			t.Error(seq, err)
		}
	},

	"a listener is reached in its own process, until it closes": func(t *testing.T, open func() *Store) {
		s := open()
		echoes(t, s, s)
	},
}

func echoes(t *testing.T, listening, dialling *Store) {
	listener, err := listening.Listen("tab")
	must(t, err)
	if _, err := dialling.Listen("tab"); err == nil {
		t.Error("a name has two listeners")
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		conn, _ := listener.Accept()
		_, _ = io.Copy(conn, conn)
	}()
	conn, err := dialling.Dial("tab")
	must(t, err)
	sent := bytes.Repeat([]byte("same \x00 again"), 20_000)
	go func() { _, _ = conn.Write(sent) }()
	got := make([]byte, len(sent))
	if _, err := io.ReadFull(conn, got); err != nil || !bytes.Equal(got, sent) {
		t.Error("the echo differs", err)
	}
	must(t, conn.Close())
	<-ended
	must(t, listener.Close())
	if conn, err := dialling.Dial("tab"); conn != nil || err != nil {
		t.Error("a closed listener was reached", err)
	}
}

func TestSQLite(t *testing.T) {
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			test(t, func() *Store { return open(t, dir) })
		})
	}
}

func TestPostgreSQL(t *testing.T) {
	server := postgrestest.Start(t)
	admin, schemas := openAt(t, server.URL), 0
	run := func(name string, test func(*testing.T, func() *Store)) {
		schemas++
		must(t, admin.exec(fmt.Sprint("CREATE SCHEMA s", schemas)))
		t.Run(name, func(t *testing.T) {
			test(t, func() *Store { return openAt(t, fmt.Sprint(server.URL, "&search_path=s", schemas)) })
		})
	}
	for name, test := range cases {
		run(name, test)
	}
	run("a listener is reached from another replica", func(t *testing.T, open func() *Store) { echoes(t, open(), open()) })
	run("a replica's locks end with it", func(t *testing.T, open func() *Store) {
		first, second := open(), open()
		_, err := first.Lock("x")
		must(t, err)
		must(t, first.Close())
		eventually(t, "the lock is free", func() bool { unlock, _ := second.Lock("x"); return unlock != nil })
	})

	t.Run("a crash is named, ends what was held, and is recovered from", func(t *testing.T) {
		held := admin.Held()
		listener, err := admin.Listen("tab")
		must(t, err)
		server.Crash()
		<-held.Done()
		if _, err := listener.Accept(); err == nil {
			t.Error("a listener outlived its lock")
		}
		if _, err := admin.NoteIntent("r", []byte(`{}`)); !problem.Is(err, protocol.CodeStoreDown) {
			t.Error(err)
		}
		server.Resume()
		eventually(t, "an intent is taken", func() bool { _, err := admin.NoteIntent("r", []byte(`{}`)); return err == nil })
	})
	t.Run("a later release's schema is named", func(t *testing.T) {
		must(t, admin.exec(`INSERT INTO plingside_schema VALUES (99)`))
		if _, err := openPostgres(server.URL, false); !problem.Is(err, "store_newer") {
			t.Error(err)
		}
	})
}

func TestABadAddressIsNotQuoted(t *testing.T) {
	if _, err := openPostgres("postgres://u:hunter2@127.0.0.1:port/d", false); !problem.Is(err, problem.Usage) || strings.Contains(err.Error(), "hunter2") {
		t.Error(err)
	}
}
