// Package spreadsheet reads the tables that people save, and writes tables in which every cell stays text.
package spreadsheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

var negativeNumber = regexp.MustCompile(`^-\d+([.,]\d+)?$`)

func isFormula(cell string) bool {
	return strings.IndexAny(cell, "\t\r\n") == 0 || strings.IndexAny(strings.TrimSpace(cell), "=+-@＝＋－＠") == 0 && !negativeNumber.MatchString(cell)
}

// Write adds a row, with an apostrophe before any cell that a spreadsheet would run as a formula.
func Write(writer *csv.Writer, cells []string) error {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		if safe[i] = cell; isFormula(cell) {
			safe[i] = "'" + cell
		}
	}
	return writer.Write(safe)
}

// Unescape takes that apostrophe away again.
func Unescape(cell string) string {
	if rest, has := strings.CutPrefix(cell, "'"); has && isFormula(rest) {
		return rest
	}
	return cell
}

// CSV begins with a byte-order mark, which tells Excel that it is UTF-8. The separator is a comma by default.
func CSV(rows [][]string, separator rune) []byte {
	text := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(text)
	writer.Comma = cmp.Or(separator, ',')
	for _, cells := range rows {
		_ = Write(writer, cells)
	}
	writer.Flush()
	return text.Bytes()
}

// Workbook gives an .xlsx file.
func Workbook(rows [][]string) ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	for i, cells := range rows {
		first, _ := excelize.CoordinatesToCellName(1, i+1)
		if err := book.SetSheetRow(book.GetSheetName(0), first, &cells); err != nil {
			return nil, err
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}
