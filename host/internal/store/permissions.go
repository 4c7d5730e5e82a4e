package store

import (
	"database/sql"

	"plingside/protocol"
)

var selectPermissions = everyStep(`SELECT permissions FROM permissions WHERE owner = ?`)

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
		if err := s.readJSON(s.within(tx, selectPermissions).QueryRow(s.owner), &permissions); err != nil {
			return err
		}
		change(&permissions)
		_, err := tx.Exec(`REPLACE INTO permissions VALUES (?, ?)`, s.owner, text(permissions))
		return err
	}))
}
