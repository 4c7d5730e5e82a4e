// Package permission keeps what the person has allowed: sites, modes and "always allow".
package permission

import (
	"encoding/json"
	"slices"
	"sync"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

var modesMildestFirst = []protocol.Mode{protocol.ModeStandard, protocol.ModeAsk, protocol.ModeReadOnly}

// Storage holds the permissions. It is safe for concurrent use.
type Storage interface {
	Permissions() (protocol.Permissions, error)
	ChangePermissions(change func(*protocol.Permissions)) error
}

// Book reads its storage at every question, so a change applies before the next action.
type Book struct{ Storage }

// Site gives an origin's permissions under the stricter of the two modes, or nil if it is not allowed.
func (b Book) Site(origin string) (*protocol.Site, error) {
	all, err := b.Permissions()
	site := find(&all, origin)
	if site != nil && slices.Index(modesMildestFirst, all.Mode) > slices.Index(modesMildestFirst, site.Mode) {
		site.Mode = all.Mode
	}
	return site, err
}

func find(all *protocol.Permissions, origin string) *protocol.Site {
	if i := slices.IndexFunc(all.Sites, func(site protocol.Site) bool { return site.Origin == origin }); i >= 0 {
		return &all.Sites[i]
	}
	return nil
}

// Allow allows an origin.
func (b Book) Allow(origin string) error {
	return b.ChangePermissions(func(all *protocol.Permissions) {
		if find(all, origin) == nil {
			all.Sites = append(all.Sites, protocol.Site{Origin: origin, Mode: protocol.ModeStandard, Always: []string{}})
		}
	})
}

// AllowAlways lets a capability of an allowed origin run without asking.
func (b Book) AllowAlways(origin, capability string) error {
	return b.ChangePermissions(func(all *protocol.Permissions) {
		if site := find(all, origin); site != nil && !slices.Contains(site.Always, capability) {
			site.Always = append(site.Always, capability)
		}
	})
}

// Revoke takes back one "always allow" or, with no capability, the whole site.
func (b Book) Revoke(origin, capability string) error {
	return b.ChangePermissions(func(all *protocol.Permissions) {
		if capability == "" {
			all.Sites = slices.DeleteFunc(all.Sites, func(site protocol.Site) bool { return site.Origin == origin })
		} else if site := find(all, origin); site != nil {
			site.Always = slices.DeleteFunc(site.Always, func(id string) bool { return id == capability })
		}
	})
}

// SetMode sets an allowed site's mode or, with no origin, the mode for all sites.
func (b Book) SetMode(origin string, mode protocol.Mode) error {
	if !slices.Contains(modesMildestFirst, mode) {
		return problem.New(problem.Usage, "Use standard, ask or readOnly.", "There is no mode %q.", mode)
	}
	return b.ChangePermissions(func(all *protocol.Permissions) {
		if origin == "" {
			all.Mode = mode
		} else if site := find(all, origin); site != nil {
			site.Mode = mode
		}
	})
}

// Scratch starts as a copy of storage and is never written back. It serves a throwaway browser.
func Scratch(storage Storage) (Storage, error) {
	all, err := storage.Permissions()
	return Of(all), err
}

// Of keeps permissions in memory alone.
func Of(all protocol.Permissions) Storage { return &scratch{text: jsontext.Of(all)} }

type scratch struct {
	mu sync.Mutex
	// Kept as text, so that every reader gets a copy of its own.
	text json.RawMessage
}

func (s *scratch) Permissions() (all protocol.Permissions, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err = json.Unmarshal(s.text, &all)
	return all, err
}

func (s *scratch) ChangePermissions(change func(*protocol.Permissions)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all protocol.Permissions
	if err := json.Unmarshal(s.text, &all); err != nil {
		return err
	}
	change(&all)
	s.text = jsontext.Of(all)
	return nil
}
