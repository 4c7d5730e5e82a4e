package rpc

import (
	"io"
	"sync"
	"time"
)

const (
	// A peer that falls this many messages behind is disconnected.
	mostQueued = 8192
	// After Close, the peer has this long to read what was sent before.
	lingerTime = time.Second
)

// queuedStream writes in order and in the background, so that a peer that does not read holds up no sender.
type queuedStream struct {
	Stream

	mu       sync.Mutex
	queue    [][]byte
	writing  bool
	isClosed bool
}

func (s *queuedStream) Write(message []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.isClosed:
		return ErrClosed
	case len(s.queue) >= mostQueued:
		s.isClosed, s.queue = true, nil
		_ = s.Stream.Close()
		return ErrClosed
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
		if s.Stream.Write(message) != nil {
			_ = s.Stream.Close()
		}
	}
}

func (s *queuedStream) next() (message []byte, more bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		if s.queue, s.writing = nil, false; s.isClosed {
			_ = s.Stream.Close()
		}
		return nil, false
	}
	message, s.queue[0] = s.queue[0], nil
	s.queue = s.queue[1:]
	return message, true
}

// Read passes on nothing that arrives while the stream lingers.
func (s *queuedStream) Read() ([]byte, error) {
	message, err := s.Stream.Read()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed {
		return nil, io.EOF
	}
	return message, err
}

// Close is called once, by the connection.
func (s *queuedStream) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed = true; !s.writing {
		return s.Stream.Close()
	}
	time.AfterFunc(lingerTime, func() { _ = s.Stream.Close() })
	return nil
}
