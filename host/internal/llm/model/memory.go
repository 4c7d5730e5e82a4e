package model

import "sync"

// Memory keeps what trials and refusals have taught about each model, so that a process learns it once.
// Its zero value is ready, and it is safe for concurrent use.
type Memory struct {
	// models holds *lessons by Endpoint.identity.
	models sync.Map
}

// lessons are what is known of one model at one address.
type lessons struct {
	// trying is held during a trial, so that a second task waits for its verdict.
	trying chan struct{}
	// verdicts holds the mode that a trial found, by facts.loaded.
	verdicts table[string, Mode]
	// mode is the one in use.
	mode cell[Mode]
	// api is unset until a refusal changes it.
	api cell[API]
	// lacksTools means that the server refused tools as unsupported.
	lacksTools cell[bool]
	// unwanted holds the spare fields of a request that the server refused.
	unwanted cell[[]string]
	// concessions holds what a list of tools needed before it was accepted, by the list's digest.
	concessions table[string, []concession]
}

func (e Endpoint) lessons() *lessons {
	known, _ := e.Memory.models.LoadOrStore(e.identity(), &lessons{trying: make(chan struct{}, 1)})
	return known.(*lessons)
}

// cell is a value that tasks share.
type cell[V any] struct{ table[struct{}, V] }

func (c *cell[V]) get() V      { return c.table.get(struct{}{}) }
func (c *cell[V]) set(value V) { c.table.set(struct{}{}, value) }

// maxLessons bounds a table, whose keys a page can make without end. A full one starts again.
const maxLessons = 64

// table is a map that tasks share.
type table[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
}

func (t *table[K, V]) get(key K) V {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.values[key]
}

func (t *table[K, V]) set(key K, value V) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values == nil || len(t.values) >= maxLessons {
		t.values = map[K]V{}
	}
	t.values[key] = value
}
