package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"sync"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/problem"
)

// ErrClosed is the error of a call whose connection ended before its reply.
var ErrClosed = errors.New("the connection is closed")

// Conn is safe for concurrent use. Sending never waits for the peer.
type Conn struct {
	stream  *queuedStream
	methods func() Methods
	log     logrus.FieldLogger
	onEnd   func()
	cancel  context.CancelFunc
	done    chan struct{}

	mu     sync.Mutex
	lastID int
	// waiting has the calls without a reply, by their ids. It is nil once the connection has closed.
	waiting map[string]chan incoming
}

// Connect serves methods on a stream. Their contexts end with the connection, which ends with ctx.
func Connect(ctx context.Context, stream Stream, methods Methods, log logrus.FieldLogger) *Conn {
	return Serve(ctx, stream, func() Methods { return methods }, log, func() {})
}

// Serve is Connect for one of many connections, most of them idle. It asks for the methods at each call, and calls
// onEnd in a new goroutine once the connection has closed, so that a caller need keep neither a table nor a goroutine.
func Serve(ctx context.Context, stream Stream, methods func() Methods, log logrus.FieldLogger, onEnd func()) *Conn {
	c := &Conn{stream: &queuedStream{Stream: stream}, methods: methods, log: log, onEnd: onEnd,
		done: make(chan struct{}), waiting: map[string]chan incoming{}}
	ctx, c.cancel = context.WithCancel(ctx)
	context.AfterFunc(ctx, c.Close)
	go c.read(ctx)
	return c
}

// Done is closed once the connection is.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Close fails the calls that wait, and waits for no method. What was sent before is still written.
func (c *Conn) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waiting == nil {
		return
	}
	close(c.done)
	for _, reply := range c.waiting {
		close(reply)
	}
	c.waiting = nil
	c.cancel()
	_ = c.stream.Close()
	go c.onEnd()
}

func (c *Conn) read(ctx context.Context) {
	defer c.Close()
	for {
		text, err := c.stream.Read()
		var m incoming
		if err == nil {
			m, err = decode(text)
		}
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return
		case err != nil:
			c.log.WithError(err).Info("connection ended")
			return
		case m.Method == "":
			if reply := c.stopWaiting(m.ID); reply != nil {
				reply <- m
			}
		case m.ID == nil:
			_, _ = c.methods().run(ctx, m)
		default:
			go c.answer(ctx, m)
		}
	}
}

func (c *Conn) answer(ctx context.Context, call incoming) {
	result, err := c.methods().run(ctx, call)
	if err == nil {
		// The pointer keeps a result of null from being left out.
		err = c.send(outgoing{ID: call.ID, Result: &result})
	}
	if err != nil {
		c.log.WithFields(logrus.Fields{"method": call.Method, "code": problem.From(err).Code}).Info("call failed")
		_ = c.send(outgoing{ID: call.ID, Error: failureOf(err)})
	}
}

func (c *Conn) send(m outgoing) error {
	text, err := encode(m)
	if err != nil {
		return err
	}
	if err = c.stream.Write(text); err != nil {
		// Whoever is told that it has closed must find it so.
		c.Close()
	}
	return err
}

func (c *Conn) call(ctx context.Context, method string, params any) (result []byte, err error) {
	id, replies := c.startWaiting()
	if replies == nil {
		return nil, ErrClosed
	}
	defer c.stopWaiting(id)
	if err := c.send(outgoing{ID: id, Method: method, Params: params}); err != nil {
		return nil, err
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case reply, came := <-replies:
		if !came {
			return nil, ErrClosed
		} else if reply.Error != nil {
			return nil, reply.Error.asError()
		}
		return reply.Result, nil
	}
}

// startWaiting gives no channel on a closed connection.
func (c *Conn) startWaiting() (id json.RawMessage, reply chan incoming) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waiting == nil {
		return nil, nil
	}
	c.lastID++
	id, reply = json.RawMessage(strconv.Itoa(c.lastID)), make(chan incoming, 1)
	c.waiting[string(id)] = reply
	return id, reply
}

func (c *Conn) stopWaiting(id json.RawMessage) chan incoming {
	c.mu.Lock()
	defer c.mu.Unlock()
	reply := c.waiting[string(id)]
	delete(c.waiting, string(id))
	return reply
}
