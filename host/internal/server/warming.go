package server

import (
	"context"
	"slices"
	"sync"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/agent"
	"plingside/host/internal/task/workspace"
	"plingside/protocol"
)

// warmModel answers when the warming has ended. Its failure is left for the first task to meet and explain.
func (s *session) warmModel(ctx context.Context, params protocol.WarmParams) error {
	if !s.user.models.IsLocal() || !s.host.warmer.isIdle() {
		return nil
	}
	// With no conversation, nobody is asked, and only allowed sites are read.
	tabs := workspace.New(s.gate.Open(protocol.CallerAgent, nil), s.pages, func() []protocol.Page { return s.pages.InTabs(params.Tabs) })
	// Opening a model may start its server, which only a page that can be used is worth.
	if pages, _ := tabs.Observe(ctx); len(pages) == 0 {
		return nil
	}
	name := string(jsontext.Of(s.user.models.Status().Model))
	model, err := s.user.models.Open(ctx)
	if err == nil && model.Local {
		model.Model = s.host.warmer.forWarming(name, model.Model)
		err = (&agent.Agent{Pages: tabs, Model: model}).Warm(ctx)
	}
	if err != nil {
		s.host.log.WithField("code", problem.From(err).Code).Debug("the model was not warmed")
	}
	return nil
}

// warmer lets the model read one prompt ahead at a time, and none in the way of a task. Its zero value is ready for use.
type warmer struct {
	mu    sync.Mutex
	tasks int
	// latest numbers the last warming, which alone may send.
	latest  int
	reading *reading
	// cached holds what the model is taken to hold still.
	cached []prompt
}

// reading is a warming's request on its way.
type reading struct {
	prompt
	cancel func()
	ended  chan struct{}
}

// prompt is a request to a model: the start that it may share with a task's, and the rest.
type prompt struct{ model, start, rest string }

func startOf(request chat.Request) string {
	return string(jsontext.Of([]any{request.System, request.Tools}))
}

type modelFunc func(context.Context, chat.Request, func(string)) (chat.Reply, error)

func (f modelFunc) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	return f(ctx, request, onText)
}

func (w *warmer) isIdle() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tasks == 0
}

// holdOff keeps new warmings away until done is called.
func (w *warmer) holdOff() (done func()) {
	count := func(change int) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.tasks += change
	}
	count(1)
	return func() { count(-1) }
}

// forWarming gives the model for one warming, which takes the place of any before it and skips what is cached.
func (w *warmer) forWarming(name string, model chat.Model) chat.Model {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.latest++
	number := w.latest
	var own []prompt
	return modelFunc(func(ctx context.Context, request chat.Request, onText func(string)) (reply chat.Reply, err error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		this := &reading{prompt{name, startOf(request), string(jsontext.Of(request.Messages))}, cancel, make(chan struct{})}
		defer close(this.ended)
		w.mu.Lock()
		defer w.mu.Unlock()
		mayGo := func() bool { return w.tasks == 0 && w.latest == number }
		if mayGo() {
			w.clearWay(ctx, this.start)
		}
		if !mayGo() {
			return reply, context.Canceled
		}
		if own = append(own, this.prompt); slices.Contains(w.cached, this.prompt) {
			return reply, nil
		}
		w.reading, w.cached = this, nil
		w.unlocked(func() { reply, err = model.Reply(ctx, request, onText) })
		// With a limit of one token, a reply that is cut short is the one that was asked for.
		if err == nil || problem.Is(err, "model_cut_short") {
			w.cached, err = slices.Clone(own), nil
		}
		return reply, err
	})
}

// forTask gives the model for a task, whose requests clear their way first.
func (w *warmer) forTask(model chat.Model) chat.Model {
	return modelFunc(func(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
		w.mu.Lock()
		if w.reading != nil || len(w.cached) > 0 {
			start := startOf(request)
			w.clearWay(ctx, start)
			w.cached = slices.DeleteFunc(w.cached, func(held prompt) bool { return held.start != start })
		}
		w.mu.Unlock()
		return model.Reply(ctx, request, onText)
	})
}

// clearWay cancels the reading under way or, if it has the same start, waits for it: the server would read that
// twice. The caller holds the lock.
func (w *warmer) clearWay(ctx context.Context, start string) {
	other := w.reading
	if other == nil {
		return
	}
	if other.start != start {
		other.cancel()
	}
	w.unlocked(func() {
		select {
		case <-other.ended:
		case <-ctx.Done():
		}
	})
}

func (w *warmer) unlocked(wait func()) {
	w.mu.Unlock()
	defer w.mu.Lock()
	wait()
}
