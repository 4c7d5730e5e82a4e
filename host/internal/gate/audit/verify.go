package audit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"iter"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
)

const batch = 500

// Lines yields the log from its start, a line at a time.
func (l *Log) Lines() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for after := int64(0); ; {
			lines, last, err := l.store.AuditAfter(after, batch)
			if err != nil {
				yield(nil, err)
			}
			if after = last; err != nil || len(lines) == 0 {
				return
			}
			for _, line := range lines {
				if !yield(line, nil) {
					return
				}
			}
		}
	}
}

func damaged(format string, args ...any) error {
	return problem.New("audit_damaged", "Compare the log with the copy at your audit destination.", format, args...)
}

// Verify checks the stored chain, and that none of its last events was removed. It gives the last event.
func (l *Log) Verify() (Event, error) {
	written, err := l.store.AuditWritten()
	if err := cmp.Or(l.store.Check(), err); err != nil {
		return Event{}, err
	}
	last, err := Verify(l.Lines())
	if err == nil && last.Seq < written {
		err = damaged("The audit log has a gap: it ends at event %d, and %d were written.", last.Seq, written)
	}
	return last, err
}

// Verify checks a chain from its first event, and gives the last.
func Verify(lines iter.Seq2[[]byte, error]) (last Event, _ error) {
	for line, err := range lines {
		if err != nil {
			return last, err
		}
		var event Event
		switch {
		case json.Unmarshal(line, &event) != nil || event.Seq == 0:
			return last, damaged("The audit log's line after event %d is not an event.", last.Seq)
		case event.Version > version:
			return last, problem.New(problem.Usage, "Update Plingside.", "Event %d has version %d, which this release cannot check.", event.Seq, event.Version)
		case event.Seq != last.Seq+1:
			return last, damaged("The audit log has a gap: event %d stands where %d belongs.", event.Seq, last.Seq+1)
		}
		// It is spelt afresh, since an export escapes what a terminal would obey.
		unsealed := event
		unsealed.Hash = ""
		sealed := seal(jsontext.Of(unsealed), last.Hash)
		if !bytes.Equal(sealed, line) && !jsontext.Equal(sealed, line) {
			return last, damaged("The audit log was edited: event %d does not match its hash.", event.Seq)
		}
		last = event
	}
	return last, nil
}
