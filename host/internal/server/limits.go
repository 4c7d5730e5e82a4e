package server

import (
	"fmt"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/store"
	"plingside/protocol"
)

// Limits are what one visitor may use, over all their tabs and all replicas.
type Limits struct {
	RequestsAMinute int
	Tasks           int
	// MessageRunes is the length of a request in words.
	MessageRunes int
	DailyTokens  int
}

// The owner of the row that counts every visitor's tokens.
const allVisitors = "gateway"

// allowance applies one visitor's limits. It is also the meter of their models.
type allowance struct {
	Limits
	// own counts for the visitor or, if they are anonymous, for their address.
	own         *store.Store
	totalTokens int
	// reached is told the name of each limit that refuses something.
	reached func(limit string)
}

func (a allowance) refuse(limit string, until time.Time, refusal error) error {
	a.reached(limit)
	if until.IsZero() {
		return refusal
	}
	told := problem.From(problem.WithHint(refusal, "You can go on at %s UTC.", until.UTC().Format("15:04")))
	told.Until = until.UnixMilli()
	return told
}

// admit counts a request, and takes one of the visitor's places for a task.
func (a allowance) admit() (release func(), err error) {
	now := time.Now()
	if count, err := a.own.CountRequest(now); err != nil {
		return nil, err
	} else if count > a.RequestsAMinute {
		return nil, a.refuse("requests", now.Truncate(time.Minute).Add(time.Minute),
			problem.New(protocol.CodeLimit, "", "You have reached the limit of requests in one minute, which is %d.", a.RequestsAMinute))
	}
	for place := range a.Tasks {
		if release, err = a.own.Lock(fmt.Sprint("task-", place)); release != nil || err != nil {
			return release, err
		}
	}
	return nil, a.refuse("tasks", time.Time{},
		problem.New(protocol.CodeLimit, "You can go on when a task has ended or been stopped.", "You have reached the limit of tasks at one time, which is %d.", a.Tasks))
}

func (a allowance) checkLength(runes int) error {
	if runes <= a.MessageRunes {
		return nil
	}
	return a.refuse("message", time.Time{},
		problem.New(protocol.CodeLimit, "Shorten it, and send it again.", "A message may have at most %d characters.", a.MessageRunes))
}

// checkTokens lets a request begin while any of the day's tokens are left.
func (a allowance) checkTokens() error {
	now := time.Now()
	midnight := now.UTC().Truncate(24 * time.Hour).Add(24 * time.Hour)
	own, all, err := a.own.SpentWith(allVisitors, now)
	switch {
	case err != nil:
		return err
	case own >= a.DailyTokens:
		return a.refuse("tokens", midnight, problem.New(protocol.CodeLimit, "", "You have used your %d tokens for today.", a.DailyTokens))
	case all >= a.totalTokens:
		return a.refuse("total_tokens", midnight, problem.New(protocol.CodeLimit, "", "This site's assistant has used all of its tokens for today."))
	}
	return nil
}

func (a allowance) Spent(day time.Time) (int, error) { return a.own.Spent(day) }

func (a allowance) Spend(day time.Time, tokens int) error {
	return a.own.SpendWith(allVisitors, day, tokens)
}
