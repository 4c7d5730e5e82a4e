package view

import (
	"cmp"
	"fmt"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const (
	mostGroups       = 40
	mostRowsReported = 12
)

var gaps = map[protocol.Gap]string{
	protocol.GapLimit:     "the list is longer than can be read",
	protocol.GapSlow:      "its server was too slow",
	protocol.GapFailed:    "its server failed",
	protocol.GapLoop:      "its server kept giving the same page",
	protocol.GapChanged:   "the list changed while it was read",
	protocol.GapUncounted: "its server gives no count",
}

// caveats says what an answer does not cover.
func caveats(partial protocol.Gap, uncompared int) (text string) {
	if partial != "" {
		text = "PARTIAL, because " + gaps[partial] + ": there may be more. Tell the user so.\n"
	}
	if uncompared > 0 {
		text += fmt.Sprintf("%d values are no number or date, and were left out.\n", uncompared)
	}
	return text
}

// Table answers the read tool.
func Table(table protocol.Table) string {
	text, sum := caveats(table.Partial, table.Uncompared), table.Query.Summarize
	if sum == nil {
		return text + Records(table.Records, table.Query.Offset, table.Total)
	}
	var lines []string
	for _, group := range table.Groups[:min(len(table.Groups), mostGroups)] {
		line := fmt.Sprint("count=", group.Count)
		if sum.Op != "count" {
			line = strings.TrimSpace(fmt.Sprintf("%s; %s of %s=%s %s", line, sum.Op, word(sum.Field), value(jsontext.Of(group.Value)), cut(table.Unit, 8)))
		}
		if sum.By != "" {
			line = word(sum.By) + "=" + word(group.Key) + ": " + line
		}
		lines = append(lines, line)
	}
	if table.GroupsTotal > len(lines) {
		lines = append(lines, fmt.Sprintf("and %d more groups", table.GroupsTotal-len(lines)))
	}
	return fmt.Sprintf("%s%d records match.\n%s", text, table.Total, block(lines))
}

// Bulk tells how work on many records ended: the counts, and the first rows that were not done.
func Bulk(step protocol.Step, batch protocol.Batch, rows []protocol.RowResult, halt error) string {
	text := caveats(batch.Partial, batch.Uncompared)
	if len(rows) == 0 && step.Status == protocol.StepDone {
		return text + "No record matches, so nothing was done."
	} else if len(rows) == 0 {
		return Step(step)
	}
	var counts, lines []string
	for _, status := range []protocol.RowStatus{protocol.RowDone, protocol.RowFailed, protocol.RowCheck, protocol.RowSkipped, protocol.RowNotRun} {
		count := 0
		for _, row := range rows {
			if row.Status != status {
				continue
			}
			if count++; row.Message != "" && len(lines) < mostRowsReported {
				lines = append(lines, fmt.Sprintf("[%s] %s: %s", word(cmp.Or(row.Record, &protocol.RecordRef{}).ID), status, cut(row.Message, mostValueRunes)))
			}
		}
		if count > 0 || status == protocol.RowDone {
			counts = append(counts, fmt.Sprintf("%d %s", count, strings.Replace(string(status), "check", "unknown", 1)))
		}
	}
	text += fmt.Sprintf("Of %d records: %s. The user has the full report, and can resume it. Do not run it again.", len(rows), strings.Join(counts, ", "))
	if halt != nil {
		lines = append(lines, cut(halt.Error(), mostLineRunes))
	}
	if len(lines) == 0 {
		return text
	}
	return text + "\n" + block(lines)
}
