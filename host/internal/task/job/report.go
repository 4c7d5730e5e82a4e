package job

import (
	"slices"
	"strconv"
	"strings"

	"plingside/host/internal/base/spreadsheet"
	"plingside/protocol"
)

// FileColumns follow a file's own columns in its report. A page's rows have no line.
var FileColumns = []string{"result", "message", "file line"}

// Layout is how a job's rows came, and so how its report is written.
type Layout struct {
	Header     []string
	Separator  rune
	IsWorkbook bool
}

// Results gives every row as a run left it, from that run's entries. It need not have ended well.
func (j *Job) Results(entries []protocol.Entry) ([]protocol.RowResult, error) {
	rows, err := j.standing()
	for _, entry := range entries {
		if row := entry.Row; row != nil && row.Index >= 1 && row.Index <= len(rows) {
			rows[row.Index-1] = *row
		}
	}
	return rows, err
}

// Report writes the rows' own columns, and then their results. With no format, it keeps that of their file.
func (j *Job) Report(results []protocol.RowResult, format string) (file protocol.File, err error) {
	added := len(FileColumns)
	if j.Spec.Replay == nil {
		added--
	}
	header := slices.Clone(j.Header)
	for _, name := range FileColumns[:added] {
		for slices.ContainsFunc(header, func(own string) bool { return strings.EqualFold(own, name) }) {
			name = "plingside " + name
		}
		header = append(header, name)
	}
	table := [][]string{header}
	for i, result := range results {
		cells := make([]string, len(j.Header))
		copy(cells, j.Rows[i].Cells)
		table = append(table, append(cells, []string{string(result.Status), result.Message, strconv.Itoa(result.Line)}[:added]...))
	}
	if format == "xlsx" || format == "" && j.IsWorkbook {
		file.Content, err = spreadsheet.Workbook(table)
		return protocol.File{Name: j.Name + ".xlsx", Content: file.Content}, err
	}
	return protocol.File{Name: j.Name + ".csv", Content: spreadsheet.CSV(table, j.Separator)}, nil
}
