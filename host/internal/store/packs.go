package store

import "plingside/protocol"

// Packs lists the files of a person's site packs by name. Visitors have none, so PostgreSQL has no table for them.
func (s *Store) Packs() ([]protocol.File, error) {
	return readAll[protocol.File](s, `SELECT file FROM packs WHERE owner = ? ORDER BY name`, s.owner)
}

// SavePack replaces the pack whose name the file has.
func (s *Store) SavePack(file protocol.File) error {
	return s.exec(`REPLACE INTO packs VALUES (?, ?, ?)`, s.owner, file.Name, text(file))
}

// DeletePack does nothing if there is no such pack.
func (s *Store) DeletePack(name string) error {
	return s.exec(`DELETE FROM packs WHERE owner = ? AND name = ?`, s.owner, name)
}
