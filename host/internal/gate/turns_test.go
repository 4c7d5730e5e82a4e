package gate

import (
	"testing"
	"testing/synctest"
)

func TestInvokesOnOnePageTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var all turns
		first, _ := all.take(t.Context(), "a", nil)
		if _, err := all.take(t.Context(), "b", nil); err != nil {
			t.Errorf("another page had to wait: %v", err)
		}
		second := make(chan error, 1)
		go func() {
			_, err := all.take(t.Context(), "a", nil)
			second <- err
		}()
		synctest.Wait()
		if len(second) > 0 {
			t.Fatal("the second did not wait")
		}
		first()
		if err := <-second; err != nil {
			t.Error(err)
		}
		if _, err := all.take(t.Context(), "a", nil); err == nil {
			t.Error("a third ran while the second never ended")
		}
	})
}
