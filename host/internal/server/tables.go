package server

import (
	"cmp"
	"context"
	"strconv"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/selection"
	"plingside/host/internal/base/spreadsheet"
	"plingside/host/internal/gate"
	"plingside/protocol"
)

// exportTable writes a step's table. If the step holds only the first of its matches, the page is asked for all.
func (s *session) exportTable(ctx context.Context, ref protocol.TableRef) (file protocol.File, err error) {
	held, err := s.user.store.Conversation(ref.Conversation)
	if err != nil {
		return file, err
	} else if ref.Seq < 1 || ref.Seq > len(held.Entries) || cmp.Or(held.Entries[ref.Seq-1].Step, &protocol.Step{}).Table == nil {
		return file, problem.New("bad_params", "", "That step has no table.")
	}
	table := *held.Entries[ref.Seq-1].Step.Table
	if table.Query.Summarize == nil && len(table.Records) < table.Total {
		if table.Records, err = s.readAll(ctx, table); err != nil {
			return file, err
		}
	}
	return protocol.File{Name: cmp.Or(table.Collection, "records") + ".csv", Content: spreadsheet.CSV(rowsOf(table), ',')}, nil
}

func (s *session) readAll(ctx context.Context, table protocol.Table) ([]protocol.PageRecord, error) {
	if table.Total > gate.MostRows {
		return nil, problem.New("too_many", "Ask again with a narrower condition.", "%d records match, and at most %d can be saved.", table.Total, gate.MostRows)
	}
	table.Query.Offset = 0
	found, err := s.gate.Open(protocol.CallerAction, nil).Select(ctx, table.Page, table.Query, gate.MostRows)
	if problem.Is(err, protocol.CodeNoPage) {
		err = problem.WithHint(err, "Only the first of these records were kept. Open the page, and ask again.")
	} else if err == nil && found.Partial != "" && table.Partial == "" {
		err = problem.New("source_failed", "Try again in a moment. If it happens again, tell the site's developer.", "Only a part of the list could be read this time.")
	}
	return found.Records, err
}

func rowsOf(table protocol.Table) [][]string {
	sum := table.Query.Summarize
	if sum == nil {
		return selection.Rows(table.Records)
	}
	rows := [][]string{{sum.By, "count", sum.Op + " of " + sum.Field}}
	for _, group := range table.Groups {
		rows = append(rows, []string{group.Key, strconv.Itoa(group.Count), jsontext.String(group.Value)})
	}
	for i := range rows {
		if sum.Op == "count" {
			rows[i] = rows[i][:2]
		}
		if sum.By == "" {
			rows[i] = rows[i][1:]
		}
	}
	return rows
}
