// Package store keeps all that outlives the host: in one SQLite file that several hosts may share or, for a gateway's
// replicas, in PostgreSQL. A statement is written once, in the SQL that both understand, wherever it can be.
package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"net"
	"sync"

	"plingside/host/internal/base/problem"
)

// LocalOwner owns what the person at this computer stores.
const LocalOwner = "local"

// Store is one owner's rows in the database. It is safe for concurrent use.
// The audit chain is the whole database's, and each of its lines has an owner.
type Store struct {
	*database
	owner string
}

type database struct {
	db       *sql.DB
	engine   engine
	prepared []*sql.Stmt
	chain    batches[auditLine]
	// listeners maps a name to this process's *listener.
	listeners sync.Map
}

// engine is what SQLite and PostgreSQL each do in their own way.
type engine interface {
	// lock gives nil if another has the lock.
	lock(name string) (unlock func(), err error)
	held() context.Context
	// dial reaches a listener of another process, and gives nil if there is none.
	dial(name string) (net.Conn, error)
	// explain names the cause of a statement's error, and what to do about it.
	explain(err error, isWrite bool) error
	check(s *Store) error
	place() string
	// transactStep runs work of the kind that every step has. It may run it again, after taking it back.
	transactStep(s *Store, work func(*sql.Tx) error) error
	// addIntent adds a line to the audit log and takes it back, and then puts an intent in the journal.
	addIntent(s *Store, request, intent string) error
	// purge removes the traces of deleted rows.
	purge(s *Store) error
	close()
}

// Of gives another owner's rows in the same database.
func (s *Store) Of(owner string) *Store { return &Store{s.database, owner} }

// Close closes the database, for every owner.
func (s *Store) Close() error {
	s.engine.close()
	return s.db.Close()
}

// Check reads the database for damage.
func (s *Store) Check() error { return s.engine.check(s) }

// Ping reports whether the database answers.
func (s *Store) Ping() error {
	_, err := s.AuditWritten()
	return err
}

// Lock takes one of the owner's locks, which holds across processes and dies with this one. It gives nil if another has it.
func (s *Store) Lock(name string) (unlock func(), err error) {
	if s.owner != LocalOwner {
		name = fmt.Sprintf("%.16x-%s", sha256.Sum256([]byte(s.owner)), name)
	}
	return s.engine.lock(name)
}

// Held gives a context that ends if the locks that are taken next are lost, as when PostgreSQL restarts.
func (s *Store) Held() context.Context { return s.engine.held() }

func tooNew(version, known int) error {
	return problem.New("store_newer", "Update the plingside program.",
		"The data is in format %d, from a later release; this one reads up to %d.", version, known)
}
