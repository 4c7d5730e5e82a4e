package pages

import (
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// Sight takes the extension's new list of upstream pages that announce nothing.
func (b *Browser) Sight(sightings []protocol.Sighting) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sightings = sightings
}

// Sightings lists them.
func (b *Browser) Sightings() []protocol.Sighting {
	b.mu.Lock()
	defer b.mu.Unlock()
	return append([]protocol.Sighting{}, b.sightings...)
}

// Attach has the extension attach wherever mayAttach allows, and leave everywhere else. An attempt that
// failed is made again only at the origin retry.
func (b *Browser) Attach(mayAttach func(origin string) error, retry string) {
	for _, sighting := range b.Sightings() {
		allowed := mayAttach(sighting.Origin) == nil
		var due bool
		switch sighting.State {
		case protocol.SightingFound:
			due = allowed
		case protocol.SightingAttached:
			due = !allowed
		case protocol.SightingUnreachable, protocol.SightingUnknownShape:
			due = !allowed || sighting.Origin == retry
		case protocol.SightingOptedOut:
		}
		if due {
			rpc.Notify(b.connection(), protocol.BrowserAttach, protocol.Attachment{Document: sighting.Document, Attach: allowed})
		}
	}
}
