package gate

import (
	"context"
	"sync"
	"time"
)

// turns makes the invokes on one page run one after another, whoever sends them.
type turns struct {
	// busy maps a page to a channel that closes when its invoke ends.
	busy sync.Map
}

func (t *turns) take(ctx context.Context, page string) (done func(), err error) {
	mine, tooLong := make(chan struct{}), time.After(invokeTimeout)
	for ctx.Err() == nil {
		other, taken := t.busy.LoadOrStore(page, mine)
		if !taken {
			return func() {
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
	return nil, refuse(codeDenied, "The task was stopped before this ran.")
}
