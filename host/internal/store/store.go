// Package store keeps all that outlives the host, in one SQLite file that several hosts may share.
package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // Registers the driver.

	"plingside/host/internal/base/problem"
)

// A file at format version n has had the first n of these. Add to the list; never edit it.
var migrations = []string{`
CREATE TABLE conversations (
	id         TEXT PRIMARY KEY,
	title      TEXT NOT NULL DEFAULT '',
	origins    TEXT NOT NULL DEFAULT '[]',
	memory     TEXT NOT NULL DEFAULT 'null',
	updated_at INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE entries (
	conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
	seq          INTEGER NOT NULL,
	entry        TEXT NOT NULL,
	words        TEXT NOT NULL,
	PRIMARY KEY (conversation, seq)
);
CREATE TABLE permissions (id INTEGER PRIMARY KEY CHECK (id = 1), permissions TEXT NOT NULL);
CREATE TABLE journal (request TEXT PRIMARY KEY, intent TEXT NOT NULL);
CREATE TABLE audit (seq INTEGER PRIMARY KEY AUTOINCREMENT, line TEXT NOT NULL);
CREATE TABLE audit_log (id TEXT NOT NULL);
INSERT INTO audit_log VALUES (lower(hex(randomblob(8))));
CREATE TABLE forwarded (destination TEXT PRIMARY KEY, seq INTEGER NOT NULL);
CREATE TABLE usage (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL);
CREATE TABLE recipes (name TEXT PRIMARY KEY COLLATE NOCASE, recipe TEXT NOT NULL);
CREATE TABLE row_progress (recipe TEXT NOT NULL, row TEXT NOT NULL, progress TEXT NOT NULL, PRIMARY KEY (recipe, row));
`}

// Store is safe for concurrent use.
type Store struct {
	db       *sql.DB
	dir      string
	prepared []*sql.Stmt
}

// Open opens the store in a folder, creating or migrating it as needed.
func Open(dir string) (*Store, error) {
	store := &Store{dir: dir}
	if err := store.open(); err != nil {
		if problem.Is(err, "store_newer") {
			return nil, err
		}
		return nil, problem.New("store_failed", "Check that the folder can be written and that the disk has room, or set PLINGSIDE_HOME.",
			"The data in %s cannot be opened: %v", dir, err)
	}
	return store, nil
}

func (s *Store) open() (err error) {
	if err := os.MkdirAll(filepath.Join(s.dir, "locks"), 0o700); err != nil {
		return err
	}
	// Switching a new file to WAL ignores busy_timeout, so hosts that start together take turns.
	turn := flock.New(filepath.Join(s.dir, "locks", "open"))
	if err := turn.Lock(); err != nil {
		return err
	}
	defer turn.Close()
	path := (&url.URL{Path: filepath.ToSlash(filepath.Join(s.dir, "plingside.db"))}).EscapedPath()
	// Steps only append, so a large page cache would just fill with rows that are not read again.
	s.db, err = sql.Open("sqlite", "file:"+path+"?_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=journal_mode(wal)"+
		"&_pragma=synchronous(normal)&_pragma=foreign_keys(on)&_pragma=secure_delete(on)&_pragma=cache_size(64)")
	if err != nil {
		return err
	}
	s.db.SetMaxOpenConns(1)
	if err = s.transact(migrate); err == nil {
		err = s.prepare()
	}
	if err != nil {
		return errors.Join(err, s.db.Close())
	}
	return nil
}

func migrate(tx *sql.Tx) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version > len(migrations) {
		return problem.New("store_newer", "Update the plingside program.",
			"The data is in format %d, from a later release; this one reads up to %d.", version, len(migrations))
	}
	for ; version < len(migrations); version++ {
		if _, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", migrations[version], version+1)); err != nil {
			return err
		}
	}
	return nil
}

// Close closes the file.
func (s *Store) Close() error { return s.db.Close() }

// Lock takes a lock that holds across processes and dies with this one. It gives nil if another has it.
func (s *Store) Lock(name string) (unlock func(), err error) {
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
	return notSaved(err)
}

func notSaved(err error) error {
	if err == nil {
		return nil
	}
	return problem.New("store_failed", "Check that the disk has room.", "Plingside could not save its data: %v", err)
}

// readJSON decodes the one column of a row, and leaves value alone where there is no row.
func readJSON(row interface{ Scan(...any) error }, value any) error {
	var text []byte
	if err := row.Scan(&text); errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}

func readAll[T any](s *Store, query string, args ...any) ([]T, error) {
	rows, err := s.db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	values := []T{}
	for rows.Next() {
		var value T
		if err := readJSON(rows, &value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
