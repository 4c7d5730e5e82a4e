package view

import (
	"fmt"
	"slices"
	"strings"

	"plingside/protocol"
)

const (
	mostRecords     = 30
	mostRecordBytes = 4500
	mostOtherIDs    = 20
)

func recordBudget(pages []Page) int { return mostRecordBytes / min(len(pages), 3) }

// listed is a record with its line in the view.
type listed struct {
	*protocol.PageRecord
	line string
}

// choose takes the rows in the viewport, then the first and the last rows in turn, while they fit.
func choose(records []protocol.PageRecord, total, budget int) []listed {
	rank := func(record listed) int {
		fromEnd := min(2*record.Position, 2*(total-record.Position)+1)
		// The very first and the very last row come even before a viewport that would fill the view.
		if record.InViewport && fromEnd > 2 {
			return 3
		} else if fromEnd > 2 {
			return fromEnd + 1
		}
		return fromEnd
	}
	chosen := make([]listed, len(records))
	for i := range records {
		chosen[i].PageRecord = &records[i]
	}
	slices.SortStableFunc(chosen, func(a, b listed) int { return rank(a) - rank(b) })
	count := 0
	for ; count < min(len(chosen), mostRecords) && budget > 0; count++ {
		chosen[count].line = recordLine(*chosen[count].PageRecord)
		budget -= len(chosen[count].line)
	}
	slices.SortStableFunc(chosen[:count], func(a, b listed) int { return a.Position - b.Position })
	return chosen[:count]
}

// Shown gives the records of one of the pages that their view holds.
func Shown(page Page, pages []Page) (shown []protocol.PageRecord) {
	for _, record := range choose(page.Records, page.Snapshot.Context.RecordsTotal, recordBudget(pages)) {
		shown = append(shown, *record.PageRecord)
	}
	return shown
}

func addRecords(page Page, budget int, add func(key, text string)) {
	held := page.Snapshot.Context
	for _, collection := range held.Collections {
		if collection.Partial != "" {
			add("collection "+collection.ID, fmt.Sprintf("collection %s may have more records than are counted here: %s", word(collection.ID), gaps[collection.Partial]))
		} else if len(held.Collections) > 1 || collection.Total < held.RecordsTotal {
			add("collection "+collection.ID, fmt.Sprintf("collection %s has %d records, with %s", word(collection.ID), collection.Total, word(strings.Join(collection.Fields, ", "))))
		}
	}
	if held.RecordsTotal == 0 {
		return
	}
	shown := choose(page.Records, held.RecordsTotal, budget)
	switch search := pageSearch(page); {
	case len(shown) < held.RecordsTotal:
		add("records", fmt.Sprintf("%d of %d records, first to last (%s finds the others):", len(shown), held.RecordsTotal, ReadTool))
	case search != "":
		add("records", fmt.Sprintf("%d records are loaded (%s may find others):", len(shown), word(search)))
	default:
		add("records", fmt.Sprintf("all %d records, first to last:", len(shown)))
	}
	var onScreen, shownIDs []string
	position, skips, scope := 0, 0, ""
	skipTo := func(next int) {
		if left := next - position - 1; left > 0 {
			skips++
			add(fmt.Sprint("gap ", skips), fmt.Sprintf("… %d left out …", left))
		}
		position = next
	}
	mixed := slices.ContainsFunc(shown, func(record listed) bool { return record.Scope != shown[0].Scope })
	for _, record := range shown {
		skipTo(record.Position)
		if mixed && record.Scope != scope {
			scope = record.Scope
			add("region of "+record.ID, "in "+word(scope)+":")
		}
		add("record "+record.ID, record.line)
		shownIDs = append(shownIDs, record.ID)
		if record.InViewport {
			onScreen = append(onScreen, word(record.ID))
		}
	}
	skipTo(held.RecordsTotal + 1)
	if len(onScreen) > 0 && len(onScreen) < held.RecordsTotal {
		add("on screen", "on screen: "+strings.Join(onScreen, ", "))
	}

	if line := counts(page); line != "" {
		add("counts", line)
	}

	var others []string
	for _, id := range held.RecordIDs {
		if len(others) < mostOtherIDs && !slices.Contains(shownIDs, id) {
			others = append(others, word(id))
		}
	}
	if len(others) > 0 {
		add("other ids", "ids left out: "+list(others, ", ", held.RecordsTotal-len(shown)))
	}
}

// Cite names a record in a way that tells it from one with the same id on another page.
func Cite(page Page, id string) string { return fmt.Sprintf("page%d:%s", page.number, id) }

func hasIDOfAnother(page Page, pages []Page) bool {
	return slices.ContainsFunc(pages, func(other Page) bool {
		return other.Key != page.Key && slices.ContainsFunc(other.Records, func(theirs protocol.PageRecord) bool {
			return slices.ContainsFunc(page.Records, func(own protocol.PageRecord) bool { return own.ID == theirs.ID })
		})
	})
}

// Records answers the read tool with a window of the matches.
func Records(records []protocol.PageRecord, offset, total int) string {
	if len(records) == 0 {
		return fmt.Sprintf("No records here; %d match in all.", total)
	}
	var lines []string
	for budget := mostRecordBytes; len(lines) < len(records) && budget > 0; {
		lines = append(lines, recordLine(records[len(lines)]))
		budget -= len(lines[len(lines)-1])
	}
	return window("records", lines, offset, total)
}

func window(things string, lines []string, offset, total int) string {
	heading := fmt.Sprintf("%d %s match.", total, things)
	if next := offset + len(lines); next < total {
		heading += fmt.Sprintf(" These are %d to %d; offset %d gives more.", offset+1, next, next)
	}
	return heading + "\n" + block(lines)
}
