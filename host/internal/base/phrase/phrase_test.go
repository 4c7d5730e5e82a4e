package phrase

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestValuesStayApartFromTheWords(t *testing.T) {
	inner := Errorf("line %d is %.3q", 7, "{0} and more")
	err := Errorf("100%% of %s: %w, then %v", "rows.csv", inner, io.EOF)
	want := `{"code":"100% of {0}: {1}, then {2}","values":[{"text":"rows.csv"},` +
		`{"code":"line {0} is {1}","values":[{"text":"7"},{"text":"\"{0}\""}]},{"code":"EOF"}]}`
	if got, _ := json.Marshal(Of(err)); string(got) != want || !errors.Is(err, inner) || err.Error() != `100% of rows.csv: line 7 is "{0}", then EOF` {
		t.Errorf("%v\n%s", err, got)
	}
	if Of(errors.Join(err, nil)) == nil || Of(fmt.Errorf("more words: %w", err)) != nil || Of(Errorf("No values.")) != nil {
		t.Error("a phrase must say just what its error says")
	}
}
