package conversation

import "sync"

// locks has a mutex for each conversation that is in use. Its zero value is ready for use.
type locks struct {
	// mu is held only to find a mutex, never while one is waited for.
	mu    sync.Mutex
	inUse map[string]*lock
}

type lock struct {
	sync.Mutex
	users int
}

func (l *locks) lock(id string) (unlock func()) {
	own := l.count(id, 1)
	own.Lock()
	return func() {
		own.Unlock()
		l.count(id, -1)
	}
}

func (l *locks) count(id string, change int) *lock {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.inUse == nil {
		l.inUse = map[string]*lock{}
	}
	own := l.inUse[id]
	if own == nil {
		own = &lock{}
		l.inUse[id] = own
	}
	if own.users += change; own.users == 0 {
		delete(l.inUse, id)
	}
	return own
}
