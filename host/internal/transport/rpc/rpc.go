// Package rpc types a JSON-RPC 2.0 connection by the protocol's methods, and carries problems as errors.
package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sirupsen/logrus"
	"github.com/sourcegraph/jsonrpc2"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const problemCode = -32000

// Conn is safe for concurrent use.
type Conn = jsonrpc2.Conn

// Methods answers calls concurrently, and takes notifications one at a time, in order.
type Methods map[string]func(ctx context.Context, params json.RawMessage) (any, error)

// Handle adds a method.
func Handle[P, R any](methods Methods, method protocol.Method[P, R], handler func(context.Context, P) (R, error)) {
	methods[string(method)] = func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, problem.New("bad_params", "Update the extension and the host to the same release.",
				"The parameters of %s are malformed: %v", method, err)
		}
		return handler(ctx, params)
	}
}

// Do adds a method that has no result.
func Do[P any](methods Methods, method protocol.Method[P, protocol.None], handler func(context.Context, P) error) {
	Handle(methods, method, func(ctx context.Context, params P) (protocol.None, error) {
		return protocol.None{}, handler(ctx, params)
	})
}

// Connect serves methods on a stream. Their contexts end with the connection. Sending never waits for the peer.
func Connect(ctx context.Context, stream jsonrpc2.ObjectStream, methods Methods, log logrus.FieldLogger) *Conn {
	return Serve(ctx, stream, func() Methods { return methods }, log, func() {})
}

// Serve is Connect for one of many connections, most of them idle. It asks for the methods at each call, and calls
// onEnd in a new goroutine once the connection has closed, so that a caller need keep neither a table nor a goroutine.
func Serve(ctx context.Context, stream jsonrpc2.ObjectStream, methods func() Methods, log logrus.FieldLogger, onEnd func()) *Conn {
	return jsonrpc2.NewConn(ctx, &queuedStream{ObjectStream: stream, onEnd: onEnd}, handler{methods, log}, jsonrpc2.SetLogger(log))
}

type handler struct {
	methods func() Methods
	log     logrus.FieldLogger
}

func (h handler) Handle(ctx context.Context, conn *Conn, request *jsonrpc2.Request) {
	if request.Notif {
		_, _ = h.run(ctx, request)
		return
	}
	go func() {
		// A reply fails only on a closed connection, where nobody is left to tell.
		result, err := h.run(ctx, request)
		if err == nil {
			_ = conn.Reply(ctx, request.ID, result)
			return
		}
		shown := problem.From(err)
		h.log.WithFields(logrus.Fields{"method": request.Method, "code": shown.Code}).Info("call failed")
		failure := &jsonrpc2.Error{Code: problemCode, Message: shown.Message}
		failure.SetError(shown)
		_ = conn.ReplyWithError(ctx, request.ID, failure)
	}()
}

func (h handler) run(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s failed inside the host: %v", request.Method, cause)
		}
	}()
	method, ok := h.methods()[request.Method]
	if !ok {
		return nil, problem.New("unknown_method", "Update the plingside program, then run `plingside install`.",
			"This host has no method %q.", request.Method)
	}
	params := json.RawMessage("null")
	if request.Params != nil {
		params = *request.Params
	}
	return method(ctx, params)
}

// Call waits for a method's result. A problem on the other side comes back as that problem.
func Call[P, R any](ctx context.Context, conn *Conn, method protocol.Method[P, R], params P) (R, error) {
	var result R
	err := conn.Call(ctx, string(method), params, &result)
	if failure, ok := errors.AsType[*jsonrpc2.Error](err); ok && failure.Data != nil {
		var remote protocol.Problem
		if json.Unmarshal(*failure.Data, &remote) == nil {
			return result, &remote
		}
	}
	return result, err
}

// Notify sends a notification, which a closed connection drops.
func Notify[P any](conn *Conn, method protocol.Method[P, protocol.None], params P) {
	_ = conn.Notify(context.Background(), string(method), params)
}
