package browser

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const (
	dataTimeout = 10 * time.Second
	// How long after its loading, or an answer, a page's timers and rendering are awaited.
	followUp = 1200 * time.Millisecond
	look     = 50 * time.Millisecond
	watcher  = `window[Symbol.for("plingside.watch")]`
)

//go:embed watch.js
var watchScript string

// Loading is the watch over a page from before its opening until its first data is shown.
type Loading interface {
	// AwaitData waits for the loaded page's requests, for those that follow from them, and for the render after
	// them. It reports false if it gave up on one.
	AwaitData(ctx context.Context) bool
	Stop()
}

type watch struct {
	browser *Browser
	traffic *traffic
	script  page.ScriptIdentifier
	deafen  context.CancelFunc
}

// WatchLoading must come before Open.
func (b *Browser) WatchLoading() (Loading, error) {
	added, err := chromedp.Call(b.tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watchScript})
	if err != nil {
		return nil, fmt.Errorf("watching the page load: %w", err)
	}
	listening, deafen := context.WithCancel(b.tab)
	w := &watch{browser: b, traffic: newTraffic(), script: added.Identifier, deafen: deafen}
	return w, chromedp.Listen(listening, func(event any) { w.traffic.hear(event, time.Now()) })
}

func (w *watch) AwaitData(ctx context.Context) bool {
	loaded := time.Now()
	for ctx.Err() == nil && time.Since(loaded) < dataTimeout {
		before := w.traffic.state(time.Now())
		if before.awaited > 0 {
			time.Sleep(look)
			continue
		}
		busy := w.isBusy(followUp - min(time.Since(loaded), time.Since(before.lastNews)))
		if after := w.traffic.state(time.Now()); !busy && after == before {
			return after.unanswered == 0
		}
	}
	return false
}

// isBusy takes a short look at the page. Past the horizon, whatever still moves is a clock or an animation.
func (w *watch) isBusy(horizon time.Duration) bool {
	busy, err := evaluate[bool](w.browser, fmt.Sprintf("%s?.isBusy(%d, %d) ?? false", watcher, look.Milliseconds(), horizon.Milliseconds()))
	if err != nil {
		// The page is in a long task, or is giving way to another.
		time.Sleep(look)
		return w.browser.tab.Err() == nil
	}
	return busy && horizon > 0
}

func (w *watch) Stop() {
	w.deafen()
	asking, cancel := context.WithTimeout(w.browser.tab, askTimeout)
	defer cancel()
	_, _ = chromedp.Call(asking, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams{Identifier: w.script})
	_, _ = evaluate[bool](w.browser, watcher+"?.stop(), true")
}
