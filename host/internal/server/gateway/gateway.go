// Package gateway is the HTTP side of `plingside serve`. It says who a visitor is and carries their messages; all
// else is the host's, as for the extension.
package gateway

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/server"
	"plingside/host/internal/server/mcp"
)

// Options are a gateway's settings.
type Options struct {
	server.VisitorOptions
	Tokens TokenOptions
	// Origins are the sites that may show the assistant.
	Origins []string
	// AllowsAnonymous admits visitors who have no token.
	AllowsAnonymous bool
	// Proxies is how many reverse proxies add to X-Forwarded-For.
	Proxies int
}

// Gateway is an http.Handler.
type Gateway struct {
	http.Handler
	options  Options
	visitors *server.Visitors
	tokens   *tokens
	metrics  *metrics
	sockets  socketCount
	cancel   func()
}

// Usual gives the default settings.
func Usual() Options {
	return Options{VisitorOptions: server.VisitorOptions{
		SignedIn:    server.Limits{RequestsAMinute: 30, Tasks: 3, MessageRunes: 4000, DailyTokens: 500_000},
		Anonymous:   server.Limits{RequestsAMinute: 10, Tasks: 1, MessageRunes: 1000, DailyTokens: 50_000},
		TotalTokens: 20_000_000, Retention: 30 * 24 * time.Hour, ShareFor: 30 * time.Minute,
	}}
}

// Open opens the database, and fetches the issuer's keys.
func Open(options Options) (_ *Gateway, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	g := &Gateway{options: options, metrics: newMetrics(), cancel: cancel}
	options.OnTask, options.OnSummary, options.OnLimit = g.metrics.task, g.metrics.ended, g.metrics.refused
	if g.tokens, err = newTokens(ctx, options.Tokens, options.AllowsAnonymous, options.Log); err == nil {
		g.visitors, err = server.OpenVisitors(options.VisitorOptions)
	}
	if err != nil {
		cancel()
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", g.serveReadiness)
	mux.HandleFunc("GET /socket", g.serveSocket)
	mux.HandleFunc("/mcp", g.serveMCP)
	addScripts(mux)
	g.Handler = mux
	return g, nil
}

// Metrics serves Prometheus.
func (g *Gateway) Metrics() http.Handler { return g.metrics.handler() }

// Close drains until ctx ends. The gateway must go on serving meanwhile, for the tabs whose tasks are finishing.
func (g *Gateway) Close(ctx context.Context) {
	g.visitors.Close(ctx)
	g.sockets.awaitNone(time.Second)
	g.cancel()
}

// Serve answers on a listener until the result is called.
func Serve(listener net.Listener, handler http.Handler) (stop func()) {
	site := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 32 << 10}
	go func() { _ = site.Serve(listener) }()
	return func() { _ = site.Close() }
}

func (g *Gateway) serveReadiness(w http.ResponseWriter, _ *http.Request) {
	if err := g.visitors.Ready(); errors.Is(err, server.ErrDraining) {
		http.Error(w, "draining", http.StatusServiceUnavailable)
	} else if err != nil {
		http.Error(w, "the database is not answering", http.StatusServiceUnavailable)
	} else {
		fmt.Fprintln(w, "ready")
	}
}

func (g *Gateway) serveMCP(w http.ResponseWriter, r *http.Request) {
	if origin := r.Header.Get("Origin"); origin != "" && !slices.Contains(g.options.Origins, origin) {
		http.Error(w, "This origin may not use the gateway.", http.StatusForbidden)
		return
	}
	var host net.Conn
	var err error
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		host, err = g.visitors.ReachShare(strings.TrimSpace(token))
	}
	switch {
	case err != nil:
		http.Error(w, problem.Whole(err).Error(), http.StatusServiceUnavailable)
	case host == nil:
		g.metrics.refused("share_token")
		w.Header().Set("WWW-Authenticate", `Bearer error="invalid_token"`)
		http.Error(w, "The token is missing, revoked or expired, or its tab was closed. Ask the user to share the tab again.", http.StatusUnauthorized)
	default:
		mcp.ServeHTTP(w, r, host)
	}
}
