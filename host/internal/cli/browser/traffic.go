package browser

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

const (
	// A long poll looks like a slow answer, so both get this long.
	answerPatience = 5 * time.Second
	// An answer that has begun and stays open may be a stream.
	bodyPatience = 2 * time.Second
	// A socket or an event stream may bring the first data in its first message.
	streamPatience = time.Second
	// A request that is made over and over is polling. Its first rounds may be pages of a list, or retries.
	awaitedRounds = 4
	// Only after these rounds are the page's timers awaited anew, since polling waits on a timer too.
	followedRounds = 2
)

var (
	awaitedTypes = []network.ResourceType{
		network.ResourceTypeDocument, network.ResourceTypeScript, network.ResourceTypeStylesheet,
		network.ResourceTypeFetch, network.ResourceTypeXHR, network.ResourceTypeEventSource,
	}
	digits = regexp.MustCompile(`\d+`)
)

// series is the requests that differ only in their values.
type series struct {
	began  time.Time
	rounds int
}

type request struct {
	series   *series
	round    int
	frame    cdp.FrameID
	loader   cdp.LoaderID
	answered bool
	// giveUp is when it stops being awaited.
	giveUp time.Time
}

// traffic follows the requests that may bring a page its first data.
type traffic struct {
	mu      sync.Mutex
	open    map[network.RequestID]*request
	series  map[string]*series
	current trafficState
}

type trafficState struct {
	// awaited and unanswered count the open requests: those still within their time, and those past it in silence.
	awaited, unanswered int
	// ended counts the requests that have ended.
	ended int
	// lastNews is when one ended that the page may follow up after a pause.
	lastNews time.Time
}

func newTraffic() *traffic {
	return &traffic{open: map[network.RequestID]*request{}, series: map[string]*series{}}
}

func (t *traffic) hear(event any, now time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		// A worker's script has no loader, and its end is told to the worker alone.
		if slices.Contains(awaitedTypes, event.Type) && event.LoaderID != "" {
			t.begin(event.RequestID, shapeOf(event.Request), &request{frame: event.FrameID, loader: event.LoaderID}, now)
		}
		if event.Type == network.ResourceTypeEventSource {
			t.shorten(event.RequestID, now.Add(streamPatience))
		}
	case *network.EventWebSocketCreated:
		t.begin(event.RequestID, shapeOf(&network.Request{URL: event.URL}), &request{}, now)
		t.shorten(event.RequestID, now.Add(streamPatience))
	case *network.EventResponseReceived:
		if event.Response.MimeType == "text/event-stream" {
			t.shorten(event.RequestID, now.Add(streamPatience))
		} else if event.Type == network.ResourceTypeFetch || event.Type == network.ResourceTypeXHR {
			t.shorten(event.RequestID, now.Add(bodyPatience))
		}
	case *network.EventLoadingFinished:
		t.end(event.RequestID, now)
	case *network.EventLoadingFailed:
		t.end(event.RequestID, now)
	case *network.EventWebSocketClosed:
		t.end(event.RequestID, now)
	case *page.EventFrameNavigated:
		t.abandon(event.Frame.ID, event.Frame.LoaderID)
	case *page.EventFrameDetached:
		t.abandon(event.FrameID, "")
	}
}

// shapeOf leaves out what changes from one poll to the next: the query's values, and numbers.
func shapeOf(sent *network.Request) string {
	shape := sent.URL
	if address, err := url.Parse(sent.URL); err == nil {
		shape = fmt.Sprint(address.Host, address.Path, slices.Sorted(maps.Keys(address.Query())))
	}
	for _, part := range sent.PostDataEntries {
		shape += string(part.Bytes)
	}
	return digits.ReplaceAllString(shape, "")
}

func (t *traffic) begin(id network.RequestID, shape string, begun *request, now time.Time) {
	if t.series[shape] == nil {
		t.series[shape] = &series{began: now}
	}
	begun.series = t.series[shape]
	begun.round, begun.giveUp = begun.series.rounds+1, now.Add(answerPatience)
	if begun.round <= awaitedRounds && now.Sub(begun.series.began) < answerPatience {
		t.open[id] = begun
	}
}

// shorten is for a request whose end may never come.
func (t *traffic) shorten(id network.RequestID, giveUp time.Time) {
	if open := t.open[id]; open != nil && !open.answered {
		open.answered, open.giveUp = true, giveUp
	}
}

func (t *traffic) end(id network.RequestID, now time.Time) {
	ended := t.open[id]
	if ended == nil {
		return
	}
	delete(t.open, id)
	ended.series.rounds = max(ended.series.rounds, ended.round)
	t.current.ended++
	if ended.round <= followedRounds {
		t.current.lastNews = now
	}
}

// abandon forgets the requests of a frame's earlier documents, whose end is never told.
func (t *traffic) abandon(frame cdp.FrameID, kept cdp.LoaderID) {
	maps.DeleteFunc(t.open, func(_ network.RequestID, open *request) bool { return open.frame == frame && open.loader != kept })
}

func (t *traffic) state(now time.Time) trafficState {
	t.mu.Lock()
	defer t.mu.Unlock()
	state := t.current
	for _, open := range t.open {
		if now.Before(open.giveUp) {
			state.awaited++
		} else if !open.answered {
			state.unanswered++
		}
	}
	return state
}
