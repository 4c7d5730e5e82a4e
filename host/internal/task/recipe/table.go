package recipe

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/spreadsheet"
	"plingside/host/internal/task/job"
	"plingside/protocol"
)

const (
	mostRows = 10_000
	// A sheet may have a title and notes above its header.
	mostLinesAbove = 20
)

var formulaError = regexp.MustCompile(`^#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!)$`)

// table is a file's rows, with each one's values for the recipe's inputs.
type table struct {
	job.Layout
	rows   []job.Row
	values []values
}

// nearHeader is the line that names the most inputs, though not all.
type nearHeader struct {
	cells, missing []string
}

// readTable checks every row before any is run. It takes the separator, or the sheet, that gives the inputs' columns.
func readTable(file protocol.File, inputs []protocol.RecipeInput) (table, error) {
	if len(inputs) == 0 {
		return table{}, bad("Save the recipe again, with a value as an input.", "The recipe has no inputs for a file's rows to fill.")
	}
	sheets, err := spreadsheet.Read(file, MostFileBytes)
	if err != nil {
		return table{}, err
	}
	var failure error
	var nearest nearHeader
	for _, sheet := range sheets {
		read, err := readSheet(sheet, inputs, &nearest)
		if err == nil && read.Header != nil {
			return read, nil
		}
		failure = cmp.Or(failure, err)
	}
	if failure == nil && nearest.cells == nil {
		failure = problem.WithHint(bad("", "there is no header."), "Name a column after each input: %s.", names(inputs))
	} else if failure == nil {
		failure = problem.WithHint(bad("", "there is no column %s; the header has %.200s.", quoted(nearest.missing), quoted(nearest.cells)),
			"Name a column after each input: %s.", names(inputs))
	}
	return table{}, phrase.Errorf("%s: %w", file.Name, failure)
}

func quoted(names []string) string { return `"` + strings.Join(names, `", "`) + `"` }

// readSheet gives no header, and no error, if no line names all the inputs.
func readSheet(sheet spreadsheet.Sheet, inputs []protocol.RecipeInput, nearest *nearHeader) (t table, err error) {
	var header []string
	above := 0
	for line, err := range sheet.Lines {
		switch {
		case header == nil:
			if above++; above > mostLinesAbove || err != nil && sheet.Separator == 0 {
				return t, err
			} else if !nearest.consider(line.Cells, inputs) {
				continue
			}
			header, t.Layout = folded(line.Cells), job.Layout{Header: line.Cells, Separator: sheet.Separator, IsWorkbook: sheet.Separator == 0}
			// A report can be run again as it is.
			if own := len(header) - len(job.FileColumns); own >= len(inputs) && slices.Equal(header[own:], folded(job.FileColumns)) {
				t.Header = t.Header[:own]
			}
			err = checkHeader(header, inputs)
		case err == nil && !isBlank(line.Cells) && !slices.Equal(folded(line.Cells), header):
			err = t.add(line, header, inputs)
		}
		if err != nil {
			return t, err
		}
	}
	if header != nil && len(t.rows) == 0 {
		err = bad("Add a row for each replay.", "there are no rows under the header.")
	}
	return t, err
}

// consider reports whether some cells name all the inputs, and remembers them if they come nearest so far.
func (n *nearHeader) consider(cells []string, inputs []protocol.RecipeInput) bool {
	var missing []string
	for _, input := range inputs {
		if !slices.Contains(folded(cells), fold(input.Name)) {
			missing = append(missing, input.Name)
		}
	}
	if !isBlank(cells) && (n.cells == nil || len(missing) < len(n.missing)) {
		*n = nearHeader{cells, missing}
	}
	return missing == nil
}

func checkHeader(header []string, inputs []protocol.RecipeInput) error {
	for _, input := range inputs {
		if first := slices.Index(header, fold(input.Name)); slices.Contains(header[first+1:], header[first]) {
			return bad("Rename or remove one of them.", "two columns are named %q.", input.Name)
		}
	}
	return nil
}

func (t *table) add(line spreadsheet.Line, header []string, inputs []protocol.RecipeInput) error {
	switch cells := line.Cells; {
	case t.IsWorkbook:
		// A workbook leaves out a row's last cells if they are empty.
		blanks := make([]string, len(header))
		line.Cells, line.Plain = slices.Concat(cells, blanks), slices.Concat(line.Plain, blanks)
	case len(cells) > len(header) && !isBlank(cells[len(header):]):
		return problem.WithHint(bad("", "line %d has %d cells, and the header %d.", line.Number, len(cells), len(header)),
			"Put a cell that holds %q in quotes.", t.Separator)
	case len(t.Header) < len(header):
		for i, cell := range cells {
			cells[i] = spreadsheet.Unescape(cell)
		}
	}
	if len(t.rows) == mostRows {
		return bad("Split it into smaller files.", "there are more than %d rows.", mostRows)
	}
	row := job.Row{Line: line.Number, Inputs: map[string]string{}, Cells: line.Cells[:min(len(line.Cells), len(t.Header))]}
	for _, input := range inputs {
		column := slices.Index(header, fold(input.Name))
		if column >= len(line.Cells) {
			return bad("Fill in the row, or remove it.", "line %d has no cell for %q.", line.Number, input.Name)
		} else if formulaError.MatchString(line.Cells[column]) && t.IsWorkbook {
			return bad("Correct the formula.", "line %d has the error %s for %q.", line.Number, line.Cells[column], input.Name)
		}
		// A number's format may round it, or group its thousands.
		if input.Type == "number" {
			line.Cells[column] = line.Plain[column]
		}
		row.Inputs[input.Name] = strings.TrimSpace(line.Cells[column])
	}
	typed, err := readValues(inputs, row.Inputs, t.Separator == ';')
	if err != nil {
		return phrase.Errorf("line %d: %w", line.Number, err)
	}
	t.rows, t.values = append(t.rows, row), append(t.values, typed)
	return nil
}

func folded(cells []string) (names []string) {
	for _, cell := range cells {
		names = append(names, fold(cell))
	}
	return names
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }
