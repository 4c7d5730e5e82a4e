package agent

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/schema"
	"plingside/host/internal/base/words"
	"plingside/host/internal/gate"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// leaf is one text, number or boolean of an input.
type leaf struct {
	path          string
	value, schema json.RawMessage
}

// leavesOf leaves out the row, which the gate checks against the page.
func leavesOf(tool view.Tool, input json.RawMessage) []leaf {
	if !gate.IsReadable(input) {
		return nil
	}
	if tool.Rows != "" || tool.Schema == nil {
		input = jsontext.From(input, "record").JSON()
	}
	return leaf{value: input, schema: tool.Schema}.split()
}

func (l leaf) split() (leaves []leaf) {
	var items []json.RawMessage
	switch {
	case isObject(l.value):
		for key, value := range protocol.Object(l.value).All() {
			leaves = append(leaves, leaf{strings.TrimPrefix(l.path+"."+key, "."), value, schema.Part(l.schema, key)}.split()...)
		}
	case json.Unmarshal(l.value, &items) == nil:
		for _, item := range items {
			leaves = append(leaves, leaf{l.path, item, schema.Part(l.schema, "")}.split()...)
		}
	default:
		leaves = []leaf{l}
	}
	return leaves
}

// guessed gives the paths of a small model's values that came from nobody.
func (a *Agent) guessed(tool view.Tool, input json.RawMessage) (paths []string) {
	if !a.Model.Small || tool.ReadOnly {
		return nil
	}
	known := sourceOf(append(a.memory.personsWords(), a.pagesWords()...))
	for _, l := range leavesOf(tool, input) {
		text := string(l.value)
		if text != "true" && text != "false" && !schema.Offers(l.schema, l.value) && !known.holds(l.value) {
			paths = append(paths, l.path)
		}
	}
	return slices.Compact(paths)
}

// pagesWords leaves out the results that failed, which may only quote the model's own value.
func (a *Agent) pagesWords() []string {
	texts := []string{a.view.Since(nil)}
	for _, page := range a.pages {
		for _, record := range page.Records {
			texts = append(texts, record.ID+" "+record.Label+" "+string(record.Fields))
		}
	}
	for _, turn := range a.memory.Turns {
		if texts = append(texts, turn.Page, turn.Day); turn.Role == chat.Result && !turn.Failed {
			texts = append(texts, turn.Text)
		}
	}
	return texts
}

// source is what some texts say.
type source struct {
	text  string
	words []string
	lines [][]numeral
}

func sourceOf(texts []string) source {
	// Results quote JSON, whose escapes would run into the next word.
	s := source{text: strings.NewReplacer(`\n`, " ", `\t`, " ", `\u003c`, "<").Replace(strings.Join(texts, "\n"))}
	s.words = slices.Compact(slices.Sorted(slices.Values(words.Of(s.text))))
	for line := range strings.Lines(s.text) {
		s.lines = append(s.lines, numeralsIn(line))
	}
	return s
}

// holds wants each word of a value somewhere, and its numbers in one line: any long page has those of any date.
func (s source) holds(value json.RawMessage) bool {
	text, isNumber := jsontext.String(value), value[0] != '"'
	for _, word := range words.Of(text) {
		// One character of a script without spaces is inside the pairs that the source was split into.
		isInside := len(word) > 2 && len([]rune(word)) == 1 && strings.Contains(s.text, word)
		if !unicode.IsDigit([]rune(word)[0]) && !words.Has(s.words, word) && !isInside {
			return false
		}
	}
	wanted := numeralsIn(text)
	if number, err := strconv.ParseFloat(text, 64); isNumber && err == nil {
		wanted = []numeral{{readings: []float64{math.Abs(number)}}}
	} else if len(wanted) > 1 {
		// "10:00" says no more than "10".
		wanted = slices.DeleteFunc(wanted, func(n numeral) bool { return slices.Contains(n.readings, 0) })
	}
	return len(wanted) == 0 || slices.ContainsFunc(s.lines, func(line []numeral) bool {
		return !slices.ContainsFunc(wanted, func(want numeral) bool {
			return !slices.ContainsFunc(line, func(held numeral) bool { return (!isNumber || !held.inName) && held.mayBe(want) })
		})
	})
}

// numeral is a number as it is written, which "1,200" can be in two ways.
type numeral struct {
	readings []float64
	// inName marks one that follows a letter, as in the id t2, and so is no amount.
	inName bool
}

var numerals = regexp.MustCompile(`([A-Za-z]?)(\d+(?:[.,'’]\d+)*)`)

func numeralsIn(text string) (found []numeral) {
	for _, match := range numerals.FindAllStringSubmatch(norm.NFKC.String(text), -1) {
		n := numeral{inName: match[1] != ""}
		for _, notation := range notations {
			if notation.form.MatchString(match[2]) {
				value, _ := strconv.ParseFloat(notation.plain.Replace(match[2]), 64)
				n.readings = append(n.readings, value)
			}
		}
		if n.readings != nil {
			found = append(found, n)
			continue
		}
		// It is several numbers, as in the date 5.3.2027.
		found = append(found, numeralsIn(strings.NewReplacer(".", " ", ",", " ", "'", " ", "’", " ").Replace(match[0]))...)
	}
	return found
}

var notations = []struct {
	form  *regexp.Regexp
	plain *strings.Replacer
}{
	{regexp.MustCompile(`^\d+((,\d\d)*[,'’]\d{3})*(\.\d+)?$`), strings.NewReplacer(",", "", "'", "", "’", "")},
	{regexp.MustCompile(`^\d+(\.\d{3})*(,\d+)?$`), strings.NewReplacer(".", "", ",", ".")},
}

func (n numeral) mayBe(other numeral) bool {
	return slices.ContainsFunc(n.readings, func(value float64) bool { return slices.Contains(other.readings, value) })
}
