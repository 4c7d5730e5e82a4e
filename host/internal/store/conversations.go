package store

import (
	"database/sql"
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const (
	conversationsInAPage = 50
	infoColumn           = `json_object('id', id, 'title', title, 'origins', json(origins), 'updatedAt', updated_at)`
	latestJob            = `CASE WHEN EXISTS (SELECT 1 FROM jobs WHERE owner = c.owner AND conversation = c.id) THEN (SELECT entry -> 'job'
		FROM entries WHERE owner = c.owner AND conversation = c.id AND entry ->> 'kind' = 'job' ORDER BY seq DESC LIMIT 1) END`
)

var (
	touchConversation = everyStep(`INSERT INTO conversations (owner, id, title, updated_at) VALUES (?, ?, substr(?, 1, 120), ?)
		ON CONFLICT DO UPDATE SET updated_at = max(updated_at, excluded.updated_at)`)
	replaceEntry  = everyStep(`REPLACE INTO entries VALUES (?, ?, ?, ?, ?)`)
	replaceMemory = everyStep(`UPDATE conversations SET memory = ? WHERE owner = ? AND id = ?`)
)

func text(value any) string { return string(jsontext.Of(value)) }

// Conversations lists those that hold every word of the query, newest first.
func (s *Store) Conversations(search protocol.SearchParams) ([]protocol.ConversationInfo, error) {
	words := append([]string{}, strings.Fields(strings.ToLower(search.Query))...)
	return readAll[protocol.ConversationInfo](s, `SELECT json_set(`+infoColumn+`, '$.job', json(`+latestJob+`)) FROM conversations c
		WHERE owner = ? AND NOT EXISTS (SELECT 1 FROM json_each(?) word WHERE NOT EXISTS
			(SELECT 1 FROM entries WHERE owner = c.owner AND conversation = c.id AND instr(words, word.value)))
		ORDER BY updated_at DESC LIMIT ? OFFSET ?`, s.owner, text(words), conversationsInAPage, search.Offset)
}

// Conversation gives an empty one for an unknown id.
func (s *Store) Conversation(id string) (conversation protocol.Conversation, err error) {
	conversation.ConversationInfo = protocol.ConversationInfo{ID: id, Origins: []string{}}
	row := s.db.QueryRow(`SELECT `+infoColumn+` FROM conversations WHERE owner = ? AND id = ?`, s.owner, id)
	if err := s.readJSON(row, &conversation.ConversationInfo); err != nil {
		return conversation, err
	}
	conversation.Entries, err = readAll[protocol.Entry](s, `SELECT entry FROM entries WHERE owner = ? AND conversation = ? ORDER BY seq`, s.owner, id)
	return conversation, err
}

// StepsInTab gives the latest steps that ran in a tab since a time, oldest first.
func (s *Store) StepsInTab(tab int, since time.Time, most int) ([]protocol.EntryEvent, error) {
	events, err := readAll[protocol.EntryEvent](s, `SELECT json_object('conversation', c.id, 'entry', json(e.entry))
		FROM conversations c CROSS JOIN entries e ON e.owner = c.owner AND e.conversation = c.id
		WHERE c.owner = ?1 AND c.updated_at >= ?2 AND e.entry ->> '$.step.tab' = ?3 AND e.entry ->> 'at' >= ?2
		ORDER BY e.entry ->> 'at' DESC, e.seq DESC LIMIT ?4`, s.owner, since.UnixMilli(), tab, most)
	slices.Reverse(events)
	return events, err
}

// SaveEntry adds or replaces an entry. A conversation's first entry creates it and gives it its title.
func (s *Store) SaveEntry(id string, entry protocol.Entry) error {
	return s.notSaved(s.transact(func(tx *sql.Tx) error {
		_, err := s.within(tx, touchConversation).Exec(s.owner, id, entry.Text, entry.At)
		if err == nil {
			_, err = s.within(tx, replaceEntry).Exec(s.owner, id, entry.Seq, text(entry), searchable(entry))
		}
		return err
	}))
}

// searchable is folded here because SQLite folds only ASCII.
func searchable(entry protocol.Entry) string {
	words := []string{entry.Text}
	if step := entry.Step; step != nil {
		words = append(words, step.Origin, step.Description)
		for _, value := range step.Input.All() {
			words = append(words, jsontext.String(value))
		}
		if step.Record != nil {
			words = append(words, step.Record.Label)
		}
	}
	return strings.ToLower(strings.Join(words, "\n"))
}

// SaveOrigins records the sites whose data a conversation holds.
func (s *Store) SaveOrigins(id string, origins []string) error {
	return s.exec(`UPDATE conversations SET origins = ? WHERE owner = ? AND id = ?`, text(origins), s.owner, id)
}

// Memory reads what the agent remembers of a conversation into memory.
func (s *Store) Memory(id string, memory any) error {
	return s.readJSON(s.db.QueryRow(`SELECT memory FROM conversations WHERE owner = ? AND id = ?`, s.owner, id), memory)
}

// SaveMemory replaces it.
func (s *Store) SaveMemory(id string, memory any) error {
	return s.run(replaceMemory, text(memory), s.owner, id)
}

// DeleteConversation also empties the write-ahead log, where its text would linger.
func (s *Store) DeleteConversation(id string) error {
	return s.deleteConversations(`owner = ? AND id = ?`, s.owner, id)
}

// DeleteConversationsBefore deletes those whose last entry is older, whoever owns them.
func (s *Store) DeleteConversationsBefore(oldest time.Time) error {
	return s.deleteConversations(`updated_at < ?`, oldest.UnixMilli())
}

func (s *Store) deleteConversations(condition string, values ...any) error {
	if err := s.exec(`DELETE FROM conversations WHERE `+condition, values...); err != nil {
		return err
	}
	return s.exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
}
