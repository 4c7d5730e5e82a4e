package rpc

import (
	"errors"
	"io"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

const (
	// A peer that falls this many messages behind is disconnected.
	mostQueued = 8192
	// After Close, the peer has this long to read what was sent before.
	lingerTime = time.Second
)

var errTooSlow = errors.New("the peer does not read what it is sent")

// queuedStream writes in order and in the background, so that a peer that does not read holds up no sender.
type queuedStream struct {
	jsonrpc2.ObjectStream
	onEnd func()

	mu       sync.Mutex
	queue    []any
	writing  bool
	isClosed bool
}

func (s *queuedStream) WriteObject(message any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.isClosed:
		return jsonrpc2.ErrClosed
	case len(s.queue) >= mostQueued:
		// The reader then fails, which ends the connection.
		s.isClosed, s.queue = true, nil
		_ = s.ObjectStream.Close()
		return errTooSlow
	}
	if s.queue = append(s.queue, message); !s.writing {
		s.writing = true
		go s.drain()
	}
	return nil
}

func (s *queuedStream) drain() {
	for {
		message, more := s.next()
		if !more {
			return
		}
		if s.ObjectStream.WriteObject(message) != nil {
			_ = s.ObjectStream.Close()
		}
	}
}

func (s *queuedStream) next() (message any, more bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		if s.queue, s.writing = nil, false; s.isClosed {
			_ = s.ObjectStream.Close()
		}
		return nil, false
	}
	message, s.queue[0] = s.queue[0], nil
	s.queue = s.queue[1:]
	return message, true
}

// ReadObject passes on nothing that arrives while the stream lingers.
func (s *queuedStream) ReadObject(message any) error {
	err := s.ObjectStream.ReadObject(message)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed {
		return io.EOF
	}
	return err
}

// Close is called once, by the connection.
func (s *queuedStream) Close() error {
	go s.onEnd()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed = true; !s.writing {
		return s.ObjectStream.Close()
	}
	time.AfterFunc(lingerTime, func() { _ = s.ObjectStream.Close() })
	return nil
}
