package agent

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

func (c *clinic) addReports(count int) {
	for n := 1; n <= count; n++ {
		c.capabilities = append(c.capabilities, protocol.Capability{ID: fmt.Sprint("run", n), Description: fmt.Sprint("Run report ", n)})
	}
}

func offers(request chat.Request, name string) bool {
	return slices.ContainsFunc(request.Tools, func(tool chat.Tool) bool { return tool.Name == name })
}

func TestOfHundredsOfActionsThoseThatFitAreOfferedAndTheRestFound(t *testing.T) {
	c := newClinic(false, calling("run300", `{}`), calling(view.FindTool, `{"query":"report 444"}`), calling("run444", `{}`))
	c.addReports(447)
	c.ask(t, "Run report 300")
	first, found := c.requests[0], c.requests[2]
	last := first.Tools[len(first.Tools)-1]
	if !offers(first, "run300") || offers(first, "run444") || !strings.HasPrefix(last.Description, fmt.Sprint(450-(len(first.Tools)-1), " more")) {
		t.Errorf("%d tools, the last %+v", len(first.Tools), last)
	}
	if !offers(found, "run444") || !offers(found, "run300") || len(c.calls) != 2 || c.calls[1].Capability != "run444" {
		t.Errorf("%+v after %s", c.calls, found.Messages[len(found.Messages)-1].Text)
	}
	if !reflect.DeepEqual(first.Tools, c.requests[1].Tools) || !reflect.DeepEqual(found.Tools, c.requests[3].Tools) {
		t.Error("the tools changed unasked")
	}
}

func TestAnActionThatAppearsIsOfferedAndAPagesOwnNameIsKept(t *testing.T) {
	c := newClinic(false)
	c.addReports(200)
	c.capabilities = append(c.capabilities, protocol.Capability{ID: view.FindTool})
	c.script = func(turn int) chat.Message {
		c.capabilities = append(c.capabilities, protocol.Capability{ID: fmt.Sprint("confirm", turn)})
		return []chat.Message{calling(view.FindTool, `{}`), {Text: "Done."}}[turn]
	}
	if c.ask(t, "Run a report"); !offers(c.requests[1], "confirm0") || !offers(c.requests[1], view.FindTool+"_2") || len(c.calls) != 1 {
		t.Errorf("%+v after %+v", c.requests[1].Tools, c.calls)
	}
}

// narrow is a server whose context is smaller than the agent was told.
type narrow struct {
	chat.Model
	window, stated, refused int
}

func (n *narrow) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	if estimate(request) > n.window {
		n.refused++
		return chat.Reply{}, fmt.Errorf("refused: %w", &chat.Overflow{Window: n.stated})
	}
	return n.Model.Reply(ctx, request, onText)
}

func TestAnOverflowIsCompactedAndItsBudgetRemembered(t *testing.T) {
	for _, stated := range []int{0, 1500, 90_000} {
		c := newClinic(false)
		c.addReports(100)
		server := &narrow{Model: c, window: 100_000, stated: stated}
		c.model = chat.Opened{Model: server, ContextTokens: 100_000}
		long := strings.Repeat("Some earlier talk. ", 30)
		for range 30 {
			c.ask(t, long)
		}
		server.window = 1500
		c.will(calling("run77", `{}`))
		c.ask(t, "Run report 77")
		if !offers(c.requests[0], "run77") || !offers(c.requests[0], view.FindTool) || len(c.calls) != 1 {
			t.Errorf("stated %d: %+v", stated, c.requests[0].Tools)
		}
		if err := c.agent().Run(t.Context(), strings.Repeat(long, 20)); !problem.Is(err, "model_context") {
			t.Errorf("stated %d: %v", stated, err)
		}
		server.refused = 0
		if c.ask(t, "Thank you"); server.refused > 0 {
			t.Errorf("stated %d: refused %d times more", stated, server.refused)
		}
	}
}

func TestWarmingSendsTheFirstRequestsStartAndNoRecord(t *testing.T) {
	c := newClinic(false)
	if err := (&Agent{Pages: c, Model: chat.Opened{Model: c}}).Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	c.ask(t, "Hello")
	warm, first := c.requests[0], c.requests[1]
	if warm.System != first.System || !reflect.DeepEqual(warm.Tools, first.Tools) || warm.MaxTokens != 1 || strings.Contains(fmt.Sprint(warm.Messages), "Okafor") {
		t.Errorf("%+v", warm)
	}
}

func TestWarmingAGuidedModelNeedsNoConversation(t *testing.T) {
	c := newClinic(true)
	c.script = func(int) chat.Message { return chat.Message{Text: `"yes"`} }
	if err := (&Agent{Pages: c, Model: chat.Opened{Model: c, Guided: true}}).Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	if last := c.requests[len(c.requests)-1]; last.Schema == nil {
		t.Errorf("it did not ask which action is the search: %+v", last)
	}
}
