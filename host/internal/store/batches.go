package store

import (
	"errors"
	"sync"
)

var errPanicked = errors.New("a write of the same commit failed inside the host")

// batches lets the work that arrives during one commit share the next, where only one writer can go at a time.
type batches[Work any] struct {
	mu        sync.Mutex
	waiting   []*queued[Work]
	hasWriter bool
}

type queued[Work any] struct {
	work Work
	err  error
	done chan struct{}
}

// do waits until a commit has taken the work, and gives the error that it set. Every caller passes an equal commit.
func (b *batches[Work]) do(work Work, commit func([]*queued[Work])) error {
	own := &queued[Work]{work: work, done: make(chan struct{})}
	b.mu.Lock()
	isFirst := !b.hasWriter
	b.waiting, b.hasWriter = append(b.waiting, own), true
	b.mu.Unlock()
	if isFirst {
		b.commitWaiting(commit)
	}
	<-own.done
	return own.err
}

// commitWaiting leaves the next batch to a new goroutine, so that the first caller waits only for its own.
func (b *batches[Work]) commitWaiting(commit func([]*queued[Work])) {
	b.mu.Lock()
	batch := b.waiting
	b.waiting = nil
	b.mu.Unlock()
	hasReturned := false
	defer func() {
		for _, one := range batch {
			if !hasReturned {
				one.err = errPanicked
			}
			close(one.done)
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.hasWriter = b.waiting != nil; b.hasWriter {
			go b.commitWaiting(commit)
		}
	}()
	commit(batch)
	hasReturned = true
}
