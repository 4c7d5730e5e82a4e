package server

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
)

// slowModel takes a minute of the test's own clock to read a prompt ahead.
type slowModel struct {
	warmer
	heard chan string
}

func (m *slowModel) Reply(ctx context.Context, request chat.Request, _ func(string)) (chat.Reply, error) {
	if request.MaxTokens != 1 {
		return chat.Reply{}, nil
	}
	select {
	case <-time.After(time.Minute):
		m.heard <- request.System
		return chat.Reply{}, problem.New("model_cut_short", "", "Cut short.")
	case <-ctx.Done():
		return chat.Reply{}, ctx.Err()
	}
}

func (m *slowModel) startWarming(ctx context.Context, system string) {
	go func() {
		_, _ = m.forWarming("m", m).Reply(ctx, chat.Request{System: system, MaxTokens: 1}, nil)
	}()
	synctest.Wait()
}

func TestWarmingIsNotRepeatedAndGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &slowModel{heard: make(chan string, 10)}
		task := func(system string) time.Duration {
			defer m.holdOff()()
			started := time.Now()
			m.startWarming(t.Context(), "during a task")
			_, _ = m.forTask(m).Reply(t.Context(), chat.Request{System: system}, nil)
			return time.Since(started)
		}
		for _, system := range []string{"left at once", "a", "a"} {
			m.startWarming(t.Context(), system)
		}
		time.Sleep(time.Hour)
		m.startWarming(t.Context(), "a")
		time.Sleep(time.Hour)

		m.startWarming(t.Context(), "b")
		m.startWarming(t.Context(), "b")
		if waited := task("b"); waited != time.Minute {
			t.Errorf("a task with the same start waited %v", waited)
		}
		m.startWarming(t.Context(), "c")
		m.startWarming(t.Context(), "c")
		if waited := task("other"); waited != 0 {
			t.Errorf("a task with another start waited %v", waited)
		}
		time.Sleep(time.Hour)
		close(m.heard)
		var heard []string
		for system := range m.heard {
			heard = append(heard, system)
		}
		if !slices.Equal(heard, []string{"a", "b"}) {
			t.Errorf("read to the end: %q", heard)
		}
	})
}
