package store

// SaveJob keeps what a job was given, under the seq of its first entry, for as long as its conversation.
func (s *Store) SaveJob(conversation string, seq int, job any) error {
	return s.exec(`INSERT INTO jobs VALUES ($1, $2, $3, $4) ON CONFLICT (owner, conversation, seq) DO UPDATE SET job = excluded.job`, s.owner, conversation, seq, text(job))
}

// Job reads that into job, if there is one.
func (s *Store) Job(conversation string, seq int, job any) error {
	return s.readJSON(s.row(`SELECT job FROM jobs WHERE owner = $1 AND conversation = $2 AND seq = $3`, s.owner, conversation, seq), job)
}
