package guided

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	monthNames = `jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?`
	monthPart  = `(?P<name>` + monthNames + `)\b`
	dayPart    = `(?P<day>\d{1,2})(?:st|nd|rd|th)?\b`
	yearPart   = `(?:,? (?P<year>\d{4})\b)?`
)

var (
	datePattern = regexp.MustCompile(`(?i)` + strings.Join([]string{
		`(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)`,
		`(?:(?P<year>\d{4})年)?(?P<month>\d{1,2})月(?P<day>\d{1,2})[日号]`,
		`\b` + dayPart + ` (?:of )?` + monthPart + yearPart,
		`\b` + monthPart + ` ` + dayPart + yearPart,
		`(?P<near>\b(?:day after tomorrow|tomorrow|today|yesterday)\b|今天|明天|后天|昨天)`,
		`\bin (?P<count>\d{1,3}) (?P<unit>day|week)s?\b`,
		`\b(?:next |this |on )(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b`,
	}, "|"))
	nearDays = map[string]int{"yesterday": -1, "昨天": -1, "tomorrow": 1, "明天": 1, "day after tomorrow": 2, "后天": 2}
)

// datesIn reads a text's dates, which a small model cannot work out. One with no year is the next to come.
func datesIn(text string, today time.Time) (dates []string) {
	for _, match := range datePattern.FindAllStringSubmatch(strings.ToLower(text), -1) {
		parts := map[string]string{}
		for i, name := range datePattern.SubexpNames() {
			parts[name] += match[i]
		}
		dates = append(dates, dateOf(parts, today))
	}
	return slices.DeleteFunc(dates, func(date string) bool { return date == "" })
}

func dateOf(parts map[string]string, today time.Time) string {
	number := func(name string) int {
		n, _ := strconv.Atoi(parts[name])
		return n
	}
	if parts["day"] == "" {
		day := today.AddDate(0, 0, nearDays[parts["near"]]+number("count")*map[string]int{"day": 1, "week": 7}[parts["unit"]])
		for ahead := 1; parts["weekday"] != "" && ahead <= 7; ahead++ {
			if next := today.AddDate(0, 0, ahead); strings.EqualFold(next.Weekday().String(), parts["weekday"]) {
				day = next
			}
		}
		return day.Format(time.DateOnly)
	}
	month := time.Month(number("month"))
	if name := parts["name"]; name != "" {
		named, _ := time.Parse("Jan", name[:3])
		month = named.Month()
	}
	day := time.Date(cmp.Or(number("year"), today.Year()), month, number("day"), 0, 0, 0, 0, time.UTC)
	if parts["year"] == "" && day.Format(time.DateOnly) < today.Format(time.DateOnly) {
		day = day.AddDate(1, 0, 0)
	}
	if day.Month() != month {
		return ""
	}
	return day.Format(time.DateOnly)
}
