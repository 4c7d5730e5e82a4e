package store

import (
	"database/sql"
	"fmt"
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
`, `
ALTER TABLE conversations RENAME TO old_conversations;
ALTER TABLE entries RENAME TO old_entries;
ALTER TABLE permissions RENAME TO old_permissions;
ALTER TABLE usage RENAME TO old_usage;
ALTER TABLE recipes RENAME TO old_recipes;
ALTER TABLE row_progress RENAME TO old_row_progress;

CREATE TABLE conversations (
	owner      TEXT NOT NULL,
	id         TEXT NOT NULL,
	title      TEXT NOT NULL DEFAULT '',
	origins    TEXT NOT NULL DEFAULT '[]',
	memory     TEXT NOT NULL DEFAULT 'null',
	updated_at INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (owner, id)
);
CREATE TABLE entries (
	owner        TEXT NOT NULL,
	conversation TEXT NOT NULL,
	seq          INTEGER NOT NULL,
	entry        TEXT NOT NULL,
	words        TEXT NOT NULL,
	PRIMARY KEY (owner, conversation, seq),
	FOREIGN KEY (owner, conversation) REFERENCES conversations ON DELETE CASCADE
);
CREATE TABLE permissions (owner TEXT PRIMARY KEY, permissions TEXT NOT NULL);
CREATE TABLE usage (owner TEXT NOT NULL, day TEXT NOT NULL, tokens INTEGER NOT NULL, PRIMARY KEY (owner, day));
CREATE TABLE recipes (owner TEXT NOT NULL, name TEXT NOT NULL COLLATE NOCASE, recipe TEXT NOT NULL, PRIMARY KEY (owner, name));
CREATE TABLE row_progress (
	owner    TEXT NOT NULL,
	recipe   TEXT NOT NULL,
	row      TEXT NOT NULL,
	progress TEXT NOT NULL,
	PRIMARY KEY (owner, recipe, row)
);

INSERT INTO conversations SELECT 'local', * FROM old_conversations;
INSERT INTO entries SELECT 'local', * FROM old_entries;
INSERT INTO permissions SELECT 'local', permissions FROM old_permissions;
INSERT INTO usage SELECT 'local', * FROM old_usage;
INSERT INTO recipes SELECT 'local', * FROM old_recipes;
INSERT INTO row_progress SELECT 'local', * FROM old_row_progress;

DROP TABLE old_entries;
DROP TABLE old_conversations;
DROP TABLE old_permissions;
DROP TABLE old_usage;
DROP TABLE old_recipes;
DROP TABLE old_row_progress;

ALTER TABLE journal ADD COLUMN owner TEXT NOT NULL DEFAULT 'local';
ALTER TABLE audit ADD COLUMN owner TEXT NOT NULL DEFAULT 'local';
`, `
CREATE TABLE jobs (
	owner        TEXT NOT NULL,
	conversation TEXT NOT NULL,
	seq          INTEGER NOT NULL,
	job          TEXT NOT NULL,
	PRIMARY KEY (owner, conversation, seq),
	FOREIGN KEY (owner, conversation) REFERENCES conversations ON DELETE CASCADE
);
`, `
CREATE TABLE requests (owner TEXT PRIMARY KEY, minute INTEGER NOT NULL, count INTEGER NOT NULL);
`, `
CREATE TABLE packs (owner TEXT NOT NULL, name TEXT NOT NULL COLLATE NOCASE, file TEXT NOT NULL, PRIMARY KEY (owner, name));
`}

func migrate(tx *sql.Tx) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version > len(migrations) {
		return tooNew(version, len(migrations))
	}
	for ; version < len(migrations); version++ {
		if _, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", migrations[version], version+1)); err != nil {
			return err
		}
	}
	return nil
}
