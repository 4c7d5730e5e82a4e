// Package pages is the host's end of the way to the browser's pages. Only the gate sends through it.
package pages

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// BrowserGone is the code of a call whose connection to the browser was lost.
const BrowserGone = "browser_gone"

// Browser follows one browser's announcing pages. It is safe for concurrent use.
type Browser struct {
	// Reconnects is set, before any use, for a page whose connection ends with each of its documents.
	Reconnects bool

	mu      sync.Mutex
	conn    *rpc.Conn
	pages   []protocol.Page
	changed chan struct{}

	sightings []protocol.Sighting
}

// New makes a browser with no pages yet.
func New() *Browser { return &Browser{changed: make(chan struct{})} }

// Connect runs connect, and holds back every other method until it has given the connection.
func (b *Browser) Connect(connect func() *rpc.Conn) *rpc.Conn {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.conn = connect()
	b.tellWaiters()
	return b.conn
}

func (b *Browser) tellWaiters() {
	close(b.changed)
	b.changed = make(chan struct{})
}

// Update takes the extension's new list.
func (b *Browser) Update(pages []protocol.Page) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pages = pages
	b.tellWaiters()
}

func (b *Browser) current() ([]protocol.Page, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.pages, b.changed
}

// All lists every page.
func (b *Browser) All() []protocol.Page {
	pages, _ := b.current()
	return append([]protocol.Page{}, pages...)
}

// InTabs lists the pages of these tabs in their order, a tab's top document before its frames.
func (b *Browser) InTabs(tabs []int) []protocol.Page {
	rank := func(page protocol.Page) int {
		if page.Top {
			return 2 * slices.Index(tabs, page.Tab)
		}
		return 2*slices.Index(tabs, page.Tab) + 1
	}
	pages := slices.DeleteFunc(b.All(), func(page protocol.Page) bool { return !slices.Contains(tabs, page.Tab) })
	slices.SortStableFunc(pages, func(a, b protocol.Page) int { return cmp.Compare(rank(a), rank(b)) })
	return pages
}

// Get finds a page by its key.
func (b *Browser) Get(key string) (protocol.Page, error) {
	for _, page := range b.All() {
		if page.Key == key {
			return page, nil
		}
	}
	return protocol.Page{}, errNoPage
}

// Await checks ready at every change of the list, and reports whether it held before ctx ended.
func (b *Browser) Await(ctx context.Context, ready func() bool) bool {
	for {
		_, changed := b.current()
		if ready() {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

func (b *Browser) connection() *rpc.Conn {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.conn
}

var (
	errNoPage = problem.New(protocol.CodeNoPage, "Open it again.", "That page is no longer open.")
	errGone   = problem.New(BrowserGone, "Check the page before you go on.", "The connection to the browser was lost.")
)

func call[P, R any](ctx context.Context, b *Browser, method protocol.Method[P, R], params P) (R, error) {
	result, err := rpc.Call(ctx, b.connection(), method, params)
	if errors.Is(err, rpc.ErrClosed) {
		err = errGone
	}
	return result, err
}

// Request waits for the page's response envelope. After the problem "no_page", the page never got it.
func (b *Browser) Request(ctx context.Context, page string, request protocol.BoundRequest) (json.RawMessage, error) {
	routed := protocol.Routed[protocol.BoundRequest]{Page: page, Detail: request}
	if b.Reconnects {
		return b.requestAcrossConnections(ctx, routed)
	}
	return call(ctx, b, protocol.BrowserRequest, routed)
}

// Cancel tells the page not to start a request.
func (b *Browser) Cancel(page string, cancel protocol.BoundCancel) {
	rpc.Notify(b.connection(), protocol.BrowserCancel, protocol.Routed[protocol.BoundCancel]{Page: page, Detail: cancel})
}

// Probe has the extension look at a document's elements.
func (b *Browser) Probe(ctx context.Context, probe protocol.Probe) (protocol.Probed, error) {
	return call(ctx, b, protocol.BrowserProbe, probe)
}

// Highlight tells the page to point out a record.
func (b *Browser) Highlight(page string, highlight protocol.BoundHighlight) {
	rpc.Notify(b.connection(), protocol.BrowserHighlight, protocol.Routed[protocol.BoundHighlight]{Page: page, Detail: highlight})
}

// Point has the page point out a control.
func (b *Browser) Point(ctx context.Context, page string, point protocol.BoundPoint) (protocol.Pointed, error) {
	return call(ctx, b, protocol.BrowserPoint, protocol.Routed[protocol.BoundPoint]{Page: page, Detail: point})
}

// Open has the extension load an address, and gives the tab.
func (b *Browser) Open(ctx context.Context, opening protocol.Opening) (int, error) {
	opened, err := call(ctx, b, protocol.BrowserOpen, opening)
	return opened.Tab, err
}
