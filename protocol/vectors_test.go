package protocol

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
)

// The same vectors run in TypeScript, in vectors.test.ts.
type vector struct {
	Name, Failure                           string
	Request, Read, Response, Params, Result json.RawMessage
}

func eachVector(t *testing.T, file string, check func(*testing.T, vector)) {
	text, err := os.ReadFile("vectors/" + file + ".json")
	var vectors []vector
	if err != nil || json.Unmarshal(text, &vectors) != nil || len(vectors) == 0 {
		t.Fatalf("no vectors in %s: %v", file, err)
	}
	for _, v := range vectors {
		t.Run(v.Name, func(t *testing.T) { check(t, v) })
	}
}

// survives checks that a type loses and invents nothing of a text.
func survives(t *testing.T, text []byte, into any) {
	t.Helper()
	if err := json.Unmarshal(text, into); err != nil {
		t.Fatal(err)
	}
	again, _ := json.Marshal(into)
	var want, got any
	if json.Unmarshal(text, &want) != nil || json.Unmarshal(again, &got) != nil || !reflect.DeepEqual(want, got) {
		t.Errorf("got %s, want %s", again, text)
	}
}

func TestSearches(t *testing.T) {
	text, err := os.ReadFile("vectors/searches.json")
	var vectors []struct {
		Query, Text string
		Matches     bool
	}
	if err := errors.Join(err, json.Unmarshal(text, &vectors)); err != nil {
		t.Fatal(err)
	}
	for _, vector := range vectors {
		if Matches(vector.Query, vector.Text) != vector.Matches {
			t.Errorf("%+v", vector)
		}
	}
}

func TestRequests(t *testing.T) {
	eachVector(t, "requests", func(t *testing.T, v vector) {
		var request SurfaceRequest
		survives(t, v.Request, &request)
		if v.Failure == "" && request.Method == Describe && request.Input != nil {
			decoder := json.NewDecoder(strings.NewReader(string(request.Input)))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&DescribeInput{}); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestAnnouncements(t *testing.T) {
	eachVector(t, "announcements", func(t *testing.T, v vector) {
		if v.Read != nil {
			survives(t, v.Read, &Announcement{})
		}
	})
}

func TestResponses(t *testing.T) {
	results := map[string]func() any{`"Snapshot"`: func() any { return &Snapshot{} }, `"InvokeResult"`: func() any { return &InvokeResult{} }}
	eachVector(t, "responses", func(t *testing.T, v vector) {
		var response SurfaceResponse
		survives(t, v.Response, &response)
		if v.Result != nil {
			survives(t, response.Result, results[string(v.Result)]())
		}
	})
}

func TestMessages(t *testing.T) {
	seen := map[string]bool{}
	eachVector(t, "messages", func(t *testing.T, v vector) {
		seen[v.Name] = true
		survives(t, v.Params, reflect.New(Signatures()[v.Name].Params).Interface())
		survives(t, v.Result, reflect.New(Signatures()[v.Name].Result).Interface())
	})
	for name := range Signatures() {
		if !seen[name] {
			t.Errorf("%s has no vector", name)
		}
	}
}
