package view

import "testing"

func TestOnlyNewsOfAChangeSharesAResultsBlock(t *testing.T) {
	result, news, whole := "Done.\n"+block([]string{"a"}), block([]string{changedHeading, "b"}), block([]string{"b"})
	for got, want := range map[string]string{
		Join(result, news):  "Done.\n" + block([]string{"a", changedHeading, "b"}),
		Join(result, whole): result + "\n" + whole,
		Join("Done.", news): "Done.\n" + news,
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
