package store

import "database/sql"

// A database at version n has had the first n of these. Add to the list; never edit it.
var postgresMigrations = []string{`
CREATE TABLE conversations (
	owner      TEXT NOT NULL,
	id         TEXT NOT NULL,
	title      TEXT NOT NULL DEFAULT '',
	origins    TEXT NOT NULL DEFAULT '[]',
	memory     TEXT NOT NULL DEFAULT 'null',
	updated_at BIGINT NOT NULL DEFAULT 0,
	PRIMARY KEY (owner, id)
);
CREATE TABLE entries (
	owner        TEXT NOT NULL,
	conversation TEXT NOT NULL,
	seq          BIGINT NOT NULL,
	entry        TEXT NOT NULL,
	words        TEXT NOT NULL,
	PRIMARY KEY (owner, conversation, seq),
	FOREIGN KEY (owner, conversation) REFERENCES conversations ON DELETE CASCADE
);
CREATE TABLE jobs (
	owner        TEXT NOT NULL,
	conversation TEXT NOT NULL,
	seq          BIGINT NOT NULL,
	job          TEXT NOT NULL,
	PRIMARY KEY (owner, conversation, seq),
	FOREIGN KEY (owner, conversation) REFERENCES conversations ON DELETE CASCADE
);
CREATE TABLE permissions (owner TEXT PRIMARY KEY, permissions TEXT NOT NULL);
CREATE TABLE usage (owner TEXT NOT NULL, day TEXT NOT NULL, tokens BIGINT NOT NULL, PRIMARY KEY (owner, day));
CREATE TABLE requests (owner TEXT PRIMARY KEY, minute BIGINT NOT NULL, count BIGINT NOT NULL);
CREATE TABLE journal (request TEXT PRIMARY KEY, intent TEXT NOT NULL, owner TEXT NOT NULL, place BIGINT GENERATED ALWAYS AS IDENTITY);
CREATE TABLE audit (seq BIGINT PRIMARY KEY, line TEXT NOT NULL, owner TEXT NOT NULL);
CREATE TABLE audit_log (id TEXT PRIMARY KEY, written BIGINT NOT NULL);
INSERT INTO audit_log VALUES (left(md5(gen_random_uuid()::text), 16), 0);
CREATE TABLE forwarded (destination TEXT PRIMARY KEY, seq BIGINT NOT NULL);
`}

func migratePostgres(tx *sql.Tx) error {
	// Replicas that start together take turns.
	_, err := tx.Exec(`SELECT pg_advisory_xact_lock($1)`, lockKey("migration"))
	if err == nil {
		_, err = tx.Exec(`CREATE TABLE IF NOT EXISTS plingside_schema (version INTEGER PRIMARY KEY)`)
	}
	var version int
	if err == nil {
		err = tx.QueryRow(`SELECT coalesce(max(version), 0) FROM plingside_schema`).Scan(&version)
	}
	if version > len(postgresMigrations) {
		return tooNew(version, len(postgresMigrations))
	}
	for ; err == nil && version < len(postgresMigrations); version++ {
		if _, err = tx.Exec(postgresMigrations[version]); err == nil {
			_, err = tx.Exec(`INSERT INTO plingside_schema VALUES ($1)`, version+1)
		}
	}
	return err
}
