// Package spreadsheet writes CSV in which every cell stays text.
package spreadsheet

import (
	"encoding/csv"
	"strings"
)

// Write adds a row, with an apostrophe before any cell that a spreadsheet would run as a formula.
func Write(writer *csv.Writer, cells []string) error {
	for i, cell := range cells {
		if strings.IndexAny(cell, "\t\r\n") == 0 || strings.IndexAny(strings.TrimSpace(cell), "=+-@＝＋－＠") == 0 {
			cells[i] = "'" + cell
		}
	}
	return writer.Write(cells)
}
