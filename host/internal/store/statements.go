package store

import "database/sql"

// statement is a query that every step runs. Compiling one costs about as much as running it, so it is done once.
type statement int

var statements []string

func everyStep(query string) statement {
	statements = append(statements, query)
	return statement(len(statements) - 1)
}

// prepare cannot wait for a statement's first use, which may be in a transaction that holds the only connection.
func (s *Store) prepare() error {
	for _, query := range statements {
		prepared, err := s.db.Prepare(query)
		if err != nil {
			return err
		}
		s.prepared = append(s.prepared, prepared)
	}
	return nil
}

func (s *Store) run(which statement, args ...any) error {
	_, err := s.prepared[which].Exec(args...)
	return s.notSaved(err)
}

func (s *Store) within(tx *sql.Tx, which statement) *sql.Stmt { return tx.Stmt(s.prepared[which]) }
