package store

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net"
	"os"
	"time"
)

const (
	// In Base64, and with its envelope, this fits a notification's 8,000 bytes.
	mostPacketBytes = 5600
	// A link whose reader falls this far behind is closed.
	mostWaitingPackets = 2048
	// Each end sends something this often, so that the other can tell that it is gone.
	heartbeat   = 2 * time.Second
	mostSilence = 4 * heartbeat
)

// packet is a notification. The first of a link goes to every replica, and has the name that is wanted.
type packet struct {
	Link string `json:"link"`
	// From is the channel to answer on.
	From   string `json:"from"`
	Name   string `json:"name,omitempty"`
	Data   []byte `json:"data,omitempty"`
	IsLast bool   `json:"last,omitempty"`
}

// link carries a connection between two replicas. Notifications arrive in order, and are lost only with a presence.
type link struct {
	*presence
	id, peer string
	arrived  chan packet
	// near is the user's end of the connection, and far is the link's.
	near, far net.Conn
}

func (p *presence) newLink(id, peer string) *link {
	l := &link{presence: p, id: id, peer: peer, arrived: make(chan packet, mostWaitingPackets)}
	l.near, l.far = net.Pipe()
	p.links.Store(id, l)
	return l
}

func (p *presence) dial(name string) (net.Conn, error) {
	if isThere, err := p.isLockedElsewhere(lockKey(name)); !isThere {
		return nil, err
	}
	l := p.newLink(rand.Text(), everyReplica)
	err := l.send(packet{Name: name})
	if err == nil {
		select {
		case answer := <-l.arrived:
			l.peer = answer.From
			go l.carryIn()
			go l.carryOut()
			return l.near, nil
		case <-time.After(heartbeat):
			// The listener has just closed.
		}
	}
	p.links.Delete(l.id)
	return nil, err
}

// receive never waits.
func (p *presence) receive(payload string) {
	var got packet
	if json.Unmarshal([]byte(payload), &got) != nil {
		return
	}
	if got.Name == "" {
		if found, isOpen := p.links.Load(got.Link); isOpen {
			found.(*link).take(got)
		}
	} else if found, isOurs := p.data.listeners.Load(got.Name); isOurs && got.From != p.channel {
		go p.newLink(got.Link, got.From).answer(found.(*listener))
	}
}

func (l *link) answer(wanted *listener) {
	if l.send(packet{}) != nil || !wanted.offer(l.near) {
		_ = l.near.Close()
	}
	go l.carryIn()
	l.carryOut()
}

func (l *link) take(got packet) {
	select {
	case l.arrived <- got:
	default:
		l.close()
	}
}

func (l *link) send(out packet) error {
	out.Link, out.From = l.id, l.channel
	_, err := l.data.db.ExecContext(l.ctx, `SELECT pg_notify($1, $2)`, l.peer, text(out))
	return err
}

func (l *link) close() {
	l.links.Delete(l.id)
	_ = l.far.Close()
}

func (l *link) carryIn() {
	defer l.close()
	for {
		select {
		case got := <-l.arrived:
			if len(got.Data) > 0 {
				if _, err := l.far.Write(got.Data); err != nil {
					return
				}
			}
			if got.IsLast {
				return
			}
		case <-time.After(mostSilence):
			return
		case <-l.ctx.Done():
			return
		}
	}
}

func (l *link) carryOut() {
	defer l.close()
	for buffer := make([]byte, mostPacketBytes); ; {
		_ = l.far.SetReadDeadline(time.Now().Add(heartbeat))
		length, err := l.far.Read(buffer)
		isLast := err != nil && !errors.Is(err, os.ErrDeadlineExceeded)
		if l.send(packet{Data: buffer[:length], IsLast: isLast}) != nil || isLast {
			return
		}
	}
}
