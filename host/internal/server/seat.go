package server

import (
	"net"

	"plingside/host/internal/transport/rpc"
)

// Seat is the place for a new connection: a tab that is at work on some replica, or else a new one.
type Seat struct {
	home net.Conn
	tab  *tab
}

// Seat finds a tab's.
func (v *Visitors) Seat(visitor Visitor, tabID string) (Seat, error) {
	t := &tab{all: v, visitor: visitor, name: "tab " + visitor.Origin + " " + tabID + " " + visitor.Owner()}
	home, err := v.host.data.Dial(t.name)
	if err != nil {
		return Seat{}, v.reword(err)
	} else if home == nil && v.draining() {
		return Seat{}, ErrDraining
	}
	return Seat{home, t}, nil
}

// Serve takes over a stream, and does not wait for its end.
func (s Seat) Serve(stream rpc.Stream) {
	if s.home != nil {
		splice(stream, rpc.Over(s.home))
	} else {
		s.tab.open(stream)
	}
}

// GiveUp is for a connection that came to nothing.
func (s Seat) GiveUp() {
	if s.home != nil {
		_ = s.home.Close()
	}
}

// splice passes messages both ways until either stream ends.
func splice(a, b rpc.Stream) {
	pass := func(from, to rpc.Stream) {
		defer from.Close()
		defer to.Close()
		for {
			if message, err := from.Read(); err != nil || to.Write(message) != nil {
				return
			}
		}
	}
	go pass(a, b)
	go pass(b, a)
}
