package server

import (
	"context"
	"io"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/time/rate"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/store"
	"plingside/protocol"
)

const (
	// A visitor's screens make a few calls at a time. These hold for each replica.
	callsASecond = 20
	callsAtOnce  = 100
	// After the tasks that outlasted a drain were ended, they have this long to record it.
	lastWords = 5 * time.Second
)

// ErrDraining refuses new work on a replica that is about to stop.
var ErrDraining = problem.New(protocol.CodeGatewayBusy, "Try again in a moment.", "The assistant is restarting.")

// Visitor is who a gateway's connection is for.
type Visitor struct {
	// Name is the token's subject, or else an anonymous visitor's own.
	Name string
	// Address is set for an anonymous visitor. Anybody can make up new names, so their limits count by this.
	Address string
	// Origin is the site that their browser vouched for.
	Origin string
}

// Owner gives the owner of the visitor's rows. No visitor's can be the local user's, or an anonymous one's.
func (v Visitor) Owner() string {
	if v.Address != "" {
		return "anonymous:" + v.Name
	}
	return "visitor:" + v.Name
}

// Account gives the owner under whom the visitor's limits are counted.
func (v Visitor) Account() string {
	if v.Address != "" {
		return "address:" + v.Address
	}
	return v.Owner()
}

// VisitorOptions are a gateway's terms.
type VisitorOptions struct {
	SignedIn, Anonymous Limits
	// TotalTokens is what all visitors together may use in a day.
	TotalTokens int
	// Retention is how long a conversation is kept after its last entry.
	Retention time.Duration
	// ShareFor is how long the token of a shared tab lasts.
	ShareFor time.Duration
	Log      logrus.FieldLogger
	// OnTask is told of each task as it begins, and gives what to call when its work is over.
	OnTask    func() (over func())
	OnSummary func(protocol.Summary)
	OnLimit   func(limit string)
}

// Visitors is a host whose users are the visitors of sites. It is safe for concurrent use.
type Visitors struct {
	VisitorOptions
	host *host
	// quiet is the log of a visitor's connection, which they could otherwise fill.
	quiet *logrus.Logger
	stop  func()

	mu         sync.Mutex
	guests     map[string]*guest
	tabs       map[*tab]bool
	isDraining bool
	// open counts the tabs.
	open sync.WaitGroup
}

// guest is a visitor who has a tab on this replica.
type guest struct {
	*user
	allowance allowance
	calls     *rate.Limiter
	tabs      int
}

// OpenVisitors starts a host on the gateway's database, with the usual settings of the model and the policy.
func OpenVisitors(options VisitorOptions) (*Visitors, error) {
	paths, err := config.Locate()
	if err != nil {
		return nil, err
	}
	data, err := store.OpenShared(paths.DataDir)
	if err != nil {
		return nil, err
	}
	v := &Visitors{VisitorOptions: options, host: newHost(paths, data, options.Log, "this site's policy"), quiet: logrus.New(),
		guests: map[string]*guest{}, tabs: map[*tab]bool{}}
	v.quiet.SetOutput(io.Discard)
	// No browser will send a managed policy.
	v.host.policy.Receive(protocol.ManagedPolicy{})
	if status := v.host.models.Status(); status.Problem != nil {
		v.host.close()
		return nil, status.Problem
	} else if status.Model == nil {
		v.Log.Warn("no model is set up, so visitors can run only the actions that they choose with /; set PLINGSIDE_BASE_URL and PLINGSIDE_MODEL")
	}
	ctx, cancel := context.WithCancel(context.Background())
	var expiring sync.WaitGroup
	expiring.Go(func() { v.expire(ctx) })
	stopUpkeep := v.host.keepUp(ctx)
	v.stop = func() {
		cancel()
		stopUpkeep()
		expiring.Wait()
	}
	return v, nil
}

func (v *Visitors) expire(ctx context.Context) {
	for {
		if err := v.host.data.ExpireVisitors(time.Now().Add(-v.Retention)); err != nil {
			v.Log.WithError(store.Cause(err)).Warn("old conversations were not deleted")
		}
		select {
		case <-time.After(min(v.Retention, time.Hour)):
		case <-ctx.Done():
			return
		}
	}
}

// Ready gives the reason why this replica should be sent no visitors, or nil.
func (v *Visitors) Ready() error {
	if v.draining() {
		return ErrDraining
	}
	return v.host.data.Ping()
}

// ReachShare connects to the tab that a token was given for, on whichever replica, and gives nil if there is none.
func (v *Visitors) ReachShare(token string) (net.Conn, error) {
	return v.host.data.Dial("share " + token)
}

func (v *Visitors) draining() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.isDraining
}

func (v *Visitors) openTabs() []*tab {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Collect(maps.Keys(v.tabs))
}

// Close sends idle tabs away and lets running tasks finish. Those that outlast ctx are ended.
func (v *Visitors) Close(ctx context.Context) {
	v.mu.Lock()
	v.isDraining = true
	v.mu.Unlock()
	for _, t := range v.openTabs() {
		t.leaveIfIdle()
	}
	empty := make(chan struct{})
	go func() {
		v.open.Wait()
		close(empty)
	}()
	select {
	case <-empty:
	case <-ctx.Done():
		for _, t := range v.openTabs() {
			t.end(problem.New("interrupted", "Send another message to go on.", "The assistant was restarted before this task ended."))
		}
		select {
		case <-empty:
		case <-time.After(lastWords):
		}
	}
	v.stop()
	v.host.close()
}

// enter gives a tab its visitor.
func (v *Visitors) enter(t *tab) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.isDraining {
		return ErrDraining
	}
	owner := t.visitor.Owner()
	if v.guests[owner] == nil {
		v.guests[owner] = v.newGuest(t.visitor)
	}
	t.guest, v.tabs[t] = v.guests[owner], true
	t.guest.tabs++
	v.open.Add(1)
	return nil
}

func (v *Visitors) leave(t *tab) {
	v.mu.Lock()
	defer v.mu.Unlock()
	delete(v.tabs, t)
	if t.guest.tabs--; t.guest.tabs == 0 {
		delete(v.guests, t.visitor.Owner())
	}
	v.open.Done()
}

func (v *Visitors) newGuest(visitor Visitor) *guest {
	limits, name := v.SignedIn, visitor.Name
	if visitor.Address != "" {
		limits, name = v.Anonymous, visitor.Owner()
	}
	g := &guest{user: v.host.newUser(visitor.Owner(), name), calls: rate.NewLimiter(callsASecond, callsAtOnce)}
	g.allowance = allowance{limits, v.host.data.Of(visitor.Account()), v.TotalTokens, v.OnLimit}
	g.models, g.mayAskModel, g.log = v.host.models.For(g.allowance), g.allowance.checkTokens, v.quiet
	g.conversations.Reword, g.conversations.Ended = v.reword, v.OnSummary
	g.conversations.Admit = func() (func(), error) {
		if v.draining() {
			return nil, ErrDraining
		}
		release, err := g.allowance.admit()
		if err != nil {
			return nil, err
		}
		over := v.OnTask()
		return func() {
			release()
			over()
		}, nil
	}
	return g
}
