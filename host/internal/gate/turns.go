package gate

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

var errStopped = refuse(codeDenied, "The task was stopped before this ran.")

// turns makes the invokes on one page run one after another, whoever sends them.
type turns struct {
	// busy maps a page to a channel that closes when its invoke ends.
	busy sync.Map
	// watches holds every *turnWatch that has not been stopped.
	watches sync.Map
}

// turnWatch notices that an invoke on a page has ended, after which an earlier snapshot is out of date.
type turnWatch struct {
	// page holds a key, which changes if the call follows a reload.
	page  atomic.Value
	acted atomic.Bool
	stop  func()
}

func (t *turns) watch(page string) *turnWatch {
	watch := &turnWatch{}
	watch.page.Store(page)
	watch.stop = func() { t.watches.Delete(watch) }
	t.watches.Store(watch, nil)
	return watch
}

func (t *turns) tellWatches(page string, own *turnWatch) {
	for key := range t.watches.Range {
		if watch := key.(*turnWatch); watch != own && watch.page.Load() == page {
			watch.acted.Store(true)
		}
	}
}

// take waits for a page's turn. Its end is told to every watch but the taker's own.
func (t *turns) take(ctx context.Context, page string, own *turnWatch) (done func(), err error) {
	mine, tooLong := make(chan struct{}), time.After(invokeTimeout)
	for ctx.Err() == nil {
		other, taken := t.busy.LoadOrStore(page, mine)
		if !taken {
			return func() {
				t.tellWatches(page, own)
				t.busy.Delete(page)
				close(mine)
			}, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
		case <-tooLong:
			return nil, refuse(codeUnavailable, "The page is still busy with another action, so this did not run.")
		}
	}
	return nil, errStopped
}
