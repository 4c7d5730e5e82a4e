package store

import "time"

var addUsage = everyStep(`INSERT INTO usage VALUES (?, ?) ON CONFLICT DO UPDATE SET tokens = tokens + excluded.tokens`)

// Spent gives the tokens of a day, by the machine's clock in UTC.
func (s *Store) Spent(day time.Time) (tokens int, err error) {
	err = readJSON(s.db.QueryRow(`SELECT tokens FROM usage WHERE day = ?`, day.UTC().Format(time.DateOnly)), &tokens)
	return tokens, err
}

// Spend adds to them.
func (s *Store) Spend(day time.Time, tokens int) error {
	return s.run(addUsage, day.UTC().Format(time.DateOnly), tokens)
}
