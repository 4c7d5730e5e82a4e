package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"
)

// A replica that dials a name holds its lock for a moment.
const (
	listenAttempts = 5
	listenPause    = 10 * time.Millisecond
)

// listener takes the connections to a name.
type listener struct {
	arrived chan net.Conn
	closed  chan struct{}
	close   func()
}

// The name may be a secret, so only its hash goes to the database.
func hashed(name string) string { return fmt.Sprintf("listener-%.16x", sha256.Sum256([]byte(name))) }

// Listen takes the connections that Dial makes to a name, in this process or in another replica. A name has one
// listener in the whole database, whoever its owner is. It closes if this replica's locks are lost.
func (s *Store) Listen(name string) (net.Listener, error) {
	name, held := hashed(name), s.Held()
	unlock, err := s.engine.lock(name)
	for attempt := 1; unlock == nil && err == nil && attempt < listenAttempts; attempt++ {
		time.Sleep(listenPause)
		unlock, err = s.engine.lock(name)
	}
	if unlock == nil {
		return nil, s.notSaved(errors.Join(errors.New("another process has this place"), err))
	}
	l := &listener{arrived: make(chan net.Conn), closed: make(chan struct{})}
	s.listeners.Store(name, l)
	l.close = sync.OnceFunc(func() {
		s.listeners.CompareAndDelete(name, l)
		unlock()
		close(l.closed)
	})
	go func() {
		select {
		case <-held.Done():
			l.close()
		case <-l.closed:
		}
	}()
	return l, nil
}

// Dial connects to a name's listener, and gives nil if it has none.
func (s *Store) Dial(name string) (net.Conn, error) {
	if found, isOurs := s.listeners.Load(hashed(name)); isOurs {
		if near, far := net.Pipe(); found.(*listener).offer(far) {
			return near, nil
		}
	}
	return s.engine.dial(hashed(name))
}

func (l *listener) offer(conn net.Conn) (taken bool) {
	select {
	case l.arrived <- conn:
		return true
	case <-l.closed:
		return false
	}
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrived:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.close()
	return nil
}

func (l *listener) Addr() net.Addr { return &net.UnixAddr{Net: "database"} }
