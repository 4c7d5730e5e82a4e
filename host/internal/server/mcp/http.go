package mcp

import (
	"context"
	"net"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const mostRequestBytes = 1 << 20

// ServeHTTP answers one request of Streamable HTTP for the one tab that a connection reaches. Nothing is kept
// between requests, so any replica can take the next.
func ServeHTTP(w http.ResponseWriter, r *http.Request, host net.Conn) {
	// A host stops the task of a client that has gone.
	defer context.AfterFunc(r.Context(), func() { _ = host.Close() })()
	defer host.Close()
	s := newServer(r.Context(), Options{OnePage: func(context.Context) error { return nil }})
	s.dialled = host
	s.sdk.AddReceivingMiddleware(s.passOnName)
	// The token keeps out other sites' pages, and a proxy on the same machine passes on a public host name.
	options := &sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true, DisableLocalhostProtection: true, MaxRequestBodyBytes: mostRequestBytes}
	sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.sdk }, options).ServeHTTP(w, r)
}

// passOnName tells the host at the client's first request, since its later ones may not say who it is.
func (s *server) passOnName(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if params, isFirst := request.GetParams().(*sdk.InitializeParams); isFirst && params != nil {
			_ = s.meet(ctx, params.ClientInfo)
		}
		return next(ctx, method, request)
	}
}
