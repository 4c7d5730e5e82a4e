package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/textfile"
	"plingside/protocol"
)

const mostUnzippedBytes = 100 << 20

// Line is a row of a file.
type Line struct {
	Number int
	// Cells are as a person sees them. Plain has a workbook's numbers without their format.
	Cells, Plain []string
}

// Sheet is one way to read a file: with one of the separators, or one of a workbook's sheets, which has none.
type Sheet struct {
	Separator rune
	Lines     iter.Seq2[Line, error]
}

// Read gives the ways to read a CSV or .xlsx file, the likeliest first.
func Read(file protocol.File, mostBytes int) (sheets []Sheet, err error) {
	isWorkbook := slices.Contains([]string{".xlsx", ".xlsm", ".xls", ".ods"}, strings.ToLower(filepath.Ext(file.Name))) || bytes.HasPrefix(file.Content, []byte("PK\x03\x04"))
	if isWorkbook && len(file.Content) <= mostBytes {
		return readWorkbook(file)
	}
	text, err := textfile.Read(file, mostBytes, `In the spreadsheet, choose Save As and "CSV UTF-8".`)
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for _, separator := range ",;\t|" {
		sheets = append(sheets, Sheet{separator, linesOf(text, separator)})
	}
	return sheets, err
}

func linesOf(text []byte, separator rune) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		for {
			cells, err := reader.Read()
			line := Line{Cells: cells, Plain: cells}
			if err == nil {
				line.Number, _ = reader.FieldPos(0)
			} else if !errors.Is(err, io.EOF) {
				err = problem.New(problem.Usage, `Put a cell that holds a quote in quotes, and double the quote: "24"" screen".`, "%v.", err)
			}
			if errors.Is(err, io.EOF) || !yield(line, err) {
				return
			}
		}
	}
}

func readWorkbook(file protocol.File) (sheets []Sheet, err error) {
	unreadable := func(err error) error {
		return problem.New(problem.Usage, `In the spreadsheet, choose Save As and "Excel Workbook (.xlsx)", with no password.`, "%s cannot be read as an .xlsx file: %v.", file.Name, err)
	}
	// With the second limit as high as the first, nothing is unpacked to the disk, and so nothing needs closing.
	book, err := excelize.OpenReader(bytes.NewReader(file.Content), excelize.Options{
		UnzipSizeLimit: mostUnzippedBytes, UnzipXMLSizeLimit: mostUnzippedBytes, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, unreadable(err)
	}
	names := book.GetSheetList()
	// The sheet that was in view when it was saved is the likeliest.
	if active := book.GetActiveSheetIndex(); active > 0 && active < len(names) {
		names = slices.Concat(names[active:active+1], names[:active], names[active+1:])
	}
	for _, name := range names {
		sheets = append(sheets, Sheet{Lines: func(yield func(Line, error) bool) {
			if err := eachRow(book, name, yield); err != nil {
				yield(Line{}, unreadable(err))
			}
		}})
	}
	return sheets, nil
}

func eachRow(book *excelize.File, sheet string, yield func(Line, error) bool) error {
	shown, err := book.Rows(sheet)
	raw, rawErr := book.Rows(sheet)
	if err != nil || rawErr != nil {
		return errors.Join(err, rawErr)
	}
	for number := 1; shown.Next() && raw.Next(); number++ {
		cells, err := shown.Columns()
		plain, rawErr := raw.Columns(excelize.Options{RawCellValue: true})
		if err != nil || rawErr != nil {
			return errors.Join(err, rawErr)
		}
		for i, cell := range plain {
			// Excel keeps 19.99 as 19.989999999999998, and shows 15 digits.
			if value, err := strconv.ParseFloat(cell, 64); err == nil && strings.ContainsAny(cell, ".eE") {
				value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
				plain[i] = strconv.FormatFloat(value, 'f', -1, 64)
			}
		}
		if len(cells) > 0 && !yield(Line{number, cells, plain}, nil) {
			break
		}
	}
	return shown.Error()
}
