package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// Every replica listens here, and on a channel of its own.
	everyReplica = "plingside"
	pingEvery    = 2 * time.Second
)

// presence is a replica's two connections of its own. One holds its advisory locks, which the server frees when
// that connection ends, and the other hears notifications. If either fails, both are given up.
type presence struct {
	ctx     context.Context
	lose    func(cause error)
	data    *database
	channel string
	// links maps an id to a *link.
	links sync.Map

	mu    sync.Mutex
	locks *pgx.Conn
	// taken is needed because a connection may take its own lock again.
	taken map[int64]bool
}

func lockKey(name string) int64 {
	sum := sha256.Sum256([]byte(name))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

func (p *postgres) attend() (*presence, error) {
	ctx, cancel := context.WithCancelCause(context.Background())
	present := &presence{ctx: ctx, data: p.data, channel: everyReplica + "_" + strings.ToLower(rand.Text()), taken: map[int64]bool{}}
	var once sync.Once
	present.lose = func(cause error) {
		once.Do(func() {
			p.hangUp()
			cancel(p.explain(cause, false))
		})
	}
	notices, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		cancel(err)
		return nil, err
	}
	if _, err = notices.Exec(ctx, "LISTEN "+everyReplica+"; LISTEN "+present.channel); err == nil {
		present.locks, err = pgx.ConnectConfig(ctx, p.config)
	}
	if err != nil {
		cancel(err)
		_ = notices.Close(ctx)
		return nil, err
	}
	go present.listen(notices)
	go present.keepAlive()
	return present, nil
}

func (p *presence) listen(notices *pgx.Conn) {
	defer func() { _ = notices.Close(p.ctx) }()
	for {
		notice, err := notices.WaitForNotification(p.ctx)
		if err != nil {
			p.lose(err)
			return
		}
		p.receive(notice.Payload)
	}
}

// keepAlive finds out soon that the locks are gone, and closes their connection once they are given up.
func (p *presence) keepAlive() {
	for p.ctx.Err() == nil {
		select {
		case <-time.After(pingEvery):
		case <-p.ctx.Done():
		}
		p.mu.Lock()
		_, _ = p.ask(`SELECT true`)
		p.mu.Unlock()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = p.locks.Close(p.ctx)
}

// ask runs a query on the locks' connection. The caller holds the mutex.
func (p *presence) ask(query string, args ...any) (yes bool, err error) {
	ctx, cancel := context.WithTimeout(p.ctx, connectTimeout)
	defer cancel()
	if err = p.locks.QueryRow(ctx, query, args...).Scan(&yes); err != nil {
		p.lose(err)
	}
	return yes, err
}

func (p *presence) lock(key int64) (unlock func(), err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.taken[key] {
		return nil, nil
	}
	if locked, err := p.ask(`SELECT pg_try_advisory_lock($1)`, key); !locked {
		return nil, err
	}
	p.taken[key] = true
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.taken, key)
		// If this fails, the connection ends, which frees the lock too.
		_, _ = p.ask(`SELECT pg_advisory_unlock($1)`, key)
	}, nil
}

// isLockedElsewhere holds the lock for a moment if it is free.
func (p *presence) isLockedElsewhere(key int64) (bool, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.ask(`SELECT NOT pg_try_advisory_xact_lock_shared($1)`, key)
}
