package guided

import (
	"fmt"
	"regexp"
)

var asksForCount = regexp.MustCompile(`(?i)^\W*(how many|count)\b`)

// count answers "How many…" where the whole list is known and each word of the question is one that records have.
func (t *turn) count(question string) (answered bool) {
	records := t.Digest.Records
	if !asksForCount.MatchString(question) || len(records) == 0 || !t.wholeList() {
		return false
	}
	wanted := without(keywords(question, t.vague()), neutral, words("count total altogether contain mention"))
	found, shared, known := closest(records, wanted)
	if known < len(wanted) {
		return false
	}
	if shared < len(wanted) {
		found = nil
	}
	cited := ids(found)
	if len(found) > mostCited {
		cited = nil
	}
	t.say(sentence{fmt.Sprintf("Records that match: %d.", len(found)), fmt.Sprintf("符合的记录有 %d 条。", len(found))}, cited...)
	return true
}
