// Package rpc is a JSON-RPC 2.0 connection that is typed by the protocol's methods, and carries problems as errors.
package rpc

import (
	"context"
	"encoding/json"
	"fmt"

	fastjson "github.com/go-json-experiment/json/v1"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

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

func (methods Methods) run(ctx context.Context, call incoming) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s failed inside the host: %v", call.Method, cause)
		}
	}()
	method, ok := methods[call.Method]
	if !ok {
		return nil, problem.New("unknown_method", "Update the plingside program, then run `plingside install`.",
			"This host has no method %q.", call.Method)
	}
	if call.Params == nil {
		call.Params = []byte("null")
	}
	return method(ctx, jsontext.Unescaped(call.Params))
}

// Call waits for a method's result. A problem on the other side comes back as that problem.
func Call[P, R any](ctx context.Context, conn *Conn, method protocol.Method[P, R], params P) (result R, err error) {
	text, err := conn.call(ctx, string(method), params)
	if err == nil {
		err = fastjson.Unmarshal(text, &result)
	}
	return result, err
}

// Notify sends a notification, which a closed connection drops.
func Notify[P any](conn *Conn, method protocol.Method[P, protocol.None], params P) {
	_ = conn.send(outgoing{Method: string(method), Params: params})
}
