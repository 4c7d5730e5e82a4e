package pack

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/protocol"
)

const mostOwn = 100

// The gate asks before every request, and a file seldom changes.
var parsed, _ = lru.New[string, protocol.ListedPack](2 * mostOwn)

func parseOnce(file protocol.File) (protocol.ListedPack, error) {
	if listed, isKnown := parsed.Get(string(file.Content)); isKnown {
		return listed, nil
	}
	listed, err := Parse(file)
	if err == nil {
		parsed.Add(string(file.Content), listed)
	}
	return listed, err
}

// Library is one person's packs, and their administrator's. It is safe for concurrent use.
type Library struct {
	Store *store.Store

	mu    sync.Mutex
	trial []protocol.ListedPack
}

// ReadPinned refuses a file that is not the one that the administrator pinned.
func ReadPinned(pinned policy.PinnedPack) (listed protocol.ListedPack, err error) {
	file, err := ReadFile(pinned.File)
	if err == nil {
		listed, err = parseOnce(file)
	}
	if err == nil && listed.Hash != pinned.SHA256 {
		err = problem.New(problem.Usage, "Restore the file, or review it and pin its new hash.",
			"The pack %s has the hash %s, and the policy pins %s.", pinned.File, listed.Hash, pinned.SHA256)
	}
	if err != nil {
		listed = protocol.ListedPack{PackRef: protocol.PackRef{Name: pinned.File, Hash: pinned.SHA256}, Off: problem.From(err)}
	}
	listed.Managed = true
	return listed, err
}

// List gives the administrator's packs, and then the person's. One that is being tried stands for the saved one of its name.
func (l *Library) List(now policy.Policy) ([]protocol.ListedPack, error) {
	all := []protocol.ListedPack{}
	add := func(listed protocol.ListedPack, off error) {
		if off != nil {
			listed.Off = problem.From(off)
		}
		isSame := func(had protocol.ListedPack) bool {
			return had.Hash == listed.Hash || !had.Managed && strings.EqualFold(had.Name, listed.Name)
		}
		if !slices.ContainsFunc(all, isSame) {
			all = append(all, listed)
		}
	}
	for _, pinned := range now.Packs() {
		listed, err := ReadPinned(pinned)
		add(listed, cmp.Or(now.Stopped(), err))
	}
	l.mu.Lock()
	trial := l.trial
	l.mu.Unlock()
	for _, listed := range trial {
		add(listed, now.Allows(policy.UserPacks))
	}
	files, err := l.Store.Packs()
	for _, file := range files {
		listed, err := parseOnce(file)
		listed.Name = file.Name
		add(listed, cmp.Or(err, now.Allows(policy.UserPacks)))
	}
	return all, err
}

// InForce leaves out those that are off.
func (l *Library) InForce(now policy.Policy) ([]protocol.ListedPack, error) {
	all, err := l.List(now)
	return slices.DeleteFunc(all, func(listed protocol.ListedPack) bool { return listed.Off != nil }), err
}

// Vouch says which pack has this hash, if it is in force at an origin.
func (l *Library) Vouch(now policy.Policy, origin, hash string) (*protocol.PackRef, error) {
	all, err := l.List(now)
	for _, listed := range all {
		if listed.Hash == hash && listed.Off != nil {
			return nil, listed.Off
		} else if listed.Hash == hash && len(pathsOn(origin, listed.Pack.Match)) > 0 {
			return &listed.PackRef, nil
		}
	}
	return nil, cmp.Or(err, problem.New(protocol.CodeNoPage, "Reload the page.", "This page's pack has been changed or removed."))
}

// Find reads a source. A name is that of a pack in the list, or else of one that ships with Plingside.
func (l *Library) Find(now policy.Policy, source protocol.PackSource) (listed protocol.ListedPack, err error) {
	if source.File != nil {
		listed, err = Parse(*source.File)
	} else {
		listed, err = l.named(now, source.Name)
	}
	if err != nil || source.Site == "" {
		return listed, err
	}
	return At(source.Site, listed)
}

func (l *Library) named(now policy.Policy, name string) (protocol.ListedPack, error) {
	all, err := l.List(now)
	for _, listed := range append(all, Shipped()...) {
		if strings.EqualFold(listed.Name, name) && listed.Pack != nil {
			return listed, nil
		}
	}
	return protocol.ListedPack{}, cmp.Or(err, errNoPack(name))
}

func errNoPack(name string) error {
	return problem.New(problem.Usage, "`plingside pack list` shows the names.", "There is no pack %.100q.", name)
}

// Add takes the place of the person's pack of the same name.
func (l *Library) Add(now policy.Policy, listed protocol.ListedPack) error {
	if err := now.Allows(policy.UserPacks); err != nil {
		return err
	} else if listed.Shipped {
		return problem.New(problem.Usage, "Give the app's address. On the command line, add --site ADDRESS.", "The pack %q is for no site yet.", listed.Name)
	}
	old, count, err := l.saved(listed.Name)
	if err == nil && old == nil && count >= mostOwn {
		err = problem.New(problem.Usage, "Remove one first.", "You can have at most %d packs.", mostOwn)
	}
	if err != nil {
		return err
	}
	return l.Store.SavePack(protocol.File{Name: cmp.Or(old, &listed).Name, Content: []byte(listed.Text)})
}

// Remove deletes one of the person's packs.
func (l *Library) Remove(name string) error {
	old, _, err := l.saved(name)
	if err != nil || old == nil {
		return cmp.Or(err, errNoPack(name))
	}
	return l.Store.DeletePack(old.Name)
}

// Try puts some packs in force without saving them, in place of those that were being tried.
func (l *Library) Try(now policy.Policy, files []protocol.File) error {
	var trial []protocol.ListedPack
	for _, file := range files {
		listed, err := Parse(file)
		if err = cmp.Or(err, now.Allows(policy.UserPacks)); err != nil {
			return err
		}
		trial = append(trial, listed)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.trial = trial
	return nil
}

func (l *Library) saved(name string) (found *protocol.ListedPack, count int, err error) {
	files, err := l.Store.Packs()
	for _, file := range files {
		if strings.EqualFold(file.Name, name) {
			listed, _ := parseOnce(file)
			found, listed.Name = &listed, file.Name
		}
	}
	return found, len(files), err
}
