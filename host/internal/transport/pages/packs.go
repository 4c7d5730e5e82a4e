package pages

import (
	"context"

	"plingside/protocol"
)

// SetPackSites returns once the documents of these sites, and no others, ask for their packs.
func (b *Browser) SetPackSites(ctx context.Context, sites []string) error {
	_, err := call(ctx, b, protocol.BrowserPackSites, sites)
	return err
}

// AddressOf gives what a tab shows. Tab 0 is the active one.
func (b *Browser) AddressOf(ctx context.Context, tab int) (protocol.Address, error) {
	return call(ctx, b, protocol.BrowserAddress, protocol.TabRef{Tab: tab})
}

// Teach has the extension draft or show a pack's rules.
func (b *Browser) Teach(ctx context.Context, teaching protocol.Teaching) (protocol.Taught, error) {
	return call(ctx, b, protocol.BrowserTeach, teaching)
}
