package store

import "time"

var addUsage = everyStep(`INSERT INTO usage VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET tokens = tokens + excluded.tokens`)

// Spent gives the tokens of a day, by the machine's clock in UTC.
func (s *Store) Spent(day time.Time) (tokens int, err error) {
	err = s.readJSON(s.db.QueryRow(`SELECT tokens FROM usage WHERE owner = ? AND day = ?`, s.owner, day.UTC().Format(time.DateOnly)), &tokens)
	return tokens, err
}

// Spend adds to them.
func (s *Store) Spend(day time.Time, tokens int) error {
	return s.run(addUsage, s.owner, day.UTC().Format(time.DateOnly), tokens)
}
