// Package store keeps all that outlives the host, in one SQLite file that several hosts may share.
package store

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"plingside/host/internal/base/problem"
)

// LocalOwner owns what the person at this computer stores.
const LocalOwner = "local"

const fileName = "plingside.db"

// Store is one owner's rows in the database. It is safe for concurrent use.
// The audit chain is the whole database's, and each of its lines has an owner.
type Store struct {
	*database
	owner string
}

type database struct {
	db       *sql.DB
	dir      string
	prepared []*sql.Stmt
}

// Open opens the database in a folder, creating or migrating it as needed, and gives the local owner's rows.
func Open(dir string) (*Store, error) {
	store := &Store{&database{dir: dir}, LocalOwner}
	err := store.open()
	switch {
	case err == nil:
		return store, nil
	case problem.Is(err, "store_newer"):
		return nil, err
	case isDamage(err):
		return nil, damaged(dir, err)
	}
	return nil, problem.New("store_failed", "Check that the folder can be written and that the disk has room, or set PLINGSIDE_HOME.",
		"The data in %s cannot be opened: %v", dir, err)
}

// Of gives another owner's rows in the same database.
func (s *Store) Of(owner string) *Store { return &Store{s.database, owner} }

func (s *Store) open() (err error) {
	// Switching a new file to WAL ignores busy_timeout, so hosts that start together take turns.
	turn, err := takeTurn(s.dir)
	if err != nil {
		return err
	}
	defer turn.Close()
	// Steps only append, so a large page cache would just fill with rows that are not read again.
	s.db, err = connect(s.dir, "_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(normal)"+
		"&_pragma=foreign_keys(on)&_pragma=secure_delete(on)&_pragma=cache_size(64)")
	if err != nil {
		return err
	}
	if err = s.transact(migrate); err == nil {
		err = s.prepare()
	}
	if err != nil {
		return errors.Join(err, s.db.Close())
	}
	return nil
}

// takeTurn keeps other processes from creating, checking or moving the file meanwhile.
func takeTurn(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Join(dir, "locks"), 0o700); err != nil {
		return nil, err
	}
	turn := flock.New(filepath.Join(dir, "locks", "open"))
	return turn, turn.Lock()
}

func connect(dir, options string) (*sql.DB, error) {
	path := filepath.Join(dir, fileName)
	if isCutOff(path) {
		return nil, errCutOff
	}
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+"?_pragma=busy_timeout(10000)&"+options)
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// Close closes the file, for every owner.
func (s *Store) Close() error { return s.db.Close() }

// Lock takes one of the owner's locks, which holds across processes and dies with this one. It gives nil if another has it.
func (s *Store) Lock(name string) (unlock func(), err error) {
	if s.owner != LocalOwner {
		name = fmt.Sprintf("%.16x-%s", sha256.Sum256([]byte(s.owner)), name)
	}
	return s.lock(name)
}

func (s *Store) lock(name string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(s.dir, "locks", name+".lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return func() {
		// Removed while held: after the unlock, the file might be another's lock.
		_ = os.Remove(lock.Path())
		_ = lock.Close()
	}, nil
}

func (s *Store) transact(work func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

func (s *Store) exec(query string, args ...any) error {
	_, err := s.db.Exec(query, args...)
	return s.notSaved(err)
}

func (s *Store) notSaved(err error) error {
	if err == nil || isDamage(err) {
		return s.explain(err)
	}
	return problem.New("store_failed", "Check that the disk has room.", "Plingside could not save its data: %v", err)
}

// readJSON decodes the one column of a row, and leaves value alone where there is no row.
func (s *Store) readJSON(row interface{ Scan(...any) error }, value any) error {
	var text []byte
	if err := row.Scan(&text); errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return s.explain(err)
	}
	return s.explain(json.Unmarshal(text, value))
}

func readAll[T any](s *Store, query string, args ...any) ([]T, error) {
	rows, err := s.db.Query(query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	values := []T{}
	for rows.Next() {
		var value T
		if err := s.readJSON(rows, &value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, s.explain(rows.Err())
}
