package browser

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

var start = time.Now()

func sent(id string, kind network.ResourceType, address string) any {
	return &network.EventRequestWillBeSent{RequestID: network.RequestID(id), Type: kind, FrameID: "top", LoaderID: "first", Request: &network.Request{URL: address}}
}

func TestHowLongARequestIsAwaited(t *testing.T) {
	fetch := sent("1", network.ResourceTypeFetch, "http://site/rows")
	answer := func(mime string) any {
		return &network.EventResponseReceived{RequestID: "1", Type: network.ResourceTypeFetch, Response: &network.Response{MimeType: mime}}
	}
	for name, c := range map[string]struct {
		events     []any
		awaited    time.Duration
		unanswered int
	}{
		"a long poll":         {[]any{fetch}, answerPatience, 1},
		"a body that goes on": {[]any{fetch, answer("application/json")}, bodyPatience, 0},
		"a fetched stream":    {[]any{fetch, answer("text/event-stream")}, streamPatience, 0},
		"an event source":     {[]any{sent("1", network.ResourceTypeEventSource, "http://site/live")}, streamPatience, 0},
		"a socket":            {[]any{&network.EventWebSocketCreated{RequestID: "1", URL: "ws://site"}}, streamPatience, 0},
		"an image":            {[]any{sent("1", network.ResourceTypeImage, "http://site/logo")}, 0, 0},
		"a failure":           {[]any{fetch, &network.EventLoadingFailed{RequestID: "1"}}, 0, 0},
		"an earlier page's":   {[]any{fetch, &page.EventFrameNavigated{Frame: &cdp.Frame{ID: "top", LoaderID: "second"}}}, 0, 0},
	} {
		traffic := newTraffic()
		for _, event := range c.events {
			traffic.hear(event, start)
		}
		if c.awaited > 0 && traffic.state(start.Add(c.awaited-time.Millisecond)).awaited != 1 {
			t.Errorf("%s is not awaited for %s", name, c.awaited)
		}
		if state := traffic.state(start.Add(c.awaited)); state.awaited != 0 || state.unanswered != c.unanswered {
			t.Errorf("%s after %s: %+v", name, c.awaited, state)
		}
	}
}

func TestPollingIsAwaitedOnlyForItsFirstRounds(t *testing.T) {
	for pause, want := range map[time.Duration]int{100 * time.Millisecond: awaitedRounds, 3 * time.Second: 2} {
		traffic, awaited := newTraffic(), 0
		for round := range 10 {
			now, id := start.Add(time.Duration(round)*pause), string(rune('a'+round))
			traffic.hear(sent(id, network.ResourceTypeXHR, fmt.Sprintf("http://site/news/%d?nonce=%s", round, id)), now)
			awaited += traffic.state(now).awaited
			traffic.hear(&network.EventLoadingFinished{RequestID: network.RequestID(id)}, now)
		}
		if awaited != want {
			t.Errorf("a poll every %s was awaited %d times, not %d", pause, awaited, want)
		}
	}
}
