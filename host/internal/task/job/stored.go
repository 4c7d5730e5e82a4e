package job

import (
	"cmp"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const format = "plingside.job/1"

// Spec is what a job was given. It is stored as JSON, and has either a replay or bulk work.
type Spec struct {
	Format string                 `json:"format"`
	Replay *protocol.ReplayParams `json:"replay,omitempty"`
	Bulk   *Bulk                  `json:"bulk,omitempty"`
}

// Bulk is one call for the rows that the person was shown.
type Bulk struct {
	Intent protocol.Intent `json:"intent"`
	Batch  protocol.Batch  `json:"batch"`
}

// Stored is a job as its conversation has it.
type Stored struct {
	Spec Spec
	// First is the seq of its first run.
	First int
	// Entries are the steps and rows of all its runs, up to the one that was asked for. Latest are that run's own.
	Entries, Latest []protocol.Entry
}

// Storage keeps conversations and their jobs.
type Storage interface {
	Conversation(id string) (protocol.Conversation, error)
	Job(conversation string, seq int, job any) error
}

// Load reads the run that a reference names. With andLater, it takes the job's later runs too.
func Load(storage Storage, ref protocol.JobRef, andLater bool) (stored Stored, err error) {
	held, err := storage.Conversation(ref.Conversation)
	if ref.Seq >= 1 && ref.Seq <= len(held.Entries) && held.Entries[ref.Seq-1].Job != nil {
		stored.First = cmp.Or(held.Entries[ref.Seq-1].Job.First, ref.Seq)
		err = storage.Job(ref.Conversation, stored.First, &stored.Spec)
	}
	if err != nil {
		return stored, err
	} else if stored.Spec.Format != format {
		return stored, problem.New("no_job", "Start it again.", "That job is no longer kept.")
	}
	isOwn := false
	for _, entry := range held.Entries {
		if entry.Job != nil || entry.Kind == protocol.EntryRequest {
			isOwn = entry.Job != nil && cmp.Or(entry.Job.First, entry.Seq) == stored.First && (entry.Seq <= ref.Seq || andLater)
		}
		if isOwn && entry.Job != nil {
			stored.Latest = nil
		} else if isOwn && (entry.Row != nil || entry.Step != nil) {
			stored.Entries, stored.Latest = append(stored.Entries, entry), append(stored.Latest, entry)
		}
	}
	return stored, nil
}
