package store

import (
	"strings"
	"testing"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/store/postgrestest"
)

func TestAnEmptyPostgreSQLDatabaseIsNotTakenForAGateways(t *testing.T) {
	t.Setenv(DatabaseVariable, strings.Replace(postgrestest.Start(t).URL, "@", ":hunter2@", 1))
	// The first attempt must make no tables for the second to find.
	for range 2 {
		if _, err := OpenExisting(""); !problem.Is(err, codeMissing) || !strings.Contains(err.Error(), "127.0.0.1") || strings.Contains(err.Error(), "hunter2") {
			t.Fatal(err)
		}
	}
	made, err := OpenShared("")
	if err != nil {
		t.Fatal(err)
	}
	defer made.Close()
	if err := made.Of("a").Spend(time.Now(), 1); err != nil {
		t.Fatal(err)
	}
	data, err := OpenExisting("")
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	for owner, want := range map[string]bool{"a": true, "b": false} {
		if holds, err := data.Of(owner).HoldsAny(); holds != want || err != nil {
			t.Error(owner, holds, err)
		}
	}
}
