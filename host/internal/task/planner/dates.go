package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/protocol"
)

const (
	noDay    = "none"
	otherDay = "other"
)

// days are the choices of dayQuestion: yesterday first, and after them the weekdays.
var days = []string{"yesterday", "today", "tomorrow", "the day after tomorrow"}

var dayQuestion = question{
	`Say which day the message names. Say "other" for any other day or date, and "none" if it names no day.`,
	[]string{
		"Get me to Lyon tomorrow at noon", `"tomorrow"`,
		"What is the fare right now?", `"none"`,
		"我要周五的票", `"Friday"`,
		"A seat on the first of May", `"other"`,
		"Book a table at eight", `"none"`,
		"Is there a train tonight?", `"today"`,
	},
}

// namedDay asks which day a request names in words, and works out its date, which a small model cannot.
// The date is zero for a day that only the model can tell.
func (t *Task) namedDay(ctx context.Context, request string) (name string, date time.Time, err error) {
	options := slices.Clone(days)
	for ahead := range 7 {
		options = append(options, t.Today.AddDate(0, 0, ahead+1).Weekday().String())
	}
	name, err = t.pick(ctx, dayQuestion, request, append(options, otherDay, noDay)...)
	if i := slices.Index(options, name); i >= len(days) {
		date = t.Today.AddDate(0, 0, i-len(days)+1)
	} else if i >= 0 {
		date = t.Today.AddDate(0, 0, i-1)
	}
	return name, date, err
}

func numbersIn(text string) (numbers []int) {
	for _, word := range words.Of(text) {
		if number, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func isYear(n int) bool { return n > 1900 && n < 2200 }

// dateIn gives the month and the day of a text that begins as a date does, in whichever order it has them.
func dateIn(text string) (pair []int) {
	numbers := numbersIn(text)
	if year := slices.IndexFunc(numbers, isYear); len(numbers) >= 3 && (year == 0 || year == 2) {
		pair = slices.Delete(numbers[:3], year, year+1)
	}
	if pair == nil || slices.Max(pair) > 31 || slices.Min(pair) > 12 || !strings.ContainsAny(text[:1], "0123456789") {
		return nil
	}
	slices.Sort(pair)
	return pair
}

func isOn(text string, date time.Time) bool {
	return slices.Equal(dateIn(text), dateIn(date.Format(time.DateOnly)))
}

func (t *Task) today() string { return "Today is " + t.Today.Format("Monday 2006-01-02") + "." }

// isUnsaidDate holds for a date whose day the source does not have in figures, and for today, which a model makes up.
func (t *Task) isUnsaidDate(text, source string) bool {
	said, pair := numbersIn(source), dateIn(text)
	return pair != nil && !strings.Contains(source, text) && (isOn(text, t.Today) || !slices.Contains(said, pair[0]) && !slices.Contains(said, pair[1]))
}

func (t *Task) unsaidDates(values json.RawMessage, source string) (dates []string) {
	for _, value := range protocol.Object(values).All() {
		if text := jsontext.String(value); t.isUnsaidDate(text, source) {
			dates = append(dates, text)
		}
	}
	return dates
}
