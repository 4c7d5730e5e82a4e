package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
)

// statement is a query that every step runs. Compiling one costs about as much as running it, so it is done once.
type statement int

// dialects is a query as each engine needs it.
type dialects struct{ sqlite, postgres string }

var statements []dialects

func everyStep(query string) statement { return everyStepIn(dialects{query, query}) }

func everyStepIn(query dialects) statement {
	statements = append(statements, query)
	return statement(len(statements) - 1)
}

// pair is two writes that take the same arguments and hold together. PostgreSQL gets them as one statement, which
// saves three round trips, so neither may need to see the other's rows.
type pair struct{ first, second statement }

func everyStepTogether(first, second string) pair {
	return pair{everyStepIn(dialects{first, "WITH first AS (" + first + ") " + second}), everyStepIn(dialects{sqlite: second})}
}

func (s *Store) isFile() bool {
	_, isFile := s.engine.(sqliteFile)
	return isFile
}

func (s *Store) spell(query dialects) string {
	if s.isFile() {
		return query.sqlite
	}
	return query.postgres
}

// prepare cannot wait for a statement's first use, which may be in a transaction that holds the only connection.
func (s *Store) prepare() (err error) {
	for _, query := range statements {
		var prepared *sql.Stmt
		if text := s.spell(query); text != "" {
			if prepared, err = s.db.Prepare(text); err != nil {
				return err
			}
		}
		s.prepared = append(s.prepared, prepared)
	}
	return nil
}

// storable replaces what PostgreSQL refuses in a text: the character 0, and bytes that are not UTF-8.
func storable(args ...any) []any {
	for i, arg := range args {
		if text, isText := arg.(string); isText {
			args[i] = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
		}
	}
	return args
}

// use gives a statement to work. On PostgreSQL it has no transaction, which would cost two round trips.
func (s *Store) use(which statement, work func(*sql.Stmt) error) error {
	if !s.isFile() {
		return work(s.prepared[which])
	}
	return s.engine.transactStep(s, func(tx *sql.Tx) error { return work(tx.Stmt(s.prepared[which])) })
}

func (s *Store) run(which statement, args ...any) error {
	return s.notSaved(s.use(which, func(prepared *sql.Stmt) error {
		_, err := prepared.Exec(storable(args...)...)
		return err
	}))
}

func (s *Store) runWithin(tx *sql.Tx, which statement, args ...any) error {
	_, err := tx.Stmt(s.prepared[which]).Exec(storable(args...)...)
	return err
}

func (s *Store) runPair(both pair, args ...any) error {
	if s.prepared[both.second] == nil {
		return s.run(both.first, args...)
	}
	return s.notSaved(s.engine.transactStep(s, func(tx *sql.Tx) error { return s.runPairWithin(tx, both, args...) }))
}

func (s *Store) runPairWithin(tx *sql.Tx, both pair, args ...any) error {
	err := s.runWithin(tx, both.first, args...)
	if err == nil && s.prepared[both.second] != nil {
		err = s.runWithin(tx, both.second, args...)
	}
	return err
}

func (s *Store) exec(query string, args ...any) error {
	_, err := s.db.Exec(query, storable(args...)...)
	return s.notSaved(err)
}

func (s *Store) row(query string, args ...any) *sql.Row {
	return s.db.QueryRow(query, storable(args...)...)
}

func (s *Store) transact(work func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	return s.engine.explain(err, false)
}

func (s *Store) notSaved(err error) error {
	if err == nil {
		return nil
	}
	return s.engine.explain(err, true)
}

type scanner interface{ Scan(...any) error }

// readJSON decodes the one column of a row, and leaves value alone where there is no row.
func (s *Store) readJSON(row scanner, value any) error {
	var text []byte
	if err := row.Scan(&text); errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return s.explain(err)
	}
	return s.explain(json.Unmarshal(text, value))
}

// scanAll gives what scan makes of each row.
func scanAll[T any](s *Store, scan func(scanner, *T) error, query string, args ...any) ([]T, error) {
	rows, err := s.db.Query(query, storable(args...)...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	values := []T{}
	for rows.Next() {
		var value T
		if err := scan(rows, &value); err != nil {
			return nil, s.explain(err)
		}
		values = append(values, value)
	}
	return values, s.explain(rows.Err())
}

// readAll decodes the one column of each row.
func readAll[T any](s *Store, query string, args ...any) ([]T, error) {
	return scanAll(s, func(row scanner, value *T) error { return s.readJSON(row, value) }, query, args...)
}

func readTexts(s *Store, query string, args ...any) ([]string, error) {
	return scanAll(s, func(row scanner, text *string) error { return row.Scan(text) }, query, args...)
}
