package store

// SaveJob keeps what a job was given, under the seq of its first entry, for as long as its conversation.
func (s *Store) SaveJob(conversation string, seq int, job any) error {
	return s.exec(`REPLACE INTO jobs VALUES (?, ?, ?, ?)`, s.owner, conversation, seq, text(job))
}

// Job reads that into job, if there is one.
func (s *Store) Job(conversation string, seq int, job any) error {
	return s.readJSON(s.db.QueryRow(`SELECT job FROM jobs WHERE owner = ? AND conversation = ? AND seq = ?`, s.owner, conversation, seq), job)
}
