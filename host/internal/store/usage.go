package store

import (
	"database/sql"
	"time"
)

var (
	addUsage = everyStep(`INSERT INTO usage VALUES ($1, $2, $3) ON CONFLICT (owner, day) DO UPDATE SET tokens = usage.tokens + excluded.tokens`)
	getUsage = everyStep(`SELECT tokens FROM usage WHERE owner = $1 AND day = $2`)

	addUsages = everyStep(`INSERT INTO usage VALUES ($1, $3, $4), ($2, $3, $4) ON CONFLICT (owner, day) DO UPDATE SET tokens = usage.tokens + excluded.tokens`)
	getUsages = everyStep(`SELECT coalesce((SELECT tokens FROM usage WHERE owner = $1 AND day = $3), 0), coalesce((SELECT tokens FROM usage WHERE owner = $2 AND day = $3), 0)`)
)

func dayOf(moment time.Time) string { return moment.UTC().Format(time.DateOnly) }

func minuteOf(moment time.Time) int64 { return moment.Unix() / 60 }

// Spent gives the tokens of a day, by the machine's clock in UTC.
func (s *Store) Spent(day time.Time) (tokens int, err error) {
	err = s.readJSON(s.prepared[getUsage].QueryRow(s.owner, dayOf(day)), &tokens)
	return tokens, err
}

// Spend adds to them.
func (s *Store) Spend(day time.Time, tokens int) error {
	return s.run(addUsage, s.owner, dayOf(day), tokens)
}

// SpentWith gives the owner's tokens of a day, and those of a group that they are part of.
func (s *Store) SpentWith(group string, day time.Time) (own, all int, err error) {
	err = s.use(getUsages, func(query *sql.Stmt) error { return query.QueryRow(s.owner, group, dayOf(day)).Scan(&own, &all) })
	// On SQLite it shares a commit with writes, and fails with them.
	return own, all, s.notSaved(err)
}

// SpendWith adds to both, as one.
func (s *Store) SpendWith(group string, day time.Time, tokens int) error {
	return s.run(addUsages, s.owner, group, dayOf(day), tokens)
}

// DailyUsage is the tokens of one day.
type DailyUsage struct {
	Day    string `json:"day"`
	Tokens int64  `json:"tokens"`
}

// Usage lists every day's tokens.
func (s *Store) Usage() ([]DailyUsage, error) {
	return scanAll(s, func(row scanner, usage *DailyUsage) error { return row.Scan(&usage.Day, &usage.Tokens) },
		`SELECT day, tokens FROM usage WHERE owner = $1 ORDER BY day`, s.owner)
}

// CountRequest counts one more request, and gives how many that minute has had.
func (s *Store) CountRequest(now time.Time) (count int, err error) {
	err = s.row(`INSERT INTO requests VALUES ($1, $2, 1) ON CONFLICT (owner) DO UPDATE SET minute = excluded.minute,
		count = CASE WHEN requests.minute = excluded.minute THEN requests.count + 1 ELSE 1 END RETURNING count`, s.owner, minuteOf(now)).Scan(&count)
	return count, s.notSaved(err)
}

// ForgetUsage deletes the owner's counts of tokens and requests.
func (s *Store) ForgetUsage() error {
	if err := s.exec(`DELETE FROM usage WHERE owner = $1`, s.owner); err != nil {
		return err
	}
	return s.exec(`DELETE FROM requests WHERE owner = $1`, s.owner)
}

// ExpireVisitors deletes the conversations and counts that are older, of every owner but the local one.
func (s *Store) ExpireVisitors(oldest time.Time) error {
	err := s.exec(`DELETE FROM usage WHERE owner <> $1 AND day < $2`, LocalOwner, dayOf(oldest))
	if err == nil {
		err = s.exec(`DELETE FROM requests WHERE minute < $1`, minuteOf(oldest))
	}
	if err == nil {
		err = s.deleteConversations(`owner <> $1 AND updated_at < $2`, LocalOwner, oldest.UnixMilli())
	}
	return err
}

// HoldsAny reports whether the owner has a conversation, a count or an audit event.
func (s *Store) HoldsAny() (holds bool, err error) {
	err = s.row(`SELECT EXISTS (SELECT 1 FROM conversations WHERE owner = $1) OR EXISTS (SELECT 1 FROM usage WHERE owner = $1)
		OR EXISTS (SELECT 1 FROM requests WHERE owner = $1) OR EXISTS (SELECT 1 FROM audit WHERE owner = $1)`, s.owner).Scan(&holds)
	return holds, err
}
