// Package selection filters, sorts and adds up records. A page's runtime has the same rules, and the vectors in
// protocol/ hold both to them.
package selection

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"plingside/host/internal/base/jsontext"
)

const (
	dateUnit    = "date"
	secondsADay = 24 * 60 * 60
)

// quantity is an amount or a date, as people write them.
type quantity struct {
	unit string
	// ways holds its value with a decimal point or the month first, and with a decimal comma or the day first.
	// NaN is impossible.
	ways    [2]float64
	hasTime bool
}

// sure gives the value that it has whichever way it is read, or NaN.
func (q quantity) sure() float64 {
	switch a, b := q.ways[0], q.ways[1]; {
	case math.IsNaN(a):
		return b
	case a == b || math.IsNaN(b):
		return a
	}
	return math.NaN()
}

func quantityOf(value json.RawMessage) *quantity {
	if number, err := strconv.ParseFloat(string(value), 64); err == nil {
		return &quantity{ways: [2]float64{number, number}}
	} else if len(value) == 0 || value[0] != '"' {
		return nil
	}
	text := strings.TrimSpace(strings.Replace(norm.NFKC.String(jsontext.String(value)), "−", "-", 1))
	found := cmp.Or(dateOf(text), amountOf(text))
	if found != nil && math.IsNaN(found.ways[0]) && math.IsNaN(found.ways[1]) {
		return nil
	}
	return found
}

const unit = `([A-Z]{0,3}\p{Sc}|[A-Z]{3}|[%元円])?`

var (
	amount = regexp.MustCompile(`^([(+-]?) ?` + unit + ` ?(-?)((?:[\d.,]|\d[' ’]\d{3}\b(?:[' ’]\d{3}\b)*)+) ?` + unit + `(\)?)$`)
	// A leading zero marks a code, such as a postcode.
	pointed = regexp.MustCompile(`^(0|[1-9]\d*|[1-9]\d{0,2}(,\d\d)*(,\d{3})+)?(\.\d+)?$`)
	// More digits than this are an id, which a number could not hold.
	longDigits = regexp.MustCompile(`^\d{16}`)
	ungroup    = strings.NewReplacer("'", "", " ", "", "’", "")
	swapMarks  = strings.NewReplacer(".", ",", ",", ".")
)

func withPoint(digits string) float64 {
	number, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	if err != nil || !pointed.MatchString(digits) || longDigits.MatchString(digits) {
		return math.NaN()
	}
	return number
}

func amountOf(text string) *quantity {
	parts := amount.FindStringSubmatch(text)
	if parts == nil || (parts[1] == "(") != (parts[6] != "") {
		return nil
	}
	sign, before, minus, digits, after := parts[1], parts[2], parts[3], ungroup.Replace(parts[4]), parts[5]
	point, comma := withPoint(digits), withPoint(swapMarks.Replace(digits))
	// No country that puts one of these signs first also writes three decimals after a comma.
	if point >= 0 && slices.Contains([]string{"$", "£", "¥", "₹"}, before) && strings.Contains(digits, ",") {
		comma = math.NaN()
	}
	if minus != "" || sign == "-" || sign == "(" {
		point, comma = -point, -comma
	}
	return &quantity{unit: cmp.Or(before, after), ways: [2]float64{point, comma}}
}

var (
	months   = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
	named    = regexp.MustCompile(`^(?:([a-z]{3})[a-z]*\.? (\d\d?)|(\d\d?) ([a-z]{3})[a-z]*\.?),? (\d{4})`)
	numbered = regexp.MustCompile(`^(\d{4}|\d\d?)([-/.年])(\d\d?)[-/.月](\d{4}|\d\d?)日?` +
		`(?:(?:t|,? )(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(z|([+-])(\d\d):?(\d\d))?)?$`)
)

// dateOf gives a moment by the clock on the wall here, so that its day is the person's.
func dateOf(text string) *quantity {
	text = strings.ToLower(text)
	if parts := named.FindStringSubmatch(text); parts != nil {
		text = fmt.Sprint(parts[5], "-", slices.Index(months, parts[1]+parts[4])+1, "-", parts[2], parts[3], text[len(parts[0]):])
	}
	parts := numbered.FindStringSubmatch(text)
	if parts == nil || (len(parts[1]) == 4) == (len(parts[4]) == 4) {
		return nil
	}
	number := func(index int) int {
		value, _ := strconv.Atoi(parts[index])
		return value
	}
	hour, ahead := number(5), number(11)*60+number(12)
	if parts[8] != "" {
		hour = hour%12 + 12*strings.Count(parts[8], "p")
	}
	if parts[10] == "-" {
		ahead = -ahead
	}
	at := func(year, month, day int) float64 {
		midnight := time.Date(number(year), time.Month(number(month)), number(day), 0, 0, 0, 0, time.UTC)
		if int(midnight.Month()) != number(month) {
			return math.NaN()
		}
		seconds := midnight.Unix() + int64((hour*60+number(6)-ahead)*60+number(7))
		if _, offset := time.Unix(seconds, 0).Zone(); parts[9] != "" {
			seconds += int64(offset)
		}
		return float64(seconds)
	}
	ways := [2]float64{at(4, 1, 3), at(4, 3, 1)}
	if len(parts[1]) == 4 {
		ways = [2]float64{at(1, 3, 4), at(1, 3, 4)}
	} else if parts[2] == "." {
		ways[0] = ways[1]
	}
	return &quantity{dateUnit, ways, parts[5] != ""}
}
