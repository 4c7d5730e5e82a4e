package store

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// DatabaseVariable holds the address of a gateway's PostgreSQL database.
const DatabaseVariable = "PLINGSIDE_DATABASE_URL"

const (
	// A replica has two more: one for its locks, and one for notifications.
	pooledConnections = 12
	connectTimeout    = 5 * time.Second
	statementTimeout  = 30 * time.Second
	// While the server is down, it is tried at most this often, so that callers do not queue up behind the attempts.
	reconnectPause = 250 * time.Millisecond
)

// postgres is a database that several replicas share.
type postgres struct {
	data   *database
	config *pgx.ConnConfig
	// sockets holds every open *socket.
	sockets sync.Map

	mu       sync.Mutex
	current  *presence
	failure  error
	failedAt time.Time
}

// OpenShared opens the database of a gateway: the PostgreSQL one that the environment names, or else the folder's.
func OpenShared(dir string) (*Store, error) {
	if address := os.Getenv(DatabaseVariable); address != "" {
		return openPostgres(address, false)
	}
	return openFile(dir, gatewayCachePages)
}

func openPostgres(address string, mustExist bool) (*Store, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The cause would quote the address, which holds a password.
		return nil, problem.New(problem.Usage, "Write it as postgres://USER:PASSWORD@HOST/DATABASE.", "PLINGSIDE_DATABASE_URL is not the address of a PostgreSQL database.")
	}
	server := &postgres{data: &database{}, config: config}
	server.limitWaiting()
	store := &Store{server.data, LocalOwner}
	store.db, store.engine = stdlib.OpenDB(*config), server
	store.db.SetMaxOpenConns(pooledConnections)
	store.db.SetMaxIdleConns(pooledConnections)
	if mustExist {
		err = store.needSchema()
	}
	if err == nil {
		err = store.transact(migratePostgres)
	}
	if err == nil {
		err = store.prepare()
	}
	if problem.Is(err, "store_newer") || problem.Is(err, codeMissing) {
		return nil, errors.Join(err, store.db.Close())
	} else if err != nil {
		_ = store.db.Close()
		return nil, problem.New(protocol.CodeStoreDown, "Check that PostgreSQL is running, and that PLINGSIDE_DATABASE_URL is right.", "The database cannot be opened: %v", err)
	}
	return store, nil
}

// limitWaiting has each side notice that the other has vanished. The server then frees a replica's locks.
func (p *postgres) limitWaiting() {
	config := p.config
	config.ConnectTimeout = connectTimeout
	dialer := net.Dialer{Timeout: connectTimeout, KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 10 * time.Second, Interval: 5 * time.Second, Count: 3}}
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		opened := &socket{conn, &p.sockets}
		p.sockets.Store(opened, nil)
		return opened, nil
	}
	for name, value := range map[string]string{
		"application_name": "plingside", "statement_timeout": strconv.FormatInt(statementTimeout.Milliseconds(), 10),
		"idle_in_transaction_session_timeout": "10s", "tcp_keepalives_idle": "10", "tcp_keepalives_interval": "5", "tcp_keepalives_count": "3",
	} {
		if _, isSet := config.RuntimeParams[name]; !isSet {
			config.RuntimeParams[name] = value
		}
	}
}

type socket struct {
	net.Conn
	all *sync.Map
}

func (s *socket) Close() error {
	s.all.Delete(s)
	return s.Conn.Close()
}

// hangUp ends the statements that wait for a server which has stopped answering.
func (p *postgres) hangUp() {
	for open := range p.sockets.Range {
		_ = open.(*socket).Close()
	}
}

// presence gives this replica's own connections, and makes them anew if they were lost.
func (p *postgres) presence() (*presence, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil && p.current.ctx.Err() == nil {
		return p.current, nil
	}
	if time.Since(p.failedAt) > reconnectPause {
		if p.current, p.failure = p.attend(); p.failure != nil {
			p.failure, p.failedAt = p.explain(p.failure, false), time.Now()
		}
	}
	return p.current, p.failure
}

func (p *postgres) lock(name string) (unlock func(), err error) {
	present, err := p.presence()
	if err == nil {
		if unlock, err = present.lock(lockKey(name)); err != nil {
			err = p.explain(err, false)
		}
	}
	return unlock, err
}

func (p *postgres) held() context.Context {
	present, err := p.presence()
	if err == nil {
		return present.ctx
	}
	lost, cancel := context.WithCancelCause(context.Background())
	cancel(err)
	return lost
}

func (p *postgres) dial(name string) (net.Conn, error) {
	present, err := p.presence()
	if err != nil {
		return nil, err
	}
	conn, err := present.dial(name)
	if err != nil {
		return nil, p.explain(err, false)
	}
	return conn, nil
}

func (p *postgres) explain(err error, _ bool) error {
	if _, isExplained := errors.AsType[*protocol.Problem](err); isExplained {
		return err
	}
	return outage{err}
}

// ErrDown is what a visitor is told of a database that cannot be used.
var ErrDown = problem.New(protocol.CodeStoreDown, "Nothing runs without it. Try again in a moment.", "The assistant's database is not answering.")

// outage keeps its cause out of its text, which a visitor may be shown.
type outage struct{ cause error }

func (o outage) Error() string { return ErrDown.Error() }

func (o outage) Unwrap() error { return ErrDown }

// Cause gives what PostgreSQL itself said, for a log, and any other error as it is.
func Cause(err error) error {
	if down, isOutage := errors.AsType[outage](err); isOutage {
		return down.cause
	}
	return err
}

func (*postgres) check(s *Store) error { return s.Ping() }

// addIntent rehearses in one round trip, and at a place of its own, so that it keeps no writer of the chain waiting.
// A connection that it leaves in a failed transaction is not used again.
func (*postgres) addIntent(s *Store, request, intent string) error {
	_, err := s.db.Exec(`BEGIN; UPDATE audit_log SET written = written WHERE false;
		INSERT INTO audit VALUES (-pg_backend_pid(), '{}', (SELECT id FROM audit_log)); ROLLBACK`)
	if err != nil {
		return err
	}
	return s.run(insertIntent, request, intent, s.owner)
}

func (*postgres) transactStep(s *Store, work func(*sql.Tx) error) error { return s.transact(work) }

// purge leaves that to the server's own vacuum.
func (*postgres) purge(*Store) error { return nil }

func (p *postgres) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil {
		p.current.lose(net.ErrClosed)
	}
}
