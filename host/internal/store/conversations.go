package store

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const (
	conversationsInAPage = 50
	selectInfo           = `SELECT id, title, origins, updated_at, EXISTS (SELECT 1 FROM jobs WHERE owner = c.owner AND conversation = c.id)
		FROM conversations c WHERE owner = $1`
)

var (
	replaceEntry = everyStepTogether(`INSERT INTO conversations (owner, id, title, updated_at) VALUES ($1, $2, substr($6, 1, 120), $7)
		ON CONFLICT (owner, id) DO UPDATE SET updated_at = excluded.updated_at WHERE conversations.updated_at < excluded.updated_at`,
		`INSERT INTO entries VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (owner, conversation, seq) DO UPDATE SET entry = excluded.entry, words = excluded.words`)
	replaceMemory = everyStep(`UPDATE conversations SET memory = $1 WHERE owner = $2 AND id = $3`)

	lacksAWord = dialects{
		`SELECT 1 FROM json_each($2) word WHERE NOT EXISTS
			(SELECT 1 FROM entries WHERE owner = c.owner AND conversation = c.id AND instr(words, word.value))`,
		`SELECT 1 FROM json_array_elements_text($2::text::json) word WHERE NOT EXISTS
			(SELECT 1 FROM entries WHERE owner = c.owner AND conversation = c.id AND strpos(words, word.value) > 0)`,
	}
)

func text(value any) string { return string(jsontext.Of(value)) }

// scanInfo gives a conversation that has jobs an empty one.
func scanInfo(row scanner, info *protocol.ConversationInfo) error {
	var origins []byte
	var hasJobs bool
	if err := row.Scan(&info.ID, &info.Title, &origins, &info.UpdatedAt, &hasJobs); err != nil {
		return err
	} else if hasJobs {
		info.Job = &protocol.Job{}
	}
	return json.Unmarshal(origins, &info.Origins)
}

// Conversations lists those that hold every word of the query, newest first.
func (s *Store) Conversations(search protocol.SearchParams) ([]protocol.ConversationInfo, error) {
	words := append([]string{}, strings.Fields(strings.ToLower(strings.ReplaceAll(search.Query, "\x00", " ")))...)
	query := fmt.Sprintf(`%s AND NOT EXISTS (%s) ORDER BY updated_at DESC LIMIT $3 OFFSET $4`, selectInfo, s.spell(lacksAWord))
	found, err := scanAll(s, scanInfo, query, s.owner, text(words), conversationsInAPage, max(search.Offset, 0))
	for i, info := range found {
		if info.Job != nil && err == nil {
			found[i].Job, err = s.latestJob(info.ID)
		}
	}
	return found, err
}

func (s *Store) latestJob(id string) (job *protocol.Job, err error) {
	entries, err := readAll[protocol.Entry](s, `SELECT entry FROM entries WHERE owner = $1 AND conversation = $2 AND entry LIKE '%"kind":"job"%' ORDER BY seq`, s.owner, id)
	for _, entry := range entries {
		if entry.Kind == protocol.EntryJob {
			job = entry.Job
		}
	}
	return job, err
}

// ConversationIDs lists all of the owner's conversations, oldest first.
func (s *Store) ConversationIDs() ([]string, error) {
	return readTexts(s, `SELECT id FROM conversations WHERE owner = $1 ORDER BY updated_at`, s.owner)
}

// Conversation gives an empty one for an unknown id.
func (s *Store) Conversation(id string) (conversation protocol.Conversation, err error) {
	conversation.ConversationInfo = protocol.ConversationInfo{ID: id, Origins: []string{}}
	found, err := scanAll(s, scanInfo, selectInfo+` AND id = $2`, s.owner, id)
	if err != nil {
		return conversation, err
	}
	for _, info := range found {
		conversation.ConversationInfo, conversation.Job = info, nil
	}
	conversation.Entries, err = readAll[protocol.Entry](s, `SELECT entry FROM entries WHERE owner = $1 AND conversation = $2 ORDER BY seq`, s.owner, id)
	return conversation, err
}

// StepsInTab gives the latest steps that ran in a tab since a time, oldest first. It is for the inspector, and so for SQLite alone.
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
	return s.runPair(replaceEntry, s.owner, id, entry.Seq, text(entry), searchable(entry), entry.Text, entry.At)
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
	return s.exec(`UPDATE conversations SET origins = $1 WHERE owner = $2 AND id = $3`, text(origins), s.owner, id)
}

// Memory reads what the agent remembers of a conversation into memory.
func (s *Store) Memory(id string, memory any) error {
	return s.readJSON(s.row(`SELECT memory FROM conversations WHERE owner = $1 AND id = $2`, s.owner, id), memory)
}

// SaveMemory replaces it.
func (s *Store) SaveMemory(id string, memory any) error {
	return s.run(replaceMemory, text(memory), s.owner, id)
}

// DeleteConversation takes its entries and jobs with it.
func (s *Store) DeleteConversation(id string) error {
	return s.deleteConversations(`owner = $1 AND id = $2`, s.owner, id)
}

// DeleteConversationsBefore deletes those whose last entry is older, whoever owns them.
func (s *Store) DeleteConversationsBefore(oldest time.Time) error {
	return s.deleteConversations(`updated_at < $1`, oldest.UnixMilli())
}

func (s *Store) deleteConversations(condition string, values ...any) error {
	if err := s.exec(`DELETE FROM conversations WHERE `+condition, values...); err != nil {
		return err
	}
	return s.engine.purge(s)
}
