package recipe

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/spreadsheet"
	"plingside/host/internal/base/textfile"
	"plingside/protocol"
)

const (
	mostRows = 10_000
	// A sheet may have a title and notes above its header.
	mostLinesAbove = 20
)

var errNoHeader = errors.New("no header")

type row struct {
	line   int
	texts  map[string]string
	values values
}

// readTable checks every row before any is run. The separator is the one that gives the inputs' columns.
func readTable(file protocol.File, inputs []protocol.RecipeInput) ([]row, error) {
	if len(inputs) == 0 {
		return nil, bad("Save the recipe again, with a value as an input.", "The recipe has no inputs for a file's rows to fill.")
	}
	text, err := textfile.Read(file, MostFileBytes, `In the spreadsheet, choose Save As and "CSV UTF-8".`)
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	failure := errNoHeader
	for _, separator := range ",;\t|" {
		rows, err := readRows(text, separator, inputs)
		if err == nil {
			return rows, nil
		} else if errors.Is(failure, errNoHeader) {
			failure = err
		}
	}
	if errors.Is(failure, errNoHeader) {
		first, _, _ := strings.Cut(strings.TrimSpace(string(text)), "\n")
		failure = problem.WithHint(bad("", "no header names all of the recipe's inputs; the file begins %.100q.", first),
			"Name a column after each input: %s.", names(inputs))
	}
	return nil, phrase.Errorf("%s: %w", file.Name, failure)
}

func readRows(text []byte, separator rune, inputs []protocol.RecipeInput) (rows []row, err error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	header, err := readHeader(reader, inputs)
	if err != nil {
		return nil, err
	}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, bad(`Put a cell that holds a quote in quotes, and double the quote: "24"" screen".`, "%v.", err)
		}
		line, _ := reader.FieldPos(0)
		switch {
		case isBlank(cells), slices.Equal(folded(cells), header):
			continue
		case len(cells) > len(header) && !isBlank(cells[len(header):]):
			return nil, problem.WithHint(bad("", "line %d has %d cells, and the header %d.", line, len(cells), len(header)),
				"Put a cell that holds %q in quotes.", separator)
		case len(rows) == mostRows:
			return nil, bad("Split it into smaller files.", "there are more than %d rows.", mostRows)
		}
		next := row{line: line, texts: map[string]string{}}
		for _, input := range inputs {
			column := slices.Index(header, fold(input.Name))
			if column >= len(cells) {
				return nil, bad("Fill in the row, or remove it.", "line %d has no cell for %q.", line, input.Name)
			}
			next.texts[input.Name] = strings.TrimSpace(cells[column])
		}
		if next.values, err = readValues(inputs, next.texts, separator == ';'); err != nil {
			return nil, phrase.Errorf("line %d: %w", line, err)
		}
		rows = append(rows, next)
	}
	if len(rows) == 0 {
		return nil, bad("Add a row for each replay.", "there are no rows under the header.")
	}
	return rows, nil
}

func readHeader(reader *csv.Reader, inputs []protocol.RecipeInput) ([]string, error) {
	for range mostLinesAbove {
		cells, _ := reader.Read()
		header := folded(cells)
		if slices.ContainsFunc(inputs, func(input protocol.RecipeInput) bool { return !slices.Contains(header, fold(input.Name)) }) {
			continue
		}
		for _, input := range inputs {
			if first := slices.Index(header, fold(input.Name)); slices.Contains(header[first+1:], header[first]) {
				return nil, bad("Rename or remove one of them.", "two columns are named %q.", input.Name)
			}
		}
		return header, nil
	}
	return nil, errNoHeader
}

func folded(cells []string) (names []string) {
	for _, cell := range cells {
		names = append(names, fold(cell))
	}
	return names
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// report writes the results as CSV. The byte-order mark tells Excel that it is UTF-8.
func report(inputs []protocol.RecipeInput, results []protocol.RowResult) string {
	var text strings.Builder
	text.WriteRune('\ufeff')
	writer := csv.NewWriter(&text)
	write := func(line, status, message string, value func(name string) string) {
		cells := []string{line}
		for _, input := range inputs {
			cells = append(cells, value(input.Name))
		}
		_ = spreadsheet.Write(writer, append(cells, status, message))
	}
	write("file line", "result", "message", func(name string) string { return name })
	for _, result := range results {
		write(strconv.Itoa(result.Line), string(result.Status), result.Message, func(name string) string { return result.Inputs[name] })
	}
	writer.Flush()
	return text.String()
}
