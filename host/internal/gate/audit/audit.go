// Package audit records every invoke and refusal in a hash chain, with no input and no page content, and forwards
// the chain over OTLP.
package audit

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/store"
	"plingside/protocol"
)

const version = 1

// Outcome is how a call ended.
type Outcome string

// Denied calls never reached a handler. Unknown ones may have, and their answer was lost.
const (
	Completed     Outcome = "completed"
	BusinessError Outcome = "business_error"
	Denied        Outcome = "denied"
	Failed        Outcome = "failed"
	Unknown       Outcome = "unknown"
)

// Event is one line of the log. Its JSON is a stored format.
type Event struct {
	Version int `json:"version"`
	// Log tells one data folder's chain from another's, and Seq counts from 1 in it.
	Log        string          `json:"log"`
	Seq        int64           `json:"seq"`
	Time       time.Time       `json:"time"`
	Request    string          `json:"request"`
	User       string          `json:"user"`
	Machine    string          `json:"machine"`
	Caller     protocol.Caller `json:"caller"`
	Origin     string          `json:"origin"`
	Capability string          `json:"capability"`
	Record     string          `json:"record"`
	Effect     protocol.Effect `json:"effect"`
	Approval   string          `json:"approval"`
	Outcome    Outcome         `json:"outcome"`
	Code       string          `json:"code"`
	// Rule is the policy's, if one refused.
	Rule       string `json:"rule"`
	DurationMs int64  `json:"durationMs"`
	// Pack and PackHash name the site pack that made the declaration, if one did.
	Pack     string `json:"pack,omitempty"`
	PackHash string `json:"packHash,omitempty"`
	// Hash covers the one before it, and this line without its hash.
	Hash string `json:"hash,omitempty"`
}

// Log is safe for concurrent use, and several hosts may share its store.
type Log struct {
	store         *store.Store
	user, machine string
	// Grown gets a signal when there is something new to forward.
	Grown chan struct{}
}

// Open gives the log of a store, as written by this user.
func Open(data *store.Store, user string) *Log {
	machine, _ := os.Hostname()
	return &Log{store: data, user: user, machine: machine, Grown: make(chan struct{}, 1)}
}

// For gives the same log, as written by another user of the database.
func (l *Log) For(data *store.Store, user string) *Log {
	return &Log{store: data, user: user, machine: l.machine, Grown: l.Grown}
}

func (l *Log) sign(event Event) Event {
	event.Version, event.User, event.Machine = version, cmp.Or(event.User, l.user), cmp.Or(event.Machine, l.machine)
	event.Time = event.Time.UTC().Truncate(time.Millisecond)
	// A model or a page chose these, and must not be able to fill the log through them.
	event.Capability, event.Record = fmt.Sprintf("%.200s", event.Capability), fmt.Sprintf("%.200s", event.Record)
	return event
}

// Intend records a call that is about to be sent. If it is released with no Record, as when the host dies, Recover
// enters it as unknown.
func (l *Log) Intend(event Event) (release func(), err error) {
	event.Outcome = Unknown
	return l.store.NoteIntent(event.Request, jsontext.Of(l.sign(event)))
}

// Record adds an event to the chain, in place of its intent.
func (l *Log) Record(event Event) error {
	event = l.sign(event)
	err := l.store.AppendAudit(event.Request, func(log string, seq int64, previous string) []byte {
		event.Log, event.Seq = log, seq
		return seal(jsontext.Of(event), previous)
	})
	select {
	case l.Grown <- struct{}{}:
	default:
	}
	return err
}

// Recover enters the calls that a host which is gone left open.
func (l *Log) Recover() error {
	return l.store.EachAbandonedIntent(func(intent []byte) error {
		var event Event
		if err := json.Unmarshal(intent, &event); err != nil {
			return err
		}
		return l.Record(event)
	})
}

// seal adds the hash as a line's last key.
func seal(line []byte, previous string) []byte {
	sum := sha256.Sum256(append([]byte(previous), line...))
	return fmt.Appendf(nil, `%s,"hash":"%s"}`, line[:len(line)-1], hex.EncodeToString(sum[:]))
}
