package store

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"plingside/host/internal/base/problem"
)

const codeMissing = "store_missing"

// OpenExisting is OpenShared for a caller to whom a new, empty database would give a false answer.
func OpenExisting(dir string) (*Store, error) {
	if address := os.Getenv(DatabaseVariable); address != "" {
		return openPostgres(address, true)
	}
	file := sqliteFile{dir: dir}.place()
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		return nil, missing(file)
	}
	return OpenShared(dir)
}

func (s *Store) needSchema() error {
	var exists bool
	if err := s.db.QueryRow(`SELECT to_regclass('plingside_schema') IS NOT NULL`).Scan(&exists); err != nil || exists {
		return err
	}
	return missing(s.Place())
}

func missing(place string) error {
	return problem.New(codeMissing, "Set PLINGSIDE_HOME or PLINGSIDE_DATABASE_URL as the gateway has it.", "There is no Plingside data at %s.", place)
}

// Place says where the database is, and holds no password.
func (s *Store) Place() string { return s.engine.place() }

func (f sqliteFile) place() string { return filepath.Join(f.dir, fileName) }

func (p *postgres) place() string {
	return "postgres://" + net.JoinHostPort(p.config.Host, strconv.Itoa(int(p.config.Port))) + "/" + p.config.Database
}
