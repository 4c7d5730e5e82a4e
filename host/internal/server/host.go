// Package server joins the parts into one process. A host holds what all users share: the database, the policy and
// the models. A session is one connection to it, with a user, a browser and its own list of methods.
package server

import (
	"context"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"plingside/host/internal/gate/audit"
	"plingside/host/internal/llm/setup"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"

	"github.com/sirupsen/logrus"
)

// host is safe for concurrent use.
type host struct {
	log           logrus.FieldLogger
	paths         config.Paths
	data          *store.Store
	policy        *policy.Watcher
	policyArrived chan struct{}
	audit         *audit.Log
	models        *setup.Models
	warmer        warmer
	// localSetup is set while a local model is being set up, and cancels that.
	localSetup atomic.Pointer[context.CancelFunc]

	mu    sync.Mutex
	users map[string]*user
}

func openHost(paths config.Paths) (*host, error) {
	data, err := store.Open(paths.DataDir)
	if err != nil {
		return nil, err
	}
	return newHost(paths, data, openLog(paths.DataDir), ""), nil
}

// newHost takes the name that refusals give the policy's files, or "" for their paths.
func newHost(paths config.Paths, data *store.Store, log logrus.FieldLogger, policyAlias string) *host {
	h := &host{log: log, paths: paths, data: data, policyArrived: make(chan struct{}, 1), users: map[string]*user{}}
	h.policy = policy.Watch(policy.Files{Machine: policy.MachineFile(), Extra: os.Getenv(ExtraPolicyVariable), Alias: policyAlias})
	h.audit = audit.Open(data, policy.Account().Username)
	h.models = setup.New(paths, h.policy.Await, data, h.log)
	return h
}

// keepUp starts the work that no session waits for. stop waits for its end.
func (h *host) keepUp(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var upkeep sync.WaitGroup
	upkeep.Go(func() { h.followPolicy(ctx) })
	upkeep.Go(func() { h.forwardAudit(ctx) })
	return func() {
		cancel()
		upkeep.Wait()
	}
}

func (h *host) close() {
	h.models.Close()
	_ = h.data.Close()
}

// userOf gives the user who owns these rows of the database. name is what the audit log calls them.
func (h *host) userOf(owner, name string) *user {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.users[owner] == nil {
		h.users[owner] = h.newUser(owner, name)
	}
	return h.users[owner]
}

func (h *host) sessions() (all []*session) {
	h.mu.Lock()
	users := slices.Collect(maps.Values(h.users))
	h.mu.Unlock()
	for _, u := range users {
		all = append(all, u.openSessions()...)
	}
	return all
}
