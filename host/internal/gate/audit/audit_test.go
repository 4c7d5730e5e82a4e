package audit

import (
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/protocol"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Log {
	data, err := store.Open(dir)
	must(t, err)
	t.Cleanup(func() { data.Close() })
	return Open(data, "tester")
}

func fill(t *testing.T, log *Log, count int) {
	for i := range count {
		if err := log.Record(Event{Time: time.Now(), Request: fmt.Sprint(i), Record: "t1 <\u202e\u2028>", Outcome: Completed}); err != nil {
			t.Error(err)
		}
	}
}

func TestHostsShareOneChain(t *testing.T) {
	dir := t.TempDir()
	var hosts sync.WaitGroup
	for range 3 {
		log := open(t, dir)
		hosts.Go(func() { fill(t, log, 20) })
	}
	hosts.Wait()
	if last, err := open(t, dir).Verify(); err != nil || last.Seq != 60 || last.User != "tester" {
		t.Errorf("%+v, %v", last, err)
	}
}

func TestVerifyFindsAnEditOrAGap(t *testing.T) {
	for statement, want := range map[string]string{
		`UPDATE audit SET line = replace(line, 'completed', 'denied') WHERE seq = 2`: "event 2 does not match",
		`UPDATE audit SET line = json_set(line, '$.note', 'x') WHERE seq = 2`:        "event 2 does not match",
		`UPDATE audit SET line = 'x' WHERE seq = 3`:                                  "after event 2 is not an event",
		`DELETE FROM audit WHERE seq = 1`:                                            "event 2 stands where 1 belongs",
		`DELETE FROM audit WHERE seq = 3`:                                            "ends at event 2",
	} {
		dir := t.TempDir()
		log := open(t, dir)
		fill(t, log, 3)
		db, err := sql.Open("sqlite", filepath.Join(dir, "plingside.db"))
		must(t, err)
		_, err = db.Exec(statement)
		must(t, err)
		must(t, db.Close())
		if _, err := log.Verify(); !problem.Is(err, "audit_damaged") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", statement, err)
		}
		// Going on must not heal it.
		fill(t, log, 1)
		if _, err := log.Verify(); err == nil {
			t.Errorf("%s: healed", statement)
		}
	}
}

func TestAnAbandonedIntentIsEnteredOnceAsUnknown(t *testing.T) {
	dir := t.TempDir()
	host, other := open(t, dir), open(t, dir)
	release, err := host.Intend(Event{Request: "r", Capability: "toggle"})
	must(t, err)
	must(t, other.Recover())
	if last, _ := other.Verify(); last.Seq != 0 {
		t.Errorf("a running call was entered: %+v", last)
	}
	release()
	must(t, other.Recover())
	must(t, host.Recover())
	if last, err := other.Verify(); err != nil || last.Seq != 1 || last.Outcome != Unknown || last.Capability != "toggle" {
		t.Errorf("%+v, %v", last, err)
	}
}

func TestOnlyAnAcknowledgementCountsAsSent(t *testing.T) {
	failures := []string{"503", "<html>Sign in</html>"}
	received := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if len(failures) == 0 && r.URL.Path == "/otlp/v1/logs" && r.Header.Get("Authorization") == "Bearer k" {
			received += strings.Count(string(body), `"timeUnixNano"`)
			return
		}
		if failures[0] == "503" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, failures[0])
		failures = failures[1:]
	}))
	defer server.Close()
	p := policy.Files{}.Load(protocol.Object(`{"auditEndpoint":"` + server.URL + `/otlp","auditHeaders":["Authorization: Bearer k"]}`))
	log := open(t, t.TempDir())
	fill(t, log, batch+1)
	for attempt, want := range []int{0, 0, batch + 1, 0} {
		if sent, err := log.Forward(t.Context(), p); sent != want || problem.Is(err, "audit_unsent") != (attempt < 2) {
			t.Errorf("attempt %d sent %d: %v", attempt, sent, err)
		}
	}
	if received != batch+1 {
		t.Errorf("received %d", received)
	}
}

func TestARejectedEventIsReportedAndHoldsUpNoOther(t *testing.T) {
	for name, c := range map[string]struct {
		// status answers a request that holds the second of four events, or any if all is set.
		status, sent int
		all          bool
		problem      string
	}{
		"a partial success": {200, 3, false, "rejected 1 of the audit events 1 to 4: too old"},
		"bad data":          {400, 0, false, "rejected 4 of the audit events 1 to 4"},
		"too large":         {413, 3, false, "rejected 1 of the audit events 2 to 2"},
		"a lasting failure": {500, 3, false, "rejected 1 of the audit events 2 to 2"},
		"a wrong key":       {401, 0, true, "could not be sent"},
		"throttling":        {429, 0, false, "could not be sent"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); c.all || strings.Contains(string(body), `\"seq\":2,`) {
				w.WriteHeader(c.status)
				fmt.Fprint(w, `{"partialSuccess":{"rejectedLogRecords":"1","errorMessage":"too old"}}`)
			}
		}))
		t.Cleanup(server.Close)
		p := policy.Files{}.Load(protocol.Object(`{"auditEndpoint":"` + server.URL + `"}`))
		log := open(t, t.TempDir())
		fill(t, log, 4)
		sent, err := log.Forward(t.Context(), p)
		if sent != c.sent || !strings.Contains(fmt.Sprint(err), c.problem) {
			t.Errorf("%s: sent %d: %v", name, sent, err)
		}
		if unsent, _ := log.Unsent(p.AuditDestinations()[0]); (unsent == 4) != problem.Is(err, "audit_unsent") || unsent%4 != 0 {
			t.Errorf("%s: %d wait", name, unsent)
		}
	}
}
