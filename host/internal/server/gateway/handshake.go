package gateway

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/server"
	"plingside/protocol"
)

const (
	// These hold for each replica.
	mostSockets         = 20_000
	mostVisitorsSockets = 50
	// An anonymous visitor's secret is all that keeps others from their conversations.
	shortestSecret = 20
)

// offered gives the value of a subprotocol such as "token.VALUE". A page can set no other header, and an address
// would be logged by every proxy.
func offered(r *http.Request, name string) string {
	for one := range strings.SplitSeq(strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ","), ",") {
		if value, found := strings.CutPrefix(strings.TrimSpace(one), name+"."); found {
			return value
		}
	}
	return ""
}

func digest(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

// addressOf believes only as much of X-Forwarded-For as the operator's own proxies wrote. One IPv6 customer has a whole /64.
func (g *Gateway) addressOf(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address, hops := peer.Addr(), strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	if at := len(hops) - g.options.Proxies; at >= 0 && at < len(hops) {
		if forwarded, err := netip.ParseAddr(strings.TrimSpace(hops[at])); err == nil {
			address = forwarded
		}
	}
	if address = address.Unmap(); address.Is6() {
		address = netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return digest(address.String())
}

func (g *Gateway) identify(r *http.Request) (visitor server.Visitor, expires time.Time, err error) {
	visitor.Origin = r.Header.Get("Origin")
	if token, secret := offered(r, "token"), offered(r, "anonymous"); token != "" {
		visitor.Name, expires, err = g.tokens.check(token)
	} else if g.options.AllowsAnonymous && len(secret) >= shortestSecret {
		visitor.Name, visitor.Address = digest(secret), g.addressOf(r)
	} else {
		err = errNoToken
	}
	if err != nil {
		g.metrics.refused("token")
	}
	return visitor, expires, err
}

func (g *Gateway) serveSocket(w http.ResponseWriter, r *http.Request) {
	if origin := r.Header.Get("Origin"); !slices.Contains(g.options.Origins, origin) {
		g.metrics.refused("origin")
		g.options.Log.Warnf("a page of %.100q was refused, because no --origin names it", origin)
		http.Error(w, "This origin may not use the gateway.", http.StatusForbidden)
		return
	}
	visitor, expires, refusal := g.identify(r)
	if refusal != nil && offered(r, "tab") == "" {
		http.Error(w, refusal.Error(), http.StatusUnauthorized)
		return
	}
	// Another replica may take what this one cannot, and a proxy tries the next at this status.
	if g.sockets.isFull() {
		g.metrics.refused("sockets")
		http.Error(w, "This replica is full.", http.StatusServiceUnavailable)
		return
	}
	var seat server.Seat
	if refusal == nil {
		seat, refusal = g.visitors.Seat(visitor, digest(offered(r, "tab")))
	}
	if errors.Is(refusal, server.ErrDraining) {
		http.Error(w, refusal.Error(), http.StatusServiceUnavailable)
		return
	}
	// A browser hides a handshake's status from the page, so the reason for a refusal is the socket's one message.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{protocol.SocketProtocol}, InsecureSkipVerify: true})
	if err != nil {
		seat.GiveUp()
		return
	}
	var release func()
	if refusal == nil {
		release, refusal = g.countSocket(visitor.Account())
	}
	opened := &socket{conn: conn}
	if refusal != nil {
		seat.GiveUp()
		opened.refuse(refusal)
		return
	}
	opened.start(expires, release, func(token string) (time.Time, error) {
		subject, expires, err := g.tokens.check(token)
		if err == nil && (subject != visitor.Name || visitor.Address != "") {
			err = errOtherVisitor
		}
		return expires, err
	})
	seat.Serve(opened)
}

var errOtherVisitor = problem.New(protocol.CodeTokenRefused, "Reload the page, or sign in again.", "Somebody else has signed in.")

func (g *Gateway) countSocket(account string) (release func(), err error) {
	if g.sockets.add(account, 1) > mostVisitorsSockets {
		g.sockets.add(account, -1)
		g.metrics.refused("tabs")
		return nil, problem.New(protocol.CodeLimit, "Close some of them.", "The assistant can be open in at most %d of your tabs.", mostVisitorsSockets)
	}
	g.metrics.sockets.Inc()
	return func() {
		g.sockets.add(account, -1)
		g.metrics.sockets.Dec()
	}, nil
}

// socketCount counts the open sockets of each account. Its zero value is ready for use.
type socketCount struct {
	mu    sync.Mutex
	each  map[string]int
	total int
}

func (c *socketCount) add(account string, change int) (count int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.each == nil {
		c.each = map[string]int{}
	}
	count, c.total = c.each[account]+change, c.total+change
	if c.each[account] = count; count == 0 {
		delete(c.each, account)
	}
	return count
}

func (c *socketCount) all() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.total
}

func (c *socketCount) isFull() bool { return c.all() >= mostSockets }

// awaitNone lets the last messages leave.
func (c *socketCount) awaitNone(longest time.Duration) {
	for deadline := time.Now().Add(longest); c.all() > 0 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
}
