package store

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"

	"plingside/host/internal/base/problem"
)

const (
	fileName = "plingside.db"
	// One person's steps only append, so a large page cache would just fill with rows that are not read again.
	personCachePages = 64
	// A gateway comes back to each of its running tasks' rows in turn.
	gatewayCachePages = 4096
)

// sqliteFile is the database in a data folder.
type sqliteFile struct {
	dir   string
	steps *batches[func(*sql.Tx) error]
}

// Open opens the database in a folder, creating or migrating it as needed, and gives the local owner's rows.
func Open(dir string) (*Store, error) { return openFile(dir, personCachePages) }

func openFile(dir string, cachePages int) (*Store, error) {
	store := &Store{&database{engine: sqliteFile{dir, new(batches[func(*sql.Tx) error])}}, LocalOwner}
	err := store.connectFile(dir, cachePages)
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

func (s *Store) connectFile(dir string, cachePages int) (err error) {
	// Switching a new file to WAL ignores busy_timeout, so hosts that start together take turns.
	turn, err := takeTurn(dir)
	if err != nil {
		return err
	}
	defer turn.Close()
	_, missing := os.Stat(filepath.Join(dir, fileName))
	s.db, err = connect(dir, "_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(normal)"+
		"&_pragma=foreign_keys(on)&_pragma=secure_delete(on)&_pragma=cache_size("+strconv.Itoa(cachePages)+")")
	if err != nil {
		return err
	}
	if err = s.transact(migrate); err == nil {
		err = s.prepare()
	}
	if err != nil {
		return errors.Join(err, s.db.Close())
	}
	if missing != nil {
		keepPrivate(dir)
	}
	return nil
}

// keepPrivate is for a folder that others may read, as a volume's. Some file systems have no modes.
func keepPrivate(dir string) {
	for _, suffix := range []string{"", "-wal", "-shm"} {
		_ = os.Chmod(filepath.Join(dir, fileName+suffix), 0o600)
	}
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

func (f sqliteFile) lock(name string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(f.dir, "locks", name+".lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return func() {
		// Removed while held: after the unlock, the file might be another's lock.
		_ = os.Remove(lock.Path())
		_ = lock.Close()
	}, nil
}

func (sqliteFile) held() context.Context { return context.Background() }

func (sqliteFile) dial(string) (net.Conn, error) { return nil, nil }

func (f sqliteFile) explain(err error, isWrite bool) error {
	if isDamage(err) {
		return damaged(f.dir, err)
	} else if isWrite {
		return problem.New("store_failed", "Check that the disk has room.", "Plingside could not save its data: %v", err)
	}
	return err
}

// purge empties the write-ahead log, where deleted text would linger.
func (sqliteFile) purge(s *Store) error { return s.exec(`PRAGMA wal_checkpoint(TRUNCATE)`) }

func (sqliteFile) close() {}
