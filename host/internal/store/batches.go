package store

import "sync"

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
	// The first caller waits for no other goroutine, and for no later batch.
	if isFirst && b.commitWaiting(commit) {
		go func() {
			for b.commitWaiting(commit) {
				continue
			}
		}()
	}
	<-own.done
	return own.err
}

func (b *batches[Work]) commitWaiting(commit func([]*queued[Work])) (hasMore bool) {
	b.mu.Lock()
	batch := b.waiting
	b.waiting = nil
	b.mu.Unlock()
	commit(batch)
	for _, one := range batch {
		close(one.done)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hasWriter = b.waiting != nil
	return b.hasWriter
}
