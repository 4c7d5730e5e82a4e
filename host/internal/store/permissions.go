package store

import (
	"database/sql"

	"plingside/protocol"
)

var selectPermissions = everyStep(`SELECT permissions FROM permissions WHERE owner = $1`)

func noPermissions() protocol.Permissions {
	return protocol.Permissions{Mode: protocol.ModeStandard, Sites: []protocol.Site{}}
}

// Permissions gives all that the person has allowed.
func (s *Store) Permissions() (protocol.Permissions, error) {
	permissions := noPermissions()
	err := s.readJSON(s.prepared[selectPermissions].QueryRow(s.owner), &permissions)
	return permissions, err
}

// ChangePermissions changes them in one transaction, so that two hosts cannot undo each other.
func (s *Store) ChangePermissions(change func(*protocol.Permissions)) error {
	return s.notSaved(s.transact(func(tx *sql.Tx) error {
		permissions := noPermissions()
		// It is read by a write, which locks the row.
		locked := tx.QueryRow(`INSERT INTO permissions VALUES ($1, $2) ON CONFLICT (owner) DO UPDATE SET owner = excluded.owner RETURNING permissions`, s.owner, text(permissions))
		if err := s.readJSON(locked, &permissions); err != nil {
			return err
		}
		change(&permissions)
		_, err := tx.Exec(`UPDATE permissions SET permissions = $2 WHERE owner = $1`, s.owner, text(permissions))
		return err
	}))
}
